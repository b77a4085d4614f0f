import { saysSoldOut } from "../../values/stock.ts";
import { type Row, textOf } from "../../values/value.ts";
import type { StockFields } from "./rule.ts";

/** Undefined where the row does not say. */
export function isInStock(row: Row, { names, silenceIsStock }: StockFields): boolean | undefined {
  const filled = names.filter((name) => textOf(row[name]));
  return filled.length || silenceIsStock ? !filled.some((name) => saysSoldOut(textOf(row[name]), name)) : undefined;
}

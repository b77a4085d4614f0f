import { saysSoldOut } from "../../values/stock.ts";
import { type Row, textOf } from "../../values/value.ts";
import type { StockFields } from "./rule.ts";

/** Undefined where the row does not say. */
export function isInStock(row: Row, { names, silenceIsStock }: StockFields): boolean | undefined {
  const texts = names.map((name) => textOf(row[name])).filter(Boolean);
  return texts.length || silenceIsStock ? !texts.some(saysSoldOut) : undefined;
}

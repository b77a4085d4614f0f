import type { Page } from "../../../html/page.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Row } from "../../../values/value.ts";
import type { Product } from "../product/product.ts";
import { type ShownStock, shownStock } from "../visible/stock.ts";

/** What a page's sources show of stock. */
export interface StockSigns extends Partial<Pick<ShownStock, "isWorded" | "button">> {
  marked?: string | null;
  /** What the page's data says of a product that has no variants. */
  inData?: string | null;
}

export function stockSignsOn(page: Page, { marked: [first], data }: Product): StockSigns {
  const { isWorded, button } = shownStock(page);
  return {
    isWorded,
    button,
    marked: first?.availability ?? null,
    inData: (data.length === 1 && data[0]?.availability) || null,
  };
}

/**
 * The stock of a page that does not put it in words. A button alone does not overrule markup, since a script may switch
 * it, but one that starts or stops working does. Undefined if the button has gone, and nothing says why.
 */
export function impliedStock(
  now: StockSigns,
  read: Row[string],
  known: Row[string],
  before: StockSigns,
): Row[string] | undefined {
  const hasDataMoved = before.inData !== undefined && !!now.inData && now.inData !== before.inData;
  if (now.isWorded || !before.button || now.marked !== before.marked || (hasDataMoved && read === now.inData))
    return read;
  if (now.button === before.button) return before.isWorded ? (read ?? (isSoldOut(known) ? known : null)) : known;
  if (now.button === "works") return isSoldOut(read) ? "InStock" : read;
  if (before.button !== "works") return read && !isSoldOut(known) ? read : known;
  return now.button === "disabled" ? "OutOfStock" : (read ?? undefined);
}

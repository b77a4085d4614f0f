import { type Page, type PageNode, shownText } from "../../../html/page.ts";
import { maxBy } from "../../../lists.ts";
import { findAmounts } from "../../../values/amounts.ts";
import type { Example } from "../../../values/value.ts";
import { isRate } from "../contexts/figures.ts";
import { newSkeleton, recordAt } from "../contexts/spots.ts";
import { runsIn } from "../match/lists.ts";
import { cellsOf, columnsOf } from "./columns.ts";
import { isNamedOtherwise } from "./sales.ts";

/** How much text may stand between a product's title and its price. */
const NEAR = 600;

const titleOn = ({ nodes }: Page): PageNode | undefined =>
  nodes.find(({ tag, start, end }) => tag === "h1" && end > start);

/** Pages that say so in their markup, or several pages that each have a title of their own with one price after it. */
export function areProductPages(pages: Page[]): boolean {
  const says = ({ nodes }: Page): boolean =>
    nodes.some(
      (node) =>
        node.tag === "meta" && node.attribute("property") === "og:type" && node.attribute("content") === "product",
    );
  const products = pages.slice(0, 3).map(titleAndPriceOn);
  return (
    says(pages[0] as Page) ||
    (pages.length > 1 && products.every(Boolean) && new Set(products.map((one) => one?.name)).size === products.length)
  );
}

/** A page's title with the first price after it, unless that is the first of a list's. */
export function titleAndPriceOn(page: Page): Example | undefined {
  const title = titleOn(page);
  if (!title) return undefined;
  const record = recordAt(page, page.root, newSkeleton());
  const prices = columnsOf([record], "money")
    .flatMap(cellsOf)
    .filter((cell) => !cell.bare && !cell.spot.skeleton.former && !isRate(page, cell) && !isNamedOtherwise(cell));
  const first = maxBy(
    prices.filter(({ start }) => start >= title.end && start < title.end + NEAR),
    ({ start }) => -start,
  );
  const isInList = prices.filter(({ spot }) => spot.skeleton.fullPath === first?.spot.skeleton.fullPath).length > 2;
  return first && !isInList ? { name: shownText(page, title), price: first.text } : undefined;
}

/** The longest run of lines between `br` tags that each have a name and then a price. */
export function pricedLines(page: Page): Example[] {
  const lists = page.nodes.filter(
    ({ children }) => children.length > 4 && children.filter(({ tag }) => tag === "br").length > 1,
  );
  const examplesIn = (list: PageNode): Example[] =>
    runsIn(page, list, { tag: "br", marks: [], run: { by: "element", tag: "br", times: 1 } }).flatMap((line) => {
      const text = shownText(page, { start: line.start, end: Math.min(line.end, line.start + 200) });
      const price = findAmounts(text).findLast(({ symbol }) => symbol);
      const name = /^.*[\p{L}\d)]/u.exec(text.slice(0, price?.start ?? 0))?.[0];
      return price && name ? [{ name, price: text.slice(price.start, price.end) }] : [];
    });
  return maxBy(lists.map(examplesIn), ({ length }) => length) ?? [];
}

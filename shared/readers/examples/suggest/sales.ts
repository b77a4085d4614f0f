import type { PageNode } from "../../../html/page.ts";
import { once } from "../../../lists.ts";
import type { Clues } from "../../../prices/clues.ts";
import { parseMoney } from "../../../values/money.ts";
import { outermost, type PageRecord } from "../contexts/spots.ts";
import { overlaps, pricesAt } from "../match/prices.ts";
import type { Cell } from "./columns.ts";

export const amountOf = ({ text }: { text: string }): number => Number(parseMoney(text)?.amount ?? Number.NaN);

/** Whether a figure has its element to itself, but for a word or two. */
export const standsAlone = ({ spot: { node }, start, end }: Cell): boolean =>
  node.end - node.start - (end - start) <= 12;

/** What its words and its class say of a price, taken by itself. */
const cluesAt: (cell: Cell) => Clues | undefined = once((cell) => {
  const clues = pricesAt([{ record: cell.record, anchor: cell, taken: [] }])[0]?.clues;
  return clues?.find((one) => overlaps(one, cell));
});

/** Whether its wording says that it is a saving, a charge or a recommended price. */
export const isNamedOtherwise = (cell: Cell): boolean =>
  cluesAt(cell)?.why === "its words" || (cluesAt(cell)?.called?.as === "regular" && !!cluesAt(cell)?.called?.byWord);

export const isNamedFull = (cell: Cell): boolean =>
  cluesAt(cell)?.role === "former" || cluesAt(cell)?.called?.as === "regular";

/** The price that stands beside a cell in one element, struck through where the cell is not, or the other way round. */
export function partnerOf(cell: Cell, others: Cell[]): Cell | undefined {
  const { parent } = outermost(cell.spot);
  return others.find(
    ({ spot }) =>
      spot.skeleton.former !== cell.spot.skeleton.former && !!parent?.parent && outermost(spot).parent === parent,
  );
}

/** Whether the markup or wording of a price says that it is the reduced one. */
export function isNamedSale(cell: Cell): boolean {
  return cell.spot.skeleton.has("in ins") || cluesAt(cell)?.called?.as === "current";
}

/** Whether a lower price beside a row's price may be what a buyer pays: no rate, saving, fee or instalment. */
export function mayUndercut(cell: Cell, price: number): boolean {
  const amount = amountOf(cell);
  if (
    cell.bare ||
    cell.spot.skeleton.former ||
    cell.spot.skeleton.hidden ||
    !(amount < price && amount >= 0.25 * price)
  )
    return false;
  const clues = cluesAt(cell);
  return !!clues && !clues.role && !clues.terms.per && (!clues.unknown || clues.called?.as === "current");
}

/** No figure's element has a longer text. */
const LONGEST_FIGURE = 40;

/**
 * A record with only the short elements that pass a test, and what is in them. A detail page's record is the whole
 * page, and reading each figure of its menus and filters would take longer than the extraction.
 */
export function narrowed(record: PageRecord, test: (node: PageNode) => boolean): PageRecord {
  let keptUntil = -1;
  const spots = record.spots.filter(({ node }) => {
    if (node.order <= keptUntil) return true;
    if (node.end - node.start > LONGEST_FIGURE || !test(node)) return false;
    keptUntil = node.lastOrder;
    return true;
  });
  return { ...record, spots };
}

/** Whether a node's text has the significant digits of a figure, as any other spelling of that figure has. */
export function hasDigitsOf(figure: string, { page }: PageRecord): (node: PageNode) => boolean {
  const significant = figure.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  // Digits of another script are not compared here.
  const pattern = new RegExp(`${[...significant].join("\\D*")}|(?!\\d)\\p{Nd}`, "u");
  return ({ start, end }) => pattern.test(page.text.slice(start, end));
}

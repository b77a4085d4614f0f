import { wordsOf } from "../../../html/marks.ts";
import type { PageNode } from "../../../html/page.ts";
import { parseMoney } from "../../../values/money.ts";
import { saysOf } from "../../../values/words/lexicon.ts";
import { isRate } from "../contexts/figures.ts";
import { wordsAt } from "../contexts/price-words.ts";
import { outermost, type PageRecord } from "../contexts/spots.ts";
import type { Match } from "../match/match-page.ts";
import { type Cell, cellsOf, columnsOf } from "../suggest/columns.ts";

export const amountOf = ({ text }: { text: string }): number => Number(parseMoney(text)?.amount ?? Number.NaN);

/** Whether a figure has its element to itself, but for a word or two. */
export const standsAlone = ({ spot: { node }, start, end }: Cell): boolean =>
  node.end - node.start - (end - start) <= 12;

const wordsOfCell = (cell: Cell): string[] => wordsAt(cell.spot, cell.record, cell);

/** The words around a price, and those in the classes of its own element. */
function namesOf(cell: Cell): string[] {
  const marks = [cell.spot, outermost(cell.spot)].flatMap(({ skeleton }) => skeleton.marks);
  return [...marks.flatMap(wordsOf), ...wordsOfCell(cell)];
}

/** Whether its wording says that it is a saving, a charge or a recommended price. */
export const isNamedOtherwise = (cell: Cell): boolean =>
  saysOf("aside", wordsOfCell(cell)) || saysOf("former", wordsOfCell(cell));

export const isNamedFull = (cell: Cell): boolean => saysOf("former", namesOf(cell));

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
  return cell.spot.skeleton.has("in ins") || saysOf("sale", namesOf(cell));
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
  const { text } = cell.record.page;
  if (isRate(cell.record.page, cell) || /[-−+(×x]\s?$/.test(text.slice(Math.max(0, cell.start - 2), cell.start)))
    return false;
  const words = wordsOfCell(cell);
  return words.length === 0 || saysOf("sale", words);
}

const NEAR = 60;

function aroundPrice({ record, readings, list }: Match, index: number): PageRecord {
  const at = readings[index]?.start ?? 0;
  return list ? record : narrowed(record, ({ start, end }) => start < at + NEAR && at - NEAR < end);
}

/** The amounts that no field has taken and that may undercut the price read for the field at `index`. */
export function lowerPrices(matches: Match[], index: number): Cell[] {
  const readingsIn = new Map(matches.map(({ record, readings }) => [record, readings]));
  const searched = new Map(matches.map((match) => [aroundPrice(match, index), match.record]));
  return columnsOf([...searched.keys()], "money")
    .flatMap(cellsOf)
    .map((cell) => ({ ...cell, record: searched.get(cell.record) as PageRecord }))
    .filter((cell) => {
      const readings = readingsIn.get(cell.record) ?? [];
      const price = readings[index];
      const isRead = readings.some((one) => one && one.start < cell.end && cell.start < one.end);
      return !!price && !isRead && Math.abs(price.start - cell.start) < NEAR && mayUndercut(cell, amountOf(price));
    });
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

import { textIndexAt } from "../page/page.ts";
import { parseMoney } from "../values/money.ts";
import { type Cell, columnsOf } from "../wrapper/columns.ts";
import { isRate } from "../wrapper/figures.ts";
import type { Match } from "../wrapper/match-page.ts";
import { outermost } from "../wrapper/spots.ts";

const SALE_WORDS =
  /^(sale|special|deal|now|new|final|current|reduced|discounted|promo|offer|jetzt|nur|maintenant|ahora|ora|nu|agora)$/i;

export const amountOf = ({ text }: { text: string }): number => Number(parseMoney(text)?.amount ?? Number.NaN);

/** Whether a figure has its element to itself, but for a word or two. */
export const isShort = ({ spot: { node }, start, end }: Cell): boolean => node.end - node.start - (end - start) <= 12;

/** The words in and just before a price's element. */
function wordsAt({ spot: { node }, record: { page, root }, start, end }: Cell): string[] {
  const before = page.texts[textIndexAt(page, node.start) - 1];
  const isCaption =
    before &&
    before.start >= root.start &&
    before.end - before.start <= 16 &&
    !/\d/.test(page.text.slice(before.start, before.end));
  const text = `${isCaption ? page.text.slice(before.start, before.end) : ""} ${page.text.slice(node.start, start)} ${page.text.slice(end, node.end)}`;
  return text.match(/\p{L}{2,}/gu) ?? [];
}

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
  const named = [...cell.spot.skeleton.features]
    .filter((feature) => feature.startsWith("named "))
    .map((feature) => feature.slice(6));
  return cell.spot.skeleton.has("in ins") || [...named, ...wordsAt(cell)].some((word) => SALE_WORDS.test(word));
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
  const words = wordsAt(cell);
  return words.length === 0 || words.some((word) => SALE_WORDS.test(word));
}

/** The amounts that no field has taken and that may undercut the price read for the field at `index`. */
export function lowerPrices(matches: Match[], index: number): Cell[] {
  const readingsIn = new Map(matches.map(({ record, readings }) => [record, readings]));
  return columnsOf([...readingsIn.keys()], "money")
    .flatMap(({ cells }) => [...cells.values()])
    .filter((cell) => {
      const readings = readingsIn.get(cell.record) ?? [];
      const price = readings[index];
      const isRead = readings.some((one) => one && one.start < cell.end && cell.start < one.end);
      return !!price && !isRead && Math.abs(price.start - cell.start) < 60 && mayUndercut(cell, amountOf(price));
    });
}

import { type Page, textIndexAt } from "../../../html/page.ts";
import type { Span } from "../../../text.ts";
import { findAmounts } from "../../../values/amounts.ts";
import type { Figure } from "../../../values/typed.ts";

const CENTS = /(?:[.,]\s?|\t)\d{2}(?![.,]?\d)/y;

/** Whether digits are only the whole part or only the cents of a figure that is split over elements. */
export function isFragment({ text }: Page, figure: Figure, offset: number): boolean {
  const [start, end] = [offset + figure.start, offset + figure.end];
  CENTS.lastIndex = end;
  if (CENTS.test(text) && !/[.,]\d{1,2}$/.test(figure.digits)) return true;
  return end - start === 2 && /\d[.,\t\p{Sc}]\d\d$/u.test(text.slice(Math.max(0, start - 2), end));
}

/** An amount with the currency that stands just outside its element, as in `<b>899</b> kr`. */
export function withNearbyCurrency(page: Page, amount: Figure, offset: number, limits: Span): Span {
  const { text } = page;
  const own = { start: offset + amount.start, end: offset + amount.end };
  if (amount.symbol) return own;
  const from = Math.max(limits.start, own.start - 12);
  const wider = findAmounts(text.slice(from, Math.min(limits.end, own.end + 12))).find(
    ({ start, end, digits }) => digits === amount.digits && from + start <= own.start && own.end <= from + end,
  );
  if (!wider) return own;
  const span = { start: from + wider.start, end: from + wider.end };
  // The last word of a name may spell a currency's code, so a currency outside the element must stand alone.
  const symbol = page.texts[textIndexAt(page, span.start < own.start ? span.start : span.end - 1)];
  const isAlone = !!symbol && symbol.end - symbol.start <= (wider.symbol?.length ?? 0) + 2;
  const isInLine =
    !text.slice(span.start, span.end).includes("\n") &&
    (span.start === own.start || !/\p{L}/u.test(wider.symbol ?? ""));
  return isAlone || isInLine ? span : own;
}

/** An amount for each month or each kilo, as in `€2.16/100 g`. */
export const isRate = ({ text }: Page, { end }: Span): boolean =>
  /^\s?\/\s?\d*\s?\p{L}/u.test(text.slice(end, end + 10));

import { endOfMatch, isDigitAt, matchesAt, numeralEnd, skipGap, skipGapBack } from "./characters.ts";
import { type CurrencySign, symbolStartingAt } from "./currencies.ts";
import { isWhole } from "./decimal.ts";
import { isMeasure, isQualified } from "./units.ts";

const NO_CENTS = /[.,:] ?[-–—=]{1,2}(?![\d$€£])(?! \d)|[.,:][-–—=]{1,2}(?= )/y;
const BEFORE_CENTS = /\s{0,3}[.,]?\s{0,3}(?=\d\d)|/y;
const TWO_DIGITS = /\d\d(?![.,:'/-]?\d| ?%)/y;
const CLOSE = /[ \t]*(?:$|\n|[()|;–—-]|[.,](?!\d))/y;

/** Two digits before other words count something, as in `€ 300 45 m²`. */
function closesAmount(plain: string, cents: number): boolean {
  if (isMeasure(plain, cents + 2)) return false;
  return plain[cents] === "0" || matchesAt(CLOSE, plain, cents + 2) || isQualified(plain, cents + 2);
}

function opensLine(plain: string, start: number): boolean {
  const before = skipGapBack(plain, start);
  return before === 0 || plain[before - 1] === ":" || plain.slice(before, start).includes("\n");
}

/**
 * The offset after the cents that stand apart from the whole number from `start` to `end`, as in `74 50`,
 * `119. 95` and `50,-`; else `end`.
 */
export function centsEnd(plain: string, start: number, end: number, hasPrefix: boolean): number {
  if (end === plain.length) return end;
  const dashEnd = endOfMatch(NO_CENTS, plain, end);
  const cents = endOfMatch(BEFORE_CENTS, plain, end);
  if (dashEnd < 0 && !matchesAt(TWO_DIGITS, plain, cents)) return end;
  if (!isWhole(plain.slice(start, end))) return end;
  if (dashEnd >= 0) return dashEnd;
  return areCents(plain, start, plain.slice(end, cents), cents, hasPrefix) ? cents + 2 : end;
}

function areCents(plain: string, start: number, gap: string, cents: number, hasPrefix: boolean): boolean {
  const hasMark = gap.trim() !== "";
  if (hasMark && gap !== ", " && gap !== ". ") return true;
  if (plain[cents + 2] === " " && numeralEnd(plain, cents) > cents + 2) return false;
  if (gap === "\t" || plain[cents] === "0") return true;
  const suffix = symbolStartingAt(plain, skipGap(plain, cents + 2));
  if (hasPrefix) return suffix ? isDigitAt(plain, skipGap(plain, suffix.end)) : closesAmount(plain, cents);
  if (!opensLine(plain, start)) return gap === ". " && suffix !== undefined;
  // A line such as `50 €` is a whole amount, whatever stands on the line above.
  if (gap.includes("\n")) return suffix ? plain[cents + 2] === "\n" : start === 0 && cents + 2 === plain.length;
  return suffix !== undefined || closesAmount(plain, cents);
}

/** The offset after the cents of `1 349€96` or `35€ 99`, whose whole number runs from `start` to `end`; else -1. */
export function centsAfterSymbolEnd(plain: string, start: number, end: number, symbol: CurrencySign): number {
  const cents = skipGap(plain, symbol.end);
  if (!matchesAt(TWO_DIGITS, plain, cents) || !isWhole(plain.slice(start, end))) return -1;
  const touchesNumber = symbol.start === end;
  const touchesCents = symbol.end === cents;
  if (opensNextAmount(plain, cents, symbol.symbol)) return -1;
  if (touchesNumber && touchesCents) return cents + 2;
  if (!touchesNumber && (!opensLine(plain, start) || (touchesCents && plain[end] === "\n"))) return -1;
  return closesAmount(plain, cents) || plain[cents + 2] === "\t" ? cents + 2 : -1;
}

/** In `10 € 12 €` and `10 € 12 500 €` the two digits have a symbol of their own; in `949€99 929€95` they have not. */
function opensNextAmount(plain: string, cents: number, symbol: string): boolean {
  const end = numeralEnd(plain, cents);
  const next = symbolStartingAt(plain, skipGap(plain, end));
  if (next?.symbol !== symbol) return false;
  if (end === cents + 2) return true;
  const after = skipGap(plain, next.end);
  return !matchesAt(TWO_DIGITS, plain, after) || hasOwnSymbol(plain, after);
}

function hasOwnSymbol(plain: string, start: number): boolean {
  const end = numeralEnd(plain, start);
  const next = symbolStartingAt(plain, skipGap(plain, end));
  return next !== undefined && (end === start + 2 || !isDigitAt(plain, next.end));
}

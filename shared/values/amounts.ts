import { leadsNextNumber, mayPrecedeCents, prefixOf, suffixOf, widenedBack, widenedForward } from "./attachment.ts";
import { centsAfterSymbolEnd, centsEnd } from "./cents.ts";
import {
  endOfMatch,
  hasSign,
  letterCaseAt,
  matchesAt,
  nextDigit,
  numeralEnd,
  plainForm,
  runEnd,
  withLeadingPoint,
} from "./characters.ts";
import type { CurrencySign } from "./currencies.ts";
import { readWritten, scaleEnd, type WrittenNumber } from "./decimal.ts";

export interface Amount {
  /** The span covers the number, its sign and its currency; `end` is exclusive. */
  start: number;
  end: number;
  /** The number as written. A symbol between it and its cents becomes a space: `1 349 96`. */
  digits: string;
  /** The currency's sign, code or name. Of two, as in `$5 AUD`, the more exact. */
  symbol: string | null;
}

export interface ReadAmount extends Amount {
  written: WrittenNumber;
}

/** The text being scanned, in its own and in plain form, and the end of the last amount found. */
interface Scan {
  text: string;
  plain: string;
  previousEnd: number | undefined;
}

/**
 * Every amount in a text, in order. Percentages, dates, times and digits inside a word are none.
 * A tab stands for a border between inline elements, and a newline for one between blocks.
 */
export function findAmounts(text: string): Amount[] {
  return readAmounts(text).map(({ start, end, digits, symbol }) => ({ start, end, digits, symbol }));
}

/** As `findAmounts`, with each number read. */
export function readAmounts(text: string): ReadAmount[] {
  const scan: Scan = { text, plain: plainForm(text), previousEnd: undefined };
  const amounts: ReadAmount[] = [];
  for (let at = nextDigit(scan.plain, 0); at >= 0; ) {
    const found = amountAt(scan, at);
    const written = typeof found === "number" ? null : readWritten(found.digits);
    if (written && typeof found !== "number") {
      amounts.push({ start: found.start, end: found.end, digits: found.digits, symbol: found.symbol, written });
      scan.previousEnd = found.end;
    }
    at = nextDigit(scan.plain, typeof found === "number" ? found : found.end);
  }
  return amounts;
}

// After a currency, `88,00 -11%` is a price and its discount, not a range.
const PERCENT = / ?[%‰]/y;
const PERCENT_OR_RANGE = /(?: ?[-–] ?\d{1,3})? ?[%‰]/y;
const HAS_SEPARATOR = /[.,]/;
const NO_CENTS = /[.,:] ?[-–—=]{1,2}$/;
const HYPHENATED = /(?<=[A-Z]-)/y;
const COLON_CENTS = /\d{1,4}:\d\d(?= ?(?:kr|SEK)\b)/y;

/** The amount whose first digit is at `digit`, or else the offset at which to look on. */
function amountAt(scan: Scan, digit: number): Amount | number {
  const { plain } = scan;
  const start = withLeadingPoint(plain, digit);
  const signedStart = plain[start - 1] === "-" && plain[start - 2] !== "," ? start - 1 : start;
  const prefix = prefixOf(plain, signedStart, scan.previousEnd ?? 0);
  const numberEnd = numeralEnd(plain, digit);
  if (matchesAt(prefix ? PERCENT : PERCENT_OR_RANGE, plain, numberEnd)) return numberEnd;
  if (prefix) return prefixed(scan, prefix, signedStart, centsEnd(plain, start, numberEnd, true));

  const wordEnd = letterCaseAt(plain, start - 1) === "upper" ? runEnd(plain, digit) : -1;
  if (wordEnd >= 0 && !HAS_SEPARATOR.test(plain.slice(start, wordEnd))) return wordEnd;
  const end = Math.max(centsEnd(plain, start, numberEnd, false), endOfMatch(COLON_CENTS, plain, start));
  return suffixed(scan, start, end) ?? inCents(scan, start) ?? bare(scan, start, end);
}

/** `99¢`, `79p` and `49 Cent`. A letter counts only at the end of a price, since `5c` and `4p` also name models. */
const CENTS =
  /(?<![\p{L}\d.,-])(\d\d?)(?:[.,](\d\d?))?(?:\s?(¢|[cC]ents?(?!\p{L}))|([pc])(?=$|[\n/)]| (?:each|per|off|was|now|[^\p{L}\d])| \d+[pc]))/uy;

function inCents({ text }: Scan, start: number): Amount | undefined {
  CENTS.lastIndex = start;
  const [found, whole = "", fraction = "", , letter] = CENTS.exec(text) ?? [];
  if (
    !found ||
    (letter === "c" &&
      /\p{L} $/u.test(text.slice(Math.max(0, start - 2), start)) &&
      !/(was|now|only|from|save) $/i.test(text.slice(Math.max(0, start - 5), start)))
  )
    return undefined;
  // Three decimals alone would read as thousands, but for the zero before them.
  return {
    start,
    end: start + found.length,
    digits: `0.${whole.padStart(2, "0")}${fraction}`,
    symbol: letter === "p" ? "£" : "¢",
  };
}

function prefixed(scan: Scan, prefix: CurrencySign, start: number, numberEnd: number): Amount {
  const { text, plain, previousEnd } = scan;
  const end = scaleEnd(plain, numberEnd);
  const symbol = widenedForward(plain, widenedBack(plain, prefix, previousEnd ?? 0), end);
  const negative = plain[start] !== "-" && hasSign(plain, symbol.start, previousEnd);
  return {
    start: negative ? symbol.start - 1 : symbol.start,
    end: Math.max(end, symbol.end),
    digits: (negative ? "-" : "") + text.slice(start, end),
    symbol: symbol.symbol,
  };
}

function suffixed(scan: Scan, numberStart: number, numberEnd: number): Amount | undefined {
  const { text, plain } = scan;
  const end = scaleEnd(plain, numberEnd);
  const suffix = suffixOf(plain, numberStart, end);
  if (!suffix) return undefined;
  const start = hasSign(plain, numberStart, scan.previousEnd) ? numberStart - 1 : numberStart;
  const digits = text.slice(start, end);
  const cents = mayPrecedeCents(end, suffix) ? centsAfterSymbolEnd(plain, numberStart, end, suffix) : -1;
  if (cents >= 0)
    return { start, end: cents, digits: `${digits} ${text.slice(cents - 2, cents)}`, symbol: suffix.symbol };
  if (leadsNextNumber(plain, numberStart, end, suffix)) return undefined;
  const symbol = widenedForward(plain, suffix, suffix.end);
  return { start, end: symbol.end, digits, symbol: symbol.symbol };
}

function bare({ text, plain, previousEnd }: Scan, numberStart: number, end: number): Amount | number {
  const date = dateEnd(plain, numberStart);
  if (date >= 0) return date;
  if (letterCaseAt(plain, numberStart - 1) || matchesAt(HYPHENATED, plain, numberStart)) {
    return runEnd(plain, nextDigit(plain, numberStart));
  }
  if (letterCaseAt(plain, end)) return end;
  const start = hasSign(plain, numberStart, previousEnd) ? numberStart - 1 : numberStart;
  // `499:-` and `499,-` are money, in whatever currency the page has.
  return { start, end, digits: text.slice(start, end), symbol: NO_CENTS.test(plain.slice(start, end)) ? ",-" : null };
}

const MONTH = `(?:${[
  "jan(?:uary|uar|vier)?|feb(?:ruary|ruar|rero)?|mar(?:ch|s|zo)?|apr(?:il)?|may|jun[ei]?|jul[yi]?|aug(?:ust)?",
  "sep(?:t|tember|tembre|tiembre)?|o[ck]t(?:ober|obre|ubre)?|nov(?:ember|embre|iembre)?|de[cz](?:ember)?",
  "märz|mai|février|avril|juin|juillet|août|décembre|enero|abril|mayo|junio|julio|agosto|diciembre",
].join("|")})`;
const YEAR = "(?:19|20)\\d\\d";
const DAY = "[0-3]?\\d(?:st|nd|rd|th)?";

const FORMS = [
  "\\d{1,4}(?:\\.\\d\\d?\\.|/\\d\\d?/|-\\d\\d?-)\\d{2,4}",
  `${YEAR}[./-]\\d\\d?[./-]\\d`,
  "\\d\\d[/-]0\\d",
  `\\d\\d?/${YEAR}`,
  "\\d\\d?:\\d\\d(?::\\d\\d)?",
  "\\d\\d? ?[ap]\\.?m(?![a-z])",
  "\\d{1,4}[年月日](?:\\d\\d?[月日]){0,2}",
  `${DAY}\\.? ${MONTH}(?![a-zà-ÿ])(?:\\.?,? ${YEAR})?`,
  `(?<=\\b${MONTH}\\.?,? )(?:${YEAR}|${DAY}(?:,? ${YEAR})?)(?![.,]\\d)`,
];
const DATE_OR_TIME = new RegExp(`(?:${FORMS.join("|")})(?!\\d)`, "iy");

/** The offset after the date or time whose first digit is at `start`, or -1. */
function dateEnd(plain: string, start: number): number {
  return endOfMatch(DATE_OR_TIME, plain, start);
}

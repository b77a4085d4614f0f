import { isDigitAt, letterCaseAt, matchesAt, numeralEnd, skipGap, skipGapBack } from "./characters.ts";
import {
  type CurrencySign,
  currenciesOf,
  DOUBTFUL_SYMBOLS,
  EVERYDAY_WORDS,
  symbolEndingAt,
  symbolStartingAt,
} from "./currencies.ts";
import { isMeasure } from "./units.ts";

const PRICE_SHAPED = /\d[., ]\d{2,3}(?!\d)/;
const ENDS_IN_CENTS = /[.,]\d\d$/;
const USUALLY_LEADS = /[$£¥₹₩₱₦]$|^R[sp]/;
const NEVER_LEADS = /^(?:[円元원đĐрР]|руб|грн|zł|kč|lei|Ft|лв)/i;
const NOTHING_MORE = /\s*(?:$|[*/(])/y;

/** The symbol before the number at `start`, unless it belongs to the amount that ends at `floor`. */
export function prefixOf(plain: string, start: number, floor: number): CurrencySign | undefined {
  const end = skipGapBack(plain, start);
  const prefix = symbolEndingAt(plain, plain[end - 1] === ":" ? end - 1 : end, floor);
  if (!prefix || !DOUBTFUL_SYMBOLS.has(prefix.symbol)) return prefix;
  const numberEnd = numeralEnd(plain, plain[start] === "." ? start + 1 : start);
  if (symbolStartingAt(plain, skipGap(plain, numberEnd)) || letterCaseAt(plain, numberEnd)) return undefined;
  if (PRICE_SHAPED.test(plain.slice(start, numberEnd))) return prefix;
  const standsAlone = prefix.start === 0 && matchesAt(NOTHING_MORE, plain, numberEnd);
  return standsAlone && !EVERYDAY_WORDS.has(prefix.symbol) ? prefix : undefined;
}

/** The symbol after the number from `start` to `end`, which may yet belong to the next number. */
export function suffixOf(plain: string, start: number, end: number): CurrencySign | undefined {
  const suffix = symbolStartingAt(plain, skipGap(plain, end));
  if (!suffix || !DOUBTFUL_SYMBOLS.has(suffix.symbol)) return suffix;
  // `2L` and `1.75L` are sizes.
  if (suffix.start === end && suffix.symbol.length === 1 && suffix.symbol <= "Z") return undefined;
  const isLast = matchesAt(NOTHING_MORE, plain, suffix.end);
  return isLast || ENDS_IN_CENTS.test(plain.slice(start, end)) ? suffix : undefined;
}

/** Whether a symbol that stands between two numbers goes with the later one. */
export function leadsNextNumber(plain: string, start: number, end: number, suffix: CurrencySign): boolean {
  const next = skipGap(plain, suffix.end);
  if (!isDigitAt(plain, next) || NEVER_LEADS.test(suffix.symbol) || closesWithSymbol(plain, suffix)) return false;
  const nextEnd = numeralEnd(plain, next);
  if (isMeasure(plain, nextEnd)) return false;
  // The K of `4K € 299` multiplies nothing.
  if (letterCaseAt(plain, end - 1) === "upper") return true;
  const nearer = distance(plain, end, suffix.start) - distance(plain, suffix.end, next);
  const hasCents = ENDS_IN_CENTS.test(plain.slice(start, end));
  const nextHasCents = ENDS_IN_CENTS.test(plain.slice(next, nextEnd));
  if (hasCents && !nextHasCents && !USUALLY_LEADS.test(suffix.symbol)) return nearer > 1;
  if (nearer !== 0) return nearer > 0;
  return USUALLY_LEADS.test(suffix.symbol) || (nextHasCents && !hasCents);
}

/** Whether a symbol may stand between a number and its cents, as the euro does and the dollar of `2 $10` does not. */
export function mayPrecedeCents(numberEnd: number, suffix: CurrencySign): boolean {
  return suffix.symbol === "€" || (suffix.start === numberEnd && suffix.symbol === "$");
}

function distance(plain: string, from: number, to: number): number {
  if (from === to) return 0;
  return plain.slice(from, to).includes("\n") ? 3 : 1;
}

const MAX_LINKS = 8;

/** In a chain such as `10 € 12 € 14 €`, a symbol at the end shows that each one follows its number. */
function closesWithSymbol(plain: string, first: CurrencySign): boolean {
  let last = first;
  for (let link = 0; link < MAX_LINKS; link++) {
    const start = skipGap(plain, last.end);
    if (!isDigitAt(plain, start)) return true;
    const next = symbolStartingAt(plain, skipGap(plain, numeralEnd(plain, start)));
    if (next?.symbol !== first.symbol) return false;
    last = next;
  }
  return !USUALLY_LEADS.test(first.symbol);
}

/** Makes one symbol of two that agree, as in `NZD $5` and `$5 AUD`: it spans both, and is the more exact. */
function merge(first: CurrencySign, second: CurrencySign | undefined): CurrencySign {
  if (!second || second.symbol === first.symbol) return first;
  const [exact, loose] =
    currenciesOf(second.symbol).length < currenciesOf(first.symbol).length ? [second, first] : [first, second];
  if (!currenciesOf(loose.symbol).includes(currenciesOf(exact.symbol)[0] ?? "")) return first;
  return { symbol: exact.symbol, start: Math.min(first.start, second.start), end: Math.max(first.end, second.end) };
}

const COUNTRY = /(?<=\b(US|CA|AU|NZ|HK|MX|SG|NT) )\$/y;

/** Extends a leading symbol over a code or country before it on its line: `NZD $`, `US $`. */
export function widenedBack(plain: string, prefix: CurrencySign, floor: number): CurrencySign {
  if (prefix.start - 3 >= floor && matchesAt(COUNTRY, plain, prefix.start)) {
    const start = prefix.start - 3;
    return { symbol: `${plain.slice(start, start + 2)}$`, start, end: prefix.end };
  }
  const end = plain[prefix.start - 1] === " " ? prefix.start - 1 : prefix.start;
  return merge(prefix, symbolEndingAt(plain, end, floor));
}

/** Extends a symbol over a second one at `at`, unless that leads a number of its own. */
export function widenedForward(plain: string, symbol: CurrencySign, at: number): CurrencySign {
  const second = symbolStartingAt(plain, plain[at] === " " ? at + 1 : at);
  if (!second) return symbol;
  const leadsNumber = isDigitAt(plain, plain[second.end] === " " ? second.end + 1 : second.end);
  return leadsNumber ? symbol : merge(symbol, second);
}

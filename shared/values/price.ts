import { type ReadAmount, readAmounts } from "./amounts.ts";
import { matchesAt } from "./characters.ts";
import type { WrittenNumber } from "./decimal.ts";
import { isMeasure, isQualified } from "./units.ts";

/** The price that a text states, before its column and page have settled what is open. */
export interface Price {
  written: WrittenNumber;
  symbol: string | null;
}

const NOT_CURRENT =
  /(?<=(?:^|[^a-zà-ÿа-я])(?:was|save|rrp|msrp|uvp|statt|antes|avant|było|было|(?:list|regular|old) price)[\s:.]{0,4})/iy;
const RANGE = /^\s*(?:[-–—~〜]|to|bis|à|a|tot|do|до)\s*$/i;
const HAS_CENTS = /[.,]\d\d$/;
const HAS_SEPARATOR = /\d\D+\d\d|[-–—=]$/;
const WORD_FOLLOWS = /\s{0,4}\p{L}/uy;
const WORD = /\p{L}+/gu;
const MAX_LABEL_WORDS = 2;

/** Picks the price out of a text: the first that is current, which of a range is the lower end. */
export function priceIn(text: string): Price | null {
  const amounts = readAmounts(text);
  const [first] = amounts;
  if (!first) return isFree(text) ? { written: { value: "0" }, symbol: null } : null;
  if (amounts.length === 1) return first.symbol !== null || isBarePrice(text, first) ? first : null;
  const current = amounts.filter(({ start }) => !matchesAt(NOT_CURRENT, text, start));
  return firstPrice(text, current) ?? firstPrice(text, amounts);
}

function firstPrice(text: string, amounts: ReadAmount[]): Price | null {
  const index = amounts.findIndex(({ symbol }) => symbol !== null);
  const marked = amounts[index];
  if (!marked) return amounts.slice(0, 4).find((amount) => isBarePrice(text, amount)) ?? null;
  const before = amounts[index - 1];
  return before && sharesSymbol(text, before, marked) ? { written: before.written, symbol: marked.symbol } : marked;
}

/** `26 to 50 €` and `34.12 (£40.94 with tax)` name their currency once; the `50` of `50 - $2.00` is a quantity. */
function sharesSymbol(text: string, before: ReadAmount, marked: ReadAmount): boolean {
  const between = text.slice(before.end, marked.start);
  if (RANGE.test(between)) return Number(before.written.value) <= Number(marked.written.value);
  return before.start === 0 && HAS_CENTS.test(before.digits) && between.trim().length <= 1;
}

/** A number without a currency is no price where it measures or counts: `60 m²`, `Ships in 3 days`. */
function isBarePrice(text: string, { start, end, digits }: ReadAmount): boolean {
  if (start === 0 && end === text.length) return true;
  if (isMeasure(text, end)) return false;
  if (HAS_SEPARATOR.test(digits) || isQualified(text, end)) return true;
  return !matchesAt(WORD_FOLLOWS, text, end) && (text.slice(0, start).match(WORD)?.length ?? 0) <= MAX_LABEL_WORDS;
}

const FREE = new Set(
  `free, for free, free of charge, free to play, no charge, gratis, grátis, gratuit, gratuite, gratuito, gratuita,
  kostenlos, kostenfrei, umsonst, zu verschenken, kosteloos, bezpłatnie, bezpłatny, za darmo, darmowy, zdarma, zadarmo,
  ingyenes, ingyen, ilmainen, maksuton, tasuta, nemokamai, bezmaksas, besplatno, brezplačno, ücretsiz, bedava, δωρεάν,
  бесплатно, безкоштовно, безплатно, 無料, 免费, 免費, 무료, ฟรี, miễn phí, percuma, मुफ़्त, मुफ्त, مجاني, مجانا, رایگان, חינם`.split(
    /,\s+/,
  ),
);
const MAX_LENGTH = 40;
const DECORATION = /[\s!¡*.()]+/g;

/** Whether the whole text says that there is nothing to pay. "Free shipping" does not. */
export function isFree(text: string): boolean {
  return text.length <= MAX_LENGTH && FREE.has(text.replace(DECORATION, " ").trim().toLowerCase());
}

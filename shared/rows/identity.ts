import { comparable } from "../values/compare.ts";
import { type FieldType, type Row, textOf } from "../values/value.ts";
import { hasMeaning, type Phrase, phrasesIn } from "../values/words/lexicon.ts";
import { isSameName, spellingOf, tokensOf } from "./spelling.ts";

// Whether two rows are the same thing. Codes outrank names.

const CODES = ["sku", "gtin"];
const LONGEST_ADVERT = 5;
/** `70%` alone may be the cocoa in a bar. */
const CUT = /(?<!\w)[-−]\d\d? ?%/;

const NEW = "new listing|new|neu|nouveau|nouveauté|nuevo|novedad|nuovo|novità|novo|nieuw|nyhet|nowość|новинка|新着";
const NEW_BADGE = new RegExp(String.raw`^[[(*]*(?:${NEW})[\])*!:]*\s+(?=\S)|(?<=\S)\s+[[(](?:${NEW})!?[\])]$`, "i");

/** A name without the "New" that a site puts on it for its first days. */
export const withoutNewBadge = (name: string): string => name.replace(NEW_BADGE, "");

function isAdvert(words: string[]): boolean {
  const text = words.join(" ");
  const phrases = phrasesIn(text.replace(/\d\d? ?%/, ""));
  const isWorded = (one: Phrase): boolean => hasMeaning([one], "current", "saving", "soldOut", "inStock", "notYet");
  return phrases.every(isWorded) && (phrases.length > 0 || CUT.test(text));
}

/** A name without the words at either end that only advertise it, such as "30% off" or "(sold out)". */
export function withoutAdverts(name: string): string {
  const words = name.split(/\s+/);
  const lengths = Array.from({ length: Math.min(LONGEST_ADVERT, words.length - 1) }, (_, at) => at + 1);
  const start = lengths.findLast((length) => isAdvert(words.slice(0, length))) ?? 0;
  const end = lengths.findLast((length) => isAdvert(words.slice(-length))) ?? 0;
  return words.slice(start, words.length - end).join(" ") || name;
}

const differ = (a: Row, b: Row, name: string, type: FieldType): boolean =>
  !!a[name] && !!b[name] && comparable(a[name], type) !== comparable(b[name], type);

/**
 * For a page's only offer. A new code alone is no other product, nor is a reworded name, but both together are. Without
 * codes, so is a name with other figures, or one at another address that is more than the old one with words added.
 */
export function isSameProduct(old: Row, row: Row): boolean {
  const shared = CODES.filter((code) => old[code] && row[code]);
  if (shared.some((code) => !differ(old, row, code, "text"))) return true;
  const [was, is] = [old, row].map(({ name }) => withoutAdverts(textOf(name))) as [string, string];
  const [lost, gained] = [lacking(was, is), lacking(is, was)];
  const hasMoved = differ(old, row, "url", "link");
  if (shared.length) return !hasMoved && !lost.length && !gained.length;
  const hasFigure = (tokens: string[]): boolean => tokens.some((token) => /^\d/.test(token));
  return isSameName(was, is) && !(hasFigure(lost) && hasFigure(gained)) && !(hasMoved && lost.length && gained.length);
}

const lacking = (name: string, other: string): string[] =>
  tokensOf(name).filter((token) => !tokensOf(other).includes(token));

/** What a product is known by at any address: its codes or, without any, its name. */
export function identitiesOf(row: Row): string[] {
  const codes = CODES.flatMap((code) => (row[code] ? `${code} ${comparable(row[code], "text")}` : []));
  return codes.length || !row.name ? codes : [`name ${spellingOf(withoutAdverts(textOf(row.name)), "text")}`];
}

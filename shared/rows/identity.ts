import { comparable } from "../values/compare.ts";
import { type FieldType, type Row, textOf } from "../values/value.ts";
import { hasMeaning, NUMBER, type Phrase, phrasesIn } from "../values/words/lexicon.ts";
import { isSameName, spellingOf, tokensOf } from "./spelling.ts";

// Whether two rows are the same thing. Codes outrank names.

const CODES = ["sku", "gtin"];
const PIECE = /\s[-–—|:]\s|[()[\]!*|]|\s(?=[-−]?\d\d? ?%)/;

/** A name without the pieces that only advertise it, such as "30% off" or "(sold out)". */
export function withoutAdverts(name: string): string {
  const isAdvert = (piece: string): boolean => {
    const phrases = phrasesIn(piece);
    const isWorded = (one: Phrase): boolean => hasMeaning([one], "current", "saving", "soldOut", "inStock", "notYet");
    // `70%` alone may be the cocoa in a bar.
    return (
      /^\s*[-−]\d\d? ?%\s*$/.test(piece) ||
      (phrases.some(isWorded) && phrases.every((one) => isWorded(one) || one.words[0] === NUMBER))
    );
  };
  const pieces = name.split(PIECE);
  return (
    (pieces.length > 1 &&
      pieces
        .filter((piece) => !isAdvert(piece))
        .join(" ")
        .trim()) ||
    name
  );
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

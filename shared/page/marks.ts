import type { PageNode } from "./node.ts";

const NAMING_ATTRIBUTES = new Set(["id", "itemprop", "itemtype", "property", "role", "headers", "name", "rel"]);
const CAPTIONS = new Set(["title", "alt", "aria-label"]);
const STYLING_ATTRIBUTES = new Set(["class", "style", "hidden"]);

const isMarking = (name: string): boolean =>
  STYLING_ATTRIBUTES.has(name) || NAMING_ATTRIBUTES.has(name) || CAPTIONS.has(name) || name.startsWith("data-");

/** Serial numbers differ from row to row, so `item-1041` and `item-1042` are one mark. */
const withoutSerial = (text: string): string => text.replace(/\d{3,}/g, "*");

/** What tells an element from others of its tag, written as in CSS: `.price`, `#total`, `[itemprop=name]`. */
export function marksOf(node: PageNode): string[] {
  const marks: string[] = [];
  node.eachAttribute((name, value) => {
    if (name === "class") {
      for (const word of value.split(/\s+/)) if (word) marks.push(`.${word.replace(/(?<=[-_])\d{3,}$/, "*")}`);
    } else if (name === "style") {
      if (value.includes("line-through")) marks.push("[struck]");
      if (/display:\s*none/.test(value)) marks.push("[hidden]");
    } else if (name === "hidden") marks.push("[hidden]");
    else if (name === "id") marks.push(`#${withoutSerial(value)}`);
    else if (NAMING_ATTRIBUTES.has(name)) marks.push(`[${name}=${withoutSerial(value).slice(-40)}]`);
    else if (CAPTIONS.has(name)) {
      if (node.start === node.end && /^[\p{L} ]{2,20}$/u.test(value)) marks.push(`[${name}=${value}]`);
    } else marks.push(/^[\p{L}_][\p{L}_ -]{1,48}\d?$/u.test(value) ? `[${name}=${value}]` : `[${name}]`);
  }, isMarking);
  return marks;
}

/** The words in a mark, so that `.special-price` and `.priceBox` have something in common. */
export function wordsOf(mark: string): string[] {
  const name = mark.includes("=") ? mark.slice(mark.indexOf("=")) : mark.startsWith("[data-") ? "" : mark;
  return (name.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}/g) ?? []).map((word) => word.toLowerCase());
}

const STRIKING_TAGS = new Set(["del", "s", "strike"]);
const STRIKING_MARK = /struck|strike|line-?through|crossed/i;
const FORMER_PRICE_WORDS = new Set(["old", "was", "former", "previous", "compare", "original", "rrp", "msrp", "uvp"]);

export function isStriking(tag: string, marks: string[]): boolean {
  return STRIKING_TAGS.has(tag) || marks.some((mark) => STRIKING_MARK.test(mark) && !/=false/.test(mark));
}

/** Style sheets are not read, so a price that they strike through is known only by the name of its class. */
export function namesFormerPrice(marks: string[]): boolean {
  return marks.some(
    (mark) => /oldprice|priceold/i.test(mark) || wordsOf(mark).some((word) => FORMER_PRICE_WORDS.has(word)),
  );
}

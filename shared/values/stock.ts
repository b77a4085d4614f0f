import { bareName } from "../text.ts";
import type { Meaning } from "./words/languages/table.ts";
import { hasMeaning, type Phrase, phrasesIn } from "./words/lexicon.ts";

const NAMES =
  "BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock PreOrder PreSale Reserved SoldOut";

/** Beside schema.org's names, the spellings of Open Graph and of product feeds. */
const BY_SPELLING = new Map([
  ...NAMES.split(" ").map((name) => [name.toLowerCase(), name] as const),
  ["oos", "OutOfStock"],
  ["availablefororder", "BackOrder"],
]);

export function availabilityNamed(text: string | undefined): string | null {
  if (!text) return null;
  return BY_SPELLING.get(bareName(text.replace(/\/$/, "")).replace(/[\s_-]/g, "")) ?? availabilityWorded(text);
}

/** A name of schema.org as a person says it: `OutOfStock` is "out of stock". Any other text stands. */
export const spokenStock = (text: string): string =>
  /.[A-Z]/.test(text) && BY_SPELLING.get(text.toLowerCase()) === text
    ? text.replace(/\B[A-Z]/g, " $&").toLowerCase()
    : text;

/** In the order in which they count, where a text has several. */
const STATES: [Meaning, string][] = [
  ["soldOut", "OutOfStock"],
  ["preOrder", "PreOrder"],
  ["backOrder", "BackOrder"],
  ["notYet", "OutOfStock"],
  ["discontinued", "Discontinued"],
  ["inStock", "InStock"],
];
const CLAUSE_END = /[,;!(|·•]|\.(?!\d)| [-–—] /;
const QUESTION = /^[^.!?？]*[?？]/;
const NONE = /(?<![\d.,])0(?![\d.,])/;

/** What a text says of stock, with the meaning that says it. A clause that `isAbout` something else says nothing. */
export function stockIn(
  text: string,
  language?: string,
  isAboutOther: (clause: Phrase[]) => boolean = () => false,
): { availability: string; meaning: Meaning } | undefined {
  const said = text
    .replace(QUESTION, "")
    .split(CLAUSE_END)
    .flatMap((clause): Meaning[] => {
      const phrases = phrasesIn(clause, language);
      if (isAboutOther(phrases)) return [];
      // `Back soon in stock`
      if (hasMeaning(phrases, "notYet") && hasMeaning(phrases, "inStock")) return ["notYet"];
      const isDenied = hasMeaning(phrases, "inStock") && (hasMeaning(phrases, "not") || NONE.test(clause));
      return isDenied ? ["soldOut"] : phrases.flatMap(({ meanings }) => meanings);
    });
  // `In stock. More on the way.`
  const [meaning, availability] =
    STATES.find(([one]) => said.includes(one) && !(one === "notYet" && said.includes("inStock"))) ?? [];
  return meaning && availability ? { availability, meaning } : undefined;
}

const availabilityWorded = (text: string): string | null => stockIn(text)?.availability ?? null;

const NOT_FOR_SALE: unknown[] = ["OutOfStock", "SoldOut", "Discontinued", "Reserved"];

export const isSoldOut = (availability: unknown): boolean => NOT_FOR_SALE.includes(availability);

const NONE_LEFT = /^(?:\D{0,20}: ?)?0(?: (?:in stock|left|available|pcs|items|units))?$/i;

const TAKEN = /^(?:sold|reserved)\W*$/i;

const FLAG = /^(?:(true|yes|y|1)|false|no|n|0)$/i;
const NAMED_LACK = /out.?of.?stock|sold.?out|unavail|not.?avail|not.?in.?stock|no.?stock/i;
const NAMED_STOCK = /stock|avail|buyable|orderable|purchasable/i;

/**
 * Whether a row's stock, in any shop's words or schema.org's, says that it cannot be had now. A bare true or false
 * says so only with the name of its `field`.
 */
export function saysSoldOut(text: string, field = ""): boolean {
  const [isFlag, isSet] = FLAG.exec(text) ?? [];
  if (isFlag && NAMED_LACK.test(field)) return !!isSet;
  if (isFlag && NAMED_STOCK.test(field)) return !isSet;
  if (NONE_LEFT.test(text) || TAKEN.test(text)) return true;
  const availability = availabilityNamed(text);
  return isSoldOut(availability) || ["PreOrder", "PreSale", "BackOrder"].includes(availability ?? "");
}

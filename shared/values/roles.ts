import { type Field, type Row, textOf, type Value } from "./value.ts";
import { hasMeaning, phrasesIn } from "./words/lexicon.ts";
import { NAMED_FORMER, wordsOfName } from "./words/names.ts";

/** Which column a chart or an export takes for the list price. No health test asks. */
const isCalledFormer = ({ name }: Field): boolean =>
  NAMED_FORMER.test(wordsOfName(name)) || hasMeaning(phrasesIn(wordsOfName(name)), "former", "regular");

const named = (fields: Field[], pattern: RegExp): Field | undefined => fields.find(({ name }) => pattern.test(name));

const typed = (fields: Field[], wanted: Field["type"]): Field[] => fields.filter(({ type }) => type === wanted);

const CHOOSERS = {
  title: (fields) => named(fields, /^(name|title)$/i) ?? typed(fields, "text")[0],
  price: (fields) => {
    const prices = typed(fields, "money").filter((field) => !isCalledFormer(field));
    return named(prices, /^price$/i) ?? named(prices, /price/i) ?? prices[0];
  },
  listPrice: (fields) => typed(fields, "money").find(isCalledFormer),
  availability: (fields) => named(fields, /^(availability|stock)$/i),
  gtin: (fields) => named(fields, /^(gtin|ean|upc|isbn)[-_ ]?\d*$/i),
  url: (fields) => named(typed(fields, "link"), /^(url|link)$/i) ?? typed(fields, "link")[0],
} satisfies Record<string, (fields: Field[]) => Field | undefined>;

export type Role = keyof typeof CHOOSERS;

/** The field that plays one of the usual parts, whatever a watch calls it. */
export const fieldFor = (role: Role, fields: Field[]): Field | undefined => CHOOSERS[role](fields);

export const ROLES = Object.keys(CHOOSERS) as Role[];

export const isLink = (value: Value | undefined): boolean => typeof value === "string" && /^https?:\/\//.test(value);

/** What a person calls a row: its name or title, else its first text, where the key is a link or a code. */
export function titleOfRow(row: Row, names = Object.keys(row)): string {
  const called = names.filter((name) => /^(?:(?:product|item|job)[-_ ]?)?(?:name|title)$|^product$/i.test(name));
  const values = [...called, ...names].map((name) => row[name]).filter(Boolean);
  return textOf(values.find((value) => typeof value === "string" && !isLink(value)) ?? values[0]);
}

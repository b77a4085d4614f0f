import { closest, distance } from "fastest-levenshtein";
import { z } from "zod";
import { type Form, KINDS, SETTING_LIST } from "../../shared/app/about.ts";
import { FIELD_TYPES } from "../../shared/app/basics.ts";
import { optionKey } from "../wording/command-line.ts";
import { type Mistake, plainOf, type Tree } from "./yaml.ts";

export const FILE_FORMAT = 1;

const text = z.string().trim().min(1);
const list = z.union([z.array(text), text.transform((one) => [one])]);
const split = (items: string[]): string[] => items.flatMap((item) => item.split(",").map((part) => part.trim()));
const fields = z
  .union([z.array(text), text.transform((one) => split([one]))])
  .describe("field names, as in [name, price]");
const flag = z.stringbool().describe("true or false");
const count = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number);

const path = text.describe("the path of a file");

/** Without quotation marks, YAML reads `Name: value` as a mapping. */
const headers = z.union([
  text.transform((one) => [one]),
  z.record(text, text).transform((byName) => Object.entries(byName).map(([name, value]) => `${name}: ${value}`)),
]);

/** A mapping is a row too, as under `examples`. */
const row = z.union([
  text,
  z.record(text, z.string()).transform((values) =>
    Object.entries(values)
      .map(([name, value]) => `${name}=${value.replaceAll(";", "\\;")}`)
      .join(";"),
  ),
]);

/** A mapping, or `a=b` as on the command line. */
function pairs<Value>(value: z.ZodType<Value, string>): z.ZodType<Record<string, Value>> {
  const entries = (items: string[]) =>
    split(items).map((item) => /^(.+?)\s*=\s*(.+)$/.exec(item)?.slice(1) ?? [item, ""]);
  return z
    .union([
      z.record(text, text),
      list.transform((items): Record<string, string> => Object.fromEntries(entries(items))),
    ])
    .pipe(z.record(z.string(), value));
}

/** The keys of a watch beside its settings. Each description completes "KEY takes". */
const WATCH = {
  name: text.describe("a name"),
  url: list.describe("an address, or a list of them"),
  urls: z.union([z.array(text), path]).describe("the path of a file of addresses, or a list of addresses"),
  example: list.describe("a row such as 'name=Soda;price=0.75 EUR', or a list of them"),
  examples: z
    .union([z.array(z.record(z.string(), z.string())), path])
    .describe('the path of a file, or a list of rows, each with lines such as "price: 0.75 EUR"'),
  type: pairs(z.enum(FIELD_TYPES)).describe(
    `a type for each field, as in {price: money}; the types are ${FIELD_TYPES.join(", ")}`,
  ),
  rename: pairs(text).describe("new names by old ones, as in {text: colour}"),
  drop: fields,
  kind: z.enum(KINDS).describe("listing, detail or text"),
  select: text.describe("a CSS selector, in quotation marks if it starts with # or ["),
  key: fields.refine((names) => names.length > 0).describe("one or more field names, as in [name, size]"),
  "learn-from": text.describe("the address of a like page"),
  wrapper: path,
  cookies: path,
  paused: flag,
};

const BY_FORM: Record<Form, z.ZodType> = {
  switch: flag,
  text: text.describe("one line of text, in quotation marks if it starts with a sign such as * or ?"),
  duration: text.describe("a duration, such as 30s or 6h"),
  count: count.describe("a whole number"),
  list: list.describe(
    "one line of text or a list of them, in quotation marks if one starts with a sign such as * or ?",
  ),
  names: fields.describe("a list of names, as in [one, two]"),
};

const SCHEMAS = new Map<string, z.ZodType>([
  ...Object.entries(WATCH),
  ...SETTING_LIST.map(({ name, form }) => [optionKey(name), BY_FORM[form]] as const),
  [
    "follow-example",
    z
      .union([z.array(row), row.transform((one) => [one])])
      .describe("a row such as 'area=54;floor=2', or a list of them"),
  ],
  ["header", z.union([headers, z.array(headers).transform((all) => all.flat())]).describe('a list of "Name: value"')],
]);

export type WatchKey = keyof typeof WATCH;
export type Entry = { [Key in WatchKey]?: z.output<(typeof WATCH)[Key]> };

/** Keeps the keys that are right, so that their values can be checked in the same run. */
export function entryOf(trees: Map<string, Tree>, mistakes: Mistake[]): Entry {
  const entry: Record<string, unknown> = {};
  for (const [key, tree] of trees) {
    const schema = SCHEMAS.get(key);
    const parsed = schema?.safeParse(plainOf(tree));
    if (parsed?.success) entry[key] = parsed.data;
    else {
      const message = schema ? `"${key}" takes ${schema.description}.` : unknownKey(key, [...SCHEMAS.keys()]);
      mistakes.push({ line: tree.line, message });
    }
  }
  return entry;
}

export function unknownKey(key: string, known: string[]): string {
  const spelled = key.toLowerCase().trim();
  const nearest = closest(spelled.slice(0, 50), known);
  const isNear = distance(spelled.slice(0, 50), nearest) <= Math.max(2, nearest.length / 3);
  // A stray comma or colon makes a key of part of a value, which may be a secret.
  const subject = isNear || /^[a-z_-]{1,16}$/.test(key) ? JSON.stringify(key) : "This";
  return `${subject} is not a key here. ${isNear ? `Did you mean "${nearest}"?` : `The keys are ${known.join(", ")}.`}`;
}

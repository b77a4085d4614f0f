import { z } from "zod";
import { KINDS } from "../model/reader.ts";
import { type Form, SETTING_LIST } from "../model/settings.ts";
import { optionKey } from "../reasons.ts";
import { FIELD_TYPES } from "../values/value.ts";

/** The keys of one mapping. Each description completes "KEY takes". */
export type Keys = Record<string, z.ZodType>;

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

const BESIDE_SETTINGS = {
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
  exclude: text.describe("a CSS selector of what to leave out, in quotation marks if it starts with # or ["),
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

const names = BY_FORM.names as typeof fields;

const SETTINGS: Keys = {
  ...Object.fromEntries(SETTING_LIST.map(({ name, form }) => [optionKey(name), BY_FORM[form]])),
  "follow-example": z
    .union([z.array(row), row.transform((one) => [one])])
    .describe("a row such as 'area=54;floor=2', or a list of them"),
  header: z.union([headers, z.array(headers).transform((all) => all.flat())]).describe('a list of "Name: value"'),
};

export const WATCH = { ...BESIDE_SETTINGS, ...SETTINGS };

export const CHANNEL = {
  name: text.describe("a name"),
  address: text.describe("an address, such as ntfy:my-topic"),
  default: flag,
  all: flag,
  tag: names,
  digest: z.enum(["hourly", "daily"]).describe("hourly or daily"),
  at: text.describe("a time of day, such as 07:30"),
  timezone: text.describe("a time zone, such as Europe/Paris"),
};

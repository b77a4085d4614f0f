import { z } from "zod";
import { COLUMN_ROLES } from "../files/product-columns.ts";
import { REPORT_FILES } from "../model/catalog.ts";
import { KINDS } from "../model/reader.ts";
import { type Form, SETTING_LIST, type SettingName } from "../model/settings.ts";
import { optionKey } from "../reasons.ts";
import { FIELD_TYPES } from "../values/value.ts";

/**
 * The keys of one mapping, from which both the reader and the JSON Schema are made. The reader sees every value as
 * text. Each description completes "KEY takes".
 */
export type Keys = Record<string, z.ZodType>;

export const FILE_FORMAT = 1;

/** For editors: what a key is for, and its JSON Schema where YAML's own types make that other than text. */
export const FOR_EDITORS = z.registry<{ about?: string; json?: object }>();

/** The same schema, for one key. */
function about<Schema extends z.ZodType>(words: string, schema: Schema): Schema {
  const own = schema.describe(schema.description as string);
  FOR_EDITORS.add(own, { ...FOR_EDITORS.get(schema), about: words });
  return own;
}

function seenAs<Schema extends z.ZodType>(json: object, schema: Schema): Schema {
  FOR_EDITORS.add(schema, { json });
  return schema;
}

const oneOf = <const Word extends string>(words: readonly Word[]): z.ZodType<Word> =>
  z.enum(words).describe(`${words.slice(0, -1).join(", ")} or ${words.at(-1)}`);

const text = z.string().trim().min(1);
const list = z.union([z.array(text), text.transform((one) => [one])]);
const split = (items: string[]): string[] => items.flatMap((item) => item.split(",").map((part) => part.trim()));
const fields = z
  .union([z.array(text), text.transform((one) => split([one]))])
  .describe("field names, as in [name, price]");
const flag = seenAs(
  { anyOf: [{ type: "boolean" }, { enum: ["true", "false", "yes", "no", "on", "off", 1, 0] }] },
  z.stringbool().describe("true or false"),
);
const count = seenAs(
  { type: ["integer", "string"], minimum: 0, pattern: "^[0-9]{1,9}$" },
  z
    .string()
    .regex(/^\d{1,9}$/)
    .transform(Number)
    .describe("a whole number"),
);
/** It may be empty. */
const cell = seenAs({ type: ["string", "number", "boolean", "null"] }, z.string());
const names = fields.describe("a list of names, as in [one, two]");
const lines = list.describe(
  "one line of text or a list of them, in quotation marks if one starts with a sign such as * or ?",
);
const name = text.describe("a name");
const timeOfDay = text.describe("a time of day, such as 07:30");
const timezone = about("The time zone. By default this machine's.", text.describe("a time zone, such as Europe/Paris"));

const path = text.describe("the path of a file");

/** Without quotation marks, YAML reads `Name: value` as a mapping. */
const headers = z.union([
  text.transform((one) => [one]),
  z.record(text, text).transform((byName) => Object.entries(byName).map(([name, value]) => `${name}: ${value}`)),
]);

/** A mapping is a row too, as under `examples`. */
const row = z.union([
  text,
  z.record(text, cell).transform((values) =>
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
      z.record(text, value),
      list.transform((items): Record<string, string> => Object.fromEntries(entries(items))),
    ])
    .pipe(z.record(z.string(), value));
}

const selector = text.describe("a CSS selector, in quotation marks if it starts with # or [");

const BESIDE_SETTINGS = {
  name: about("What the watch is called. A new name is a new watch.", name),
  url: about("The page or pages to watch.", list.describe("an address, or a list of them")),
  urls: about(
    "More pages to watch.",
    z.union([z.array(text), path]).describe("the path of a file of addresses, or a list of addresses"),
  ),
  shop: about("This is the catalogue's watch of that shop, and has its pages from the sheet.", name),
  example: about(
    "Rows to learn from, as the page shows them now.",
    list.describe("a row such as 'name=Soda;price=0.75 EUR', or a list of them"),
  ),
  examples: about(
    "Rows to learn from, as the page shows them now.",
    z
      .union([z.array(z.record(z.string(), cell)), path])
      .describe('the path of a file, or a list of rows, each with lines such as "price: 0.75 EUR"'),
  ),
  type: about(
    "Overrides the types that the examples suggest.",
    pairs(z.enum(FIELD_TYPES)).describe(
      `a type for each field, as in {price: money}; the types are ${FIELD_TYPES.join(", ")}`,
    ),
  ),
  rename: about("Renames columns of a new watch.", pairs(text).describe("new names by old ones, as in {text: colour}")),
  drop: about("Columns that a new watch is not to have.", fields),
  kind: about("What is read: a list, one row a page, prose, or a product's offers.", oneOf([...KINDS, "offers"])),
  select: about("The part of the page whose text is watched.", selector),
  exclude: about("The parts within that whose text is left out.", selector),
  key: about(
    "The fields that tell rows apart.",
    fields.refine((all) => all.length > 0).describe("one or more field names, as in [name, size]"),
  ),
  "learn-from": about(
    "Learns from another page, for a list that is empty.",
    text.describe("the address of a similar page"),
  ),
  wrapper: about("What has been learned of the page, in place of examples. It serves only to create the watch.", path),
  "follow-wrapper": about("What has been learned of the rows' own pages, in place of follow-example.", path),
  cookies: about("A browser's cookies.txt. It is read only to create the watch, and for a new host.", path),
  paused: about("It is not checked on its schedule.", flag),
};

const BY_FORM: Record<Form, z.ZodType> = {
  switch: flag,
  text: text.describe("one line of text, in quotation marks if it starts with a sign such as * or ?"),
  duration: text.describe("a duration, such as 30s or 6h"),
  count,
  list: lines,
  names,
};

const BY_NAME: Partial<Record<SettingName, z.ZodType>> = {
  followExample: z
    .union([z.array(row), row.transform((one) => [one])])
    .describe("a row such as 'area=54;floor=2', or a list of them"),
  header: z.union([headers, z.array(headers).transform((all) => all.flat())]).describe('a list of "Name: value"'),
};

function settingKeys(only?: SettingName[]): Keys {
  const keys = SETTING_LIST.filter((one) => only?.includes(one.name) ?? true).map((setting) => {
    const usual =
      typeof setting.usual === "function" || setting.usual === undefined ? "" : ` (default: ${setting.usual})`;
    const words = `${setting.about.replace(/^./, (first) => first.toUpperCase())}${usual}.`;
    return [optionKey(setting.name), about(words, BY_NAME[setting.name] ?? BY_FORM[setting.form])];
  });
  return Object.fromEntries(keys);
}

export const WATCH = { ...BESIDE_SETTINGS, ...settingKeys() };

export const CHANNEL = {
  name: about("What watches call it.", name),
  address: about("Where its messages go. Secrets are references.", text.describe("an address, such as ntfy:my-topic")),
  default: about("It hears of every watch's health, and of the rules of a watch that names no channel.", flag),
  all: about("It hears of every watch's rows.", flag),
  tag: about("It hears of the rows of the watches with one of these tags.", names),
  digest: about("Gathers the news of rows into one message.", oneOf(["hourly", "daily"])),
  at: about("When the daily digest is sent. By default 08:00.", timeOfDay),
  timezone,
};

export const REPORT = {
  at: about("When the report is sent each day. By default 08:00.", timeOfDay),
  cron: about("Other times instead.", text.describe("a schedule, such as '30 7 * * 1-5'")),
  timezone,
  notify: about("The channels that it is sent to.", lines),
  out: about("Folders, or s3:// addresses, that its files are written to.", lines),
  format: about("Its files. By default xlsx and html.", fields.describe(`some of ${REPORT_FILES.join(", ")}`)),
};

/** The settings that the catalogue gives to the watches that it makes. */
export const SHOP_SETTINGS: SettingName[] = [
  ...(["every", "cron", "timezone", "delay"] as const),
  ...(["ignoreRobots", "render", "tag", "keep"] as const),
];

/** Its keys are read as a section of their own. */
const mapping = z.record(z.string(), z.unknown());

export const CATALOG = {
  file: about("Your products, with the addresses of competitors' pages: CSV, xlsx, or JSON as it was written.", path),
  column: about(
    "What a column of the sheet holds, where the guess is wrong.",
    pairs(z.enum(COLUMN_ROLES)).describe(
      `a role for each header, as in {Net: cost}; the roles are ${COLUMN_ROLES.join(", ")}`,
    ),
  ),
  watch: about("The watch of your own shop, whose rows are the products, in place of a file.", name),
  currency: about("What a bare $ or a bare number means.", text.describe("a code, such as EUR")),
  tax: about("Whether your prices include tax.", oneOf(["with", "without"])),
  rates: about(
    "Converts other currencies.",
    z.union([text, z.record(text, text)]).describe("ecb, an address, a file, or rates as in {EUR: 1, GBP: 0.85}"),
  ),
  when: about("Alerts on this: undercut, undercut by 5%, below map.", lines),
  notify: about("Where those alerts go. By default to the default channels.", lines),
  report: about("Sends the report on a schedule.", mapping.describe('keys such as "at" and "notify"')),
  paused: about("It sends no alerts or reports.", flag),
  ...settingKeys(SHOP_SETTINGS),
};

const product = z.strictObject({ product: text });
const linked = z.strictObject({ watch: text, url: text, code: text.optional() });
const named = z.strictObject({ watch: text, name: text });
const pair = z
  .array(z.union([product, linked, named]))
  .length(2)
  .describe("a list of two, each {product: SKU}, {watch: NAME, url: LINK, code: SKU} or {watch: NAME, name: TITLE}");

export const LINK = {
  same: about("These two are one product.", pair),
  different: about("These two are not one product.", pair),
};

/** The keys of a use case's options, which have real booleans and say what they are for. */
export function namedKeys({ shape }: z.ZodObject, noun: string): Keys {
  const keys = Object.entries(shape).map(([key, given]) => {
    const type = given instanceof z.ZodOptional ? given.unwrap() : given;
    const words = type instanceof z.ZodEnum ? oneOf(type.options as string[]) : BY_FORM.text;
    return [
      key,
      about(given.description, type instanceof z.ZodBoolean ? flag : type instanceof z.ZodArray ? names : words),
    ];
  });
  const paused = about("It does not run on its schedule.", flag);
  return { name: about(`What the ${noun} is called.`, name), ...Object.fromEntries(keys), paused };
}

// What many use cases take. No input names a file of this machine: a file comes with its content.

import { z } from "zod";
import { InputError, OptionError } from "../../errors.ts";
import { lastingPlace } from "../../exports/plan.ts";
import { completeExamples } from "../../files/fields.ts";
import { KINDS, type Teaching } from "../../model/reader.ts";
import { type Form, SETTING_LIST, type Setting, type ShownSettings, type TypedSettings } from "../../model/settings.ts";
import { isInS3 } from "../../ports/destination.ts";
import { type Example, FIELD_TYPES } from "../../values/value.ts";
import type { Session } from "./use-case.ts";

export const Text = z.string().max(500);
export const Names = z.array(Text).max(100);
export const Address = z.string().max(8000);
export const Rules = z.array(z.string().max(2000)).max(100);
export const Channels = z.array(z.string().max(2000)).max(100);
export const Nothing = z.strictObject({});
export const Flag = z.boolean().optional();

export const SignIn = Flag.describe("Try a password that the site refused once more.");

export const OneWatch = z.strictObject({ watch: z.string().describe("The watch's name.") });

export const TAGS = { tags: Names.optional().describe("The watches that have one of these tags.") };
export const SOME_WATCHES = {
  watches: z.array(Text).max(1000).optional().describe("The watches' names. With neither these nor tags, all."),
  ...TAGS,
};

export const PERIOD = {
  since: Text.optional().describe("From then on: 7d, yesterday, 2026-12-01 or 2026-12-01T08:30Z."),
  until: Text.optional().describe("Up to then. A day is included."),
};

const MOST_PER_PAGE = 500;
export const SLICE = {
  offset: z.int().min(0).default(0).describe("How many to pass over."),
  limit: z.int().min(1).max(MOST_PER_PAGE).default(50).describe("The most to give."),
};

export const CONTENT = {
  content: z
    .custom<string | Uint8Array>((value) => typeof value === "string" || value instanceof Uint8Array, "Give its text")
    .meta({ type: "string", description: "Its text, or its bytes in base64." }),
  encoding: z.literal("base64").optional().describe("For a workbook, a zip, or text that is not UTF-8."),
};

export const GivenFile = z
  .strictObject({ name: Text.min(1).describe("Such as products.xlsx. It is never opened as a path."), ...CONTENT })
  .meta({ id: "File" });

export function bytesOf({ content, encoding }: Omit<z.output<typeof GivenFile>, "name">): Uint8Array {
  if (typeof content !== "string") return content;
  // Node would pass over what is not base64, and give a damaged file.
  if (encoding && /[^\w+/=\s-]/.test(content)) throw new InputError("The content is said to be base64, and is not.");
  return Buffer.from(content, encoding ?? "utf8");
}

/** Gives a file to one of the readers of users' files. */
export const readWith = <Result>(
  read: (bytes: Uint8Array, name: string) => Result,
  file: z.output<typeof GivenFile>,
): Result => read(bytesOf(file), file.name);

const SettingText = z.string().max(20_000);

const BY_FORM: Record<Form, z.ZodType> = {
  switch: z.boolean(),
  text: SettingText,
  duration: SettingText,
  count: z.int({ error: "It must be a whole number" }).min(0),
  list: z.array(SettingText).max(100),
  names: z.array(SettingText).max(100),
};

const CLEARABLE = ["maxPages", "loginField", "method", "followEvery", "maxFollow", "maxLoads"];

/** False clears only what a watch can be without. A schedule that fell back to its default would be a surprise. */
function clearable({ name, form, without }: Setting): z.ZodType {
  const isClearable = form !== "switch" && (!!without || CLEARABLE.includes(name));
  const kind = form === "list" || form === "names" ? "a list of texts" : form === "count" ? "a whole number" : "a text";
  return isClearable
    ? z.union([BY_FORM[form], z.literal(false)], { error: `It must be ${kind}, or false` })
    : BY_FORM[form];
}

/** The type is written out, so that the library's declarations need not name the table of settings. */
type SettingsSchema<Type> = z.ZodType<{ [Name in keyof Type]: Type[Name] }, { [Name in keyof Type]: Type[Name] }>;

const settingsSchema = <Type>(settings: Setting[], schemaOf: (setting: Setting) => z.ZodType): SettingsSchema<Type> =>
  z.strictObject(
    Object.fromEntries(settings.map((one) => [one.name, schemaOf(one).optional().describe(one.about)])),
  ) as z.ZodType as SettingsSchema<Type>;

export const GivenSettings = settingsSchema<TypedSettings>(SETTING_LIST, clearable).meta({
  id: "GivenSettings",
  description: "As they are typed, with references in place of secrets. False clears one.",
});

export const StoredSettings = settingsSchema<ShownSettings>(SETTING_LIST, ({ form }) => BY_FORM[form]).meta({
  id: "Settings",
});

export const someSettings = <Name extends keyof TypedSettings>(
  ...names: Name[]
): SettingsSchema<Pick<TypedSettings, Name>> =>
  settingsSchema<Pick<TypedSettings, Name>>(
    SETTING_LIST.filter(({ name }) => names.includes(name as Name)),
    clearable,
  );

export const Cookies = z
  .string()
  .max(500_000)
  .describe("The text of a cookies.txt, or the value of a browser's Cookie header.");

export const Examples = z.array(z.record(Text, z.string().max(20_000))).max(1000);

export const EXAMPLES = {
  examples: Examples.optional().describe('Rows as the page shows them: [{"name": "Soda", "price": "0.75 EUR"}].'),
  examplesFile: GivenFile.optional().describe("Example rows in CSV, xlsx or JSON."),
};

export const Excluded = z
  .string()
  .max(2000)
  .optional()
  .describe("Leave out the text of what this CSS selector matches.");

export const TEACHING = {
  ...EXAMPLES,
  types: z.record(Text, z.enum(FIELD_TYPES)).optional().describe("Types by field, where the guess is wrong."),
  kind: z.enum(KINDS).optional().describe("Many rows a page, one, or its text, where the guess is wrong."),
  select: z.string().max(2000).optional().describe("Watch the text of what this CSS selector matches."),
  exclude: Excluded,
  rename: z.record(Text, Text).optional().describe("New names for proposed columns, by their old ones."),
  drop: Names.optional().describe("Proposed columns to leave out."),
};

type Given<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** A field that only some of them name is empty in the others. */
export function completed(examples: Example[], option = "examples"): Example[] {
  const given = examples.map((one) => new Map(Object.entries(one).map(([name, text]) => [name.trim(), text.trim()])));
  return given.length ? completeExamples(given, (message) => new OptionError(option, `is wrong: ${message}`)) : [];
}

export async function examplesOf({ examples = [], examplesFile }: Given<typeof EXAMPLES>): Promise<Example[]> {
  const filed = examplesFile ? await readWith((await import("../files.ts")).readExamples, examplesFile) : [];
  return [...filed, ...completed(examples)];
}

export async function teachingOf(given: Given<typeof TEACHING>): Promise<Teaching> {
  const { types, kind, select, exclude, rename, drop } = given;
  return { examples: await examplesOf(given), types, kind, select, exclude, rename, drop };
}

export const addressesIn = async (file: z.output<typeof GivenFile> | undefined): Promise<string[]> =>
  file ? readWith((await import("../files.ts")).readAddresses, file) : [];

/** Where files are to be written. Only a caller on this machine may choose one of its folders. */
export function placeOf({ hasFolders, world }: Session, out: string): string {
  if (hasFolders || world.isAway || isInS3(out)) return lastingPlace(world, out);
  throw new OptionError("out", "must be an s3:// address. A folder can be chosen only on the server itself.");
}

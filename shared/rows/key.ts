import { InputError } from "../errors.ts";
import { comparable } from "../values/compare.ts";
import { type Field, type Row, textOf } from "../values/value.ts";

/** A watch's fields, and those of them that tell one row from another. */
export interface Layout {
  fields: Field[];
  key: Field[];
}

const IDENTIFIER = /(^|[\W_])(id|sku|gtin|ean|isbn|code|ref|reference|docket)($|[\W_])/i;
const PICTURE = /image|img|photo|picture|thumb|logo|icon/i;
export const TITLE = /name|title/i;

export function layoutOf(fields: Field[], keyNames: string[]): Layout {
  const key = keyNames.map((name) => {
    const field =
      fields.find((one) => one.name === name) ?? fields.find((one) => one.name.toLowerCase() === name.toLowerCase());
    if (!field)
      throw new InputError(
        `The key "${name}" is not a field. The fields are ${fields.map((one) => one.name).join(", ")}.`,
      );
    return field;
  });
  return { fields, key };
}

/** The rows' texts, if they are the blocks of a running text. */
export function proseIn(rows: Row[], { key: [field] }: Layout): string[] | undefined {
  return field?.prose ? rows.map((row) => textOf(row[field.name])) : undefined;
}

/** Equal for two rows exactly when they have the same values in these fields. */
export function fingerprint(row: Row, fields: Field[]): string {
  return fields.map(({ name, type }) => comparable(row[name], type)).join("\n");
}

/** A row's key as a person reads it. */
export function keyText(row: Row, keyNames: string[], keyedBy: "all" | "first" = "all"): string {
  const texts = keyNames.map((name) => textOf(row[name]));
  return keyedBy === "all" ? texts.join(" | ") : (texts.find(Boolean) ?? "");
}

/** The fewest fields that tell the rows apart, of those that are least likely to change. Never a price. */
export function inferKey(rows: Row[], fields: Field[]): string[] {
  const rank = ({ name, type }: Field): number =>
    IDENTIFIER.test(name) ? 0 : type === "link" ? (PICTURE.test(name) ? 4 : 1) : TITLE.test(name) ? 2 : 3;
  const isFilled = ({ name }: Field): boolean => rows.filter((row) => row[name] !== null).length >= rows.length * 0.95;
  const naming = fields.filter((field) => field.type === "text" || field.type === "link" || rank(field) === 0);
  const candidates = (naming.some(isFilled) ? naming.filter(isFilled) : naming).toSorted((a, b) => rank(a) - rank(b));
  const distinct = (key: Field[]): number => new Set(rows.map((row) => fingerprint(row, key))).size;
  const enough = distinct(candidates) * 0.95;
  const single = candidates.find((field) => rank(field) < 4 && distinct([field]) >= enough);
  if (single || !candidates.length) return [(single ?? (fields[0] as Field)).name];
  const key: Field[] = [];
  for (const field of candidates)
    if (!key.length || (distinct(key) < enough && distinct([...key, field]) > distinct(key))) key.push(field);
  return key.map(({ name }) => name);
}

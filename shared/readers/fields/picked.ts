// What the pickers of rows with columns have in common.

import { InputError } from "../../errors.ts";
import type { Action, PreviewColumn } from "../../model/picker.ts";
import type { StoredWrapper, WrapperField } from "../../model/reader.ts";
import { inferKey } from "../../rows/key.ts";
import { agreesWith } from "../../values/typed.ts";
import { type Example, type Field, isMoney, type Row, textOf } from "../../values/value.ts";

export const MOST_SHOWN = 1000;
const MOST_COLUMNS = 40;

/** The value that was picked for a new column is in none of the rows, and so may be of another list. */
export class OutsideRows extends InputError {
  constructor() {
    super("That is outside the rows of this list.");
  }
}

type Fields = Pick<StoredWrapper, "fields">;

export function fieldNamed({ fields }: Fields, name: string): WrapperField {
  const field = fields.find((one) => one.name === name);
  if (!field) throw new InputError(`There is no column "${name}".`);
  return field;
}

export function checkRoom({ fields }: Fields): void {
  if (fields.length >= MOST_COLUMNS) throw new InputError(`A watch takes at most ${MOST_COLUMNS} columns.`);
}

/** With a column that was taken to tick by itself reported as any other. */
export const withReported = <Wrapper extends { fields: WrapperField[] }>(
  wrapper: Wrapper,
  column: string,
): Wrapper => ({
  ...wrapper,
  fields: wrapper.fields.map((field) => (field.name === column ? { ...field, quiet: undefined } : field)),
});

export const columnsShown = (
  fields: (Field & Pick<WrapperField, "quiet">)[],
  key: string[],
  rows: Row[],
): PreviewColumn[] =>
  fields.map(({ name, type, quiet }) => ({
    name,
    type,
    ...(quiet && { quiet }),
    isKey: key.includes(name),
    filled: rows.filter((row) => row[name]).length,
    ...(rows.some((row) => isMoney(row[name]) && !row[name].currency) && { lacksCurrency: true }),
  }));

/** A key that was chosen follows its columns. Once none of them is left, it is inferred again. */
export function keyAfter(key: string[] | undefined, action: Action, { fields }: Fields): string[] | undefined {
  const kept = (action.do === "key" ? action.columns : key)
    ?.map((name) => (action.do === "rename" && name === action.column ? action.to : name))
    .filter((name) => fields.some((field) => field.name === name));
  return kept?.length ? kept : undefined;
}

export const exampleOf = (row: Row, names: string[]): Example =>
  Object.fromEntries(names.map((name) => [name, textOf(row[name])]));

/** A row by the values that name it, so that it stays out when its price moves. All of them, if those name others too. */
export function namingOf(row: Row, rows: Row[], { fields }: Fields): Example {
  const key = exampleOf(row, inferKey(rows, fields));
  const isAlone = Object.values(key).some(Boolean) && rows.filter((one) => agreesWith(one, key, fields)).length === 1;
  return isAlone
    ? key
    : exampleOf(
        row,
        fields.map(({ name }) => name),
      );
}

/** The first of some names that is free, or else the first with a number. */
export function freeName(wanted: string[], taken: string[]): string {
  const isFree = (name: string): boolean => !!name && !name.startsWith("_") && !(name in {}) && !taken.includes(name);
  let name = wanted.find(isFree);
  for (let count = 2; !name; count++) name = [`${wanted[0]?.replace(/^_+/, "") || "value"}_${count}`].find(isFree);
  return name;
}

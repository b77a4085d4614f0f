import { InputError } from "../../errors.ts";
import type { StoredWrapper } from "../../model/reader.ts";
import type { Example } from "../../values/value.ts";

export interface WithPatterns extends StoredWrapper {
  patterns: { values: Record<string, unknown> }[];
  notRows: Example[];
}

/** With columns renamed and dropped. */
export function reshaped<Wrapper extends WithPatterns>(
  wrapper: Wrapper,
  rename: Record<string, string>,
  drop: string[],
): Wrapper {
  const names = wrapper.fields.map(({ name }) => name);
  const unknown = [...Object.keys(rename), ...drop].find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(`There is no column "${unknown}". The columns are ${names.join(", ")}.`);
  const nameOf = (name: string): string => (Object.hasOwn(rename, name) ? (rename[name] as string) : name);
  const fields = wrapper.fields
    .filter(({ name }) => !drop.includes(name))
    .map((field) => ({ ...field, name: nameOf(field.name) }));
  const unfit = fields.find(
    ({ name }, index) =>
      !name || name.startsWith("_") || name in {} || fields.findIndex((other) => other.name === name) < index,
  );
  if (unfit)
    throw new InputError(
      `A column cannot be named "${unfit.name}": the name is empty, reserved or taken. Choose another.`,
    );
  if (!fields.length) throw new InputError("Every column is dropped. Keep at least one.");
  const mapped = <Entry>(byName: Record<string, Entry>): Record<string, Entry> =>
    Object.fromEntries(
      Object.entries(byName).flatMap(([name, entry]) => (drop.includes(name) ? [] : [[nameOf(name), entry]])),
    );
  const patterns = wrapper.patterns.map((pattern) => ({ ...pattern, values: mapped(pattern.values) }));
  // With fewer values, a record that was struck out would take other rows with it.
  const notRows = wrapper.notRows.filter((not) => !drop.some((name) => name in not)).map(mapped);
  return { ...wrapper, fields, patterns, examples: wrapper.examples.map(mapped), notRows };
}

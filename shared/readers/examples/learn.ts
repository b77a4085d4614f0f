import { InputError } from "../../errors.ts";
import type { Page } from "../../html/page.ts";
import { inferType } from "../../values/infer.ts";
import type { Example, FieldType } from "../../values/value.ts";
import { type LearnOptions, learnWrapper } from "./generalise/learn.ts";
import { locate } from "./locate/locate.ts";
import { withUnmatchedRecords } from "./repair/unmatched-records.ts";
import { suggestWrapper } from "./suggest/suggest.ts";

import { isDetail, type Wrapper } from "./wrapper/wrapper.ts";

/** What a user says of the rows that they want. With no examples, the page's main list is taken. */
export interface Teaching extends LearnOptions {
  examples?: Example[] | undefined;
  /** New names for columns, by their old ones. */
  rename?: Record<string, string> | undefined;
  drop?: string[] | undefined;
}

export const saysNothing = ({ examples = [], kind, drop = [], rename, types }: Teaching): boolean =>
  !examples.length && !kind && !drop.length && !Object.keys({ ...rename, ...types }).length;

export function wrapperFrom(pages: Page[], teaching: Teaching): Wrapper {
  const { examples = [], rename = {}, drop = [], types = {} } = teaching;
  if (!pages.length) throw new InputError("Give at least one page to learn from.");
  if (examples.length)
    return reshaped(pages.reduce(withUnmatchedRecords, learnWrapper(pages, examples, teaching)), rename, drop);
  const suggested = reshaped(suggestWrapper(pages, teaching.kind), rename, drop);
  return Object.keys(types).length
    ? learnWrapper(pages.slice(0, 1), suggested.examples, {
        types: { ...typesOf(suggested), ...types },
        kind: isDetail(suggested) ? "detail" : "listing",
      })
    : suggested;
}

export const typesOf = ({ fields }: Wrapper): Record<string, FieldType> =>
  Object.fromEntries(fields.map(({ name, type }) => [name, type]));

/** Whether every example has all its values on one of the pages. */
export function coversExamples(pages: Page[], { examples = [] }: Teaching): boolean {
  const isOn = (page: Page, example: Example): boolean =>
    Object.entries(example).every(
      ([name, value]) => !value || locate(page, value, inferType(name, [value])).length > 0,
    );
  return examples.every((example) => pages.some((page) => isOn(page, example)));
}

export function reshaped(wrapper: Wrapper, rename: Record<string, string>, drop: string[]): Wrapper {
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

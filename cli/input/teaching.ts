import { type Example, FIELD_TYPES, type FieldType, type Teaching } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { parseInlineExamples } from "../../shared/app/examples.ts";
import { readInput } from "./files.ts";
import type { ExampleOptions, TeachingOptions } from "./options.ts";

export async function examplesFrom({ example = [], examples }: ExampleOptions): Promise<Example[]> {
  const inline = example.length ? parseInlineExamples(example) : [];
  if (examples === undefined) return inline;
  const { readExamples } = await import("../../shared/app/files.ts");
  return [...(await readExamples(await readInput(examples), examples)), ...inline];
}

export async function teachingFrom(options: TeachingOptions): Promise<Teaching> {
  const types = pairs(options.type, "--type price=money");
  const unknown = Object.values(types).find((type) => !FIELD_TYPES.includes(type as FieldType));
  if (unknown !== undefined)
    throw new InputError(`"${unknown}" is not a type. The types are ${FIELD_TYPES.join(", ")}.`);
  return {
    examples: await examplesFrom(options),
    types: types as Record<string, FieldType>,
    rename: renamesIn(options),
    drop: options.drop,
    kind: options.kind,
    select: options.select,
    exclude: options.exclude,
  };
}

export const renamesIn = ({ rename }: { rename?: string[] }): Record<string, string> =>
  pairs(rename, "--rename text=colour");

function pairs(items: string[] | undefined, example: string): Record<string, string> {
  const entries = (items ?? []).map((item) => {
    const [, name, value] = /^(.+?)\s*=\s*(.+)$/.exec(item) ?? [];
    if (!name || !value) throw new InputError(`"${item}" needs the form of ${example}.`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

import type { InputError } from "../errors.ts";
import type { Example } from "../values/value.ts";
import { quotedCell } from "./source.ts";

const MAX_ROWS = 1000;
const MAX_COLUMNS = 50;
const MAX_NAME_LENGTH = 80;

/** Makes an error that says where the fault is. */
export type Refuse = (message: string) => InputError;

/** An example as it was given: only the fields that it names, in its own order. */
export type GivenExample = Map<string, string>;

/** Names such as `_page` are what wrapwatch adds to its output, so output can serve as examples. */
export function isMetadata(name: string): boolean {
  return name.startsWith("_") && !(name in Object.prototype);
}

function faultOfName(name: string): string | undefined {
  if (name === "") return "is empty";
  if (name in Object.prototype) return "is reserved";
  // An object would also move such a key ahead of the others.
  if (/^\d+$/.test(name)) return "is only a number";
  return name.length > MAX_NAME_LENGTH ? `is over ${MAX_NAME_LENGTH} characters` : undefined;
}

export function checkNames(names: string[], refuse: Refuse): void {
  if (names.length > MAX_COLUMNS) {
    throw refuse(`there are ${names.length} columns, and the limit is ${MAX_COLUMNS}. Keep those you want to watch.`);
  }
  const seen = new Set<string>();
  for (const name of names) {
    const fault = faultOfName(name);
    if (fault) throw refuse(`the column name ${quotedCell(name)} ${fault}. Give the column another name.`);
    if (seen.has(name.toLowerCase()))
      throw refuse(`two columns are named ${quotedCell(name)}. Give each its own name.`);
    seen.add(name.toLowerCase());
  }
}

/** Gives all examples the same keys, in order of first appearance, and drops those without a value. */
export function completeExamples(given: GivenExample[], refuse: Refuse): Example[] {
  const names = [...new Set(given.flatMap((example) => [...example.keys()]))];
  checkNames(names, refuse);
  const filled = given.filter((example) => [...example.values()].some((value) => value !== ""));
  if (filled.length === 0)
    throw refuse("there are no example rows. Add a few rows with values as the page shows them.");
  if (filled.length > MAX_ROWS) {
    throw refuse(`there are ${filled.length} example rows, and the limit is ${MAX_ROWS}. Three are usually enough.`);
  }
  return filled.map((example) => Object.fromEntries(names.map((name) => [name, example.get(name) ?? ""])));
}

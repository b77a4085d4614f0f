import { dirname } from "node:path";
import { counted, foldedName } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { refusalAt } from "../../shared/app/examples.ts";
import { EntryReader, type FiledWatch } from "./entry.ts";
import { FILE_FORMAT, unknownKey } from "./keys.ts";
import { type Mistake, readYaml, type Tree } from "./yaml.ts";

const TOP_KEYS = ["format", "watches"];
const SHAPE = 'A watch file has "format: 1" and a list under "watches:". "wrapwatch list --format yaml" writes one.';
const MOST_TOLD = 50;

/** Reads a watch file and the files that it names. Throws one error that lists every mistake. */
export async function readWatchFile(bytes: Uint8Array, file: string): Promise<FiledWatch[]> {
  const { tree, mistakes } = readYaml(bytes);
  if (!tree && !mistakes.length) mistakes.push({ message: `The file is empty. ${SHAPE}` });
  const watches: FiledWatch[] = [];
  const items = tree ? itemsOf(tree, mistakes) : [];
  for (const { line, value } of items) {
    if (!(value instanceof Map)) mistakes.push({ line, message: 'A watch has keys, such as "name:" and "url:".' });
    const watch = value instanceof Map && (await new EntryReader(value, line, dirname(file), mistakes).read());
    if (watch) watches.push(watch);
  }
  mistakes.push(...repeatedNames(items));
  if (mistakes.length) throw mistakesIn(file, mistakes);
  return watches;
}

function itemsOf({ line, value: top }: Tree, mistakes: Mistake[]): Tree[] {
  const keys = top instanceof Map ? top : new Map<string, Tree>();
  const [format, watches] = [keys.get("format"), keys.get("watches")];
  if (format && format.value !== String(FILE_FORMAT)) {
    const message = `This wrapwatch reads "format: ${FILE_FORMAT}". Upgrade it if the file is from a newer one.`;
    mistakes.push({ line: format.line, message });
    return [];
  }
  for (const [key, tree] of keys)
    if (!TOP_KEYS.includes(key) && !key.startsWith("x-"))
      mistakes.push({ line: tree.line, message: `${unknownKey(key, TOP_KEYS)} Keys for anchors start with "x-".` });
  if (Array.isArray(watches?.value)) return watches.value;
  mistakes.push({
    line: watches?.line ?? line,
    message: watches ? '"watches" takes a list, each item starting "- name:".' : SHAPE,
  });
  return [];
}

function repeatedNames(items: Tree[]): Mistake[] {
  const lines = new Map<string, number>();
  return items.flatMap(({ line, value }) => {
    const name = value instanceof Map ? value.get("name")?.value : undefined;
    if (typeof name !== "string" || !name || /\p{Cs}/u.test(name)) return [];
    const id = foldedName(name.trim());
    const first = lines.get(id);
    lines.set(id, first ?? line);
    return first ? [{ line, message: `The watch on line ${first} has the same name. Give each its own.` }] : [];
  });
}

export const located = (file: string, { line, message }: Mistake): string => refusalAt(file, line, message).message;

export function mistakesIn(file: string, mistakes: Mistake[]): InputError {
  // A mistake under an anchor is met once for each alias.
  const told = [
    ...new Set(mistakes.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)).map((one) => located(file, one))),
  ];
  const rest = told.length > MOST_TOLD ? `, of which these are the first ${MOST_TOLD}` : "";
  return new InputError(
    [...told.slice(0, MOST_TOLD), `${counted(told.length, "mistake")}${rest}. Nothing was changed.`].join("\n"),
  );
}

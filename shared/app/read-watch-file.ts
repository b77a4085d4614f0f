import { reason, reasonText, type Wording } from "../reasons.ts";
import { foldedName } from "../text.ts";
import { FILE_FORMAT } from "../watch-file/keys.ts";
import { type Mistake, MistakesError } from "../watch-file/mistakes.ts";
import { type Reading, unknownKey } from "../watch-file/section.ts";
import { inFileTerms, type WatchFileSource } from "../watch-file/source.ts";
import { readYaml, type Tree } from "../watch-file/yaml.ts";
import { type FiledChannel, readFiledChannel } from "./filed-channels.ts";
import { type FiledWatch, readFiledWatch } from "./filed-watch.ts";

export { located, type Mistake, MistakesError } from "../watch-file/mistakes.ts";
export { filesIn, type WatchFileSource } from "../watch-file/source.ts";

/** What a file asks for. A kind that it has no key for is undefined, and is none of its business. */
export interface WatchFile {
  name: string;
  wording: Wording;
  channels?: FiledChannel[] | undefined;
  watches?: FiledWatch[] | undefined;
}

const KINDS = ["channels", "watches"];
const TOP_KEYS = ["format", ...KINDS];
const SHAPE = reason("", 'A watch file has "format: 1" and a list under "watches:".', { do: "write-watch-file" });

/** Reads a watch file and the files that it names. Throws one error that lists every mistake. */
export async function readWatchFile(source: WatchFileSource): Promise<WatchFile> {
  const { name, bytes } = source;
  const wording = inFileTerms(source.wording);
  const { tree, mistakes } = readYaml(bytes);
  const reading = { source: { ...source, wording }, mistakes };
  if (!tree && !mistakes.length) mistakes.push({ message: `The file is empty. ${reasonText(wording, SHAPE)}` });
  const top = tree ? topOf(reading, tree) : new Map<string, Tree>();
  const channels = await listOf(reading, top, "channels", "channel", readFiledChannel);
  const watches = await listOf(reading, top, "watches", "watch", readFiledWatch);
  if (mistakes.length) throw new MistakesError(name, mistakes);
  return { name, wording, channels, watches };
}

function topOf({ source, mistakes }: Reading, { line, value }: Tree): Map<string, Tree> {
  const top = value instanceof Map ? value : new Map<string, Tree>();
  const format = top.get("format");
  if (format && format.value !== String(FILE_FORMAT)) {
    const message = `This wrapwatch reads "format: ${FILE_FORMAT}". Upgrade it if the file is from a newer one.`;
    mistakes.push({ line: format.line, message });
    return new Map();
  }
  for (const [key, tree] of top)
    if (!TOP_KEYS.includes(key) && !key.startsWith("x-"))
      mistakes.push({ line: tree.line, message: `${unknownKey(key, TOP_KEYS)} Keys for anchors start with "x-".` });
  if (!KINDS.some((key) => top.has(key))) mistakes.push({ line, message: reasonText(source.wording, SHAPE) });
  return top;
}

async function listOf<Item>(
  reading: Reading,
  top: Map<string, Tree>,
  key: string,
  noun: string,
  read: (reading: Reading, tree: Tree) => Promise<Item | undefined>,
): Promise<Item[] | undefined> {
  const { mistakes } = reading;
  const { line, value: trees } = top.get(key) ?? {};
  if (trees === undefined) return undefined;
  if (!Array.isArray(trees)) {
    mistakes.push({ line, message: `"${key}" takes a list, each item starting "- name:".` });
    return undefined;
  }
  const items: Item[] = [];
  for (const tree of trees) {
    const hasKeys = tree.value instanceof Map;
    if (!hasKeys) mistakes.push({ line: tree.line, message: `Each ${noun} has keys, such as "name:".` });
    const item = hasKeys && (await read(reading, tree));
    if (item) items.push(item);
  }
  for (const mistake of repeatedNames(trees, noun)) mistakes.push(mistake);
  return items;
}

function repeatedNames(items: Tree[], noun: string): Mistake[] {
  const lines = new Map<string, number>();
  return items.flatMap(({ line, value }) => {
    const name = value instanceof Map ? value.get("name")?.value : undefined;
    if (typeof name !== "string" || !name || /\p{Cs}/u.test(name)) return [];
    const id = foldedName(name.trim());
    const first = lines.get(id);
    lines.set(id, first ?? line);
    return first ? [{ line, message: `The ${noun} on line ${first} has the same name. Give each its own.` }] : [];
  });
}

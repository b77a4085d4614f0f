import { reason, reasonText, type Wording } from "../reasons.ts";
import { foldedName } from "../text.ts";
import { FILE_FORMAT } from "../watch-file/keys.ts";
import { type Mistake, MistakesError } from "../watch-file/mistakes.ts";
import { type Reading, unknownKey } from "../watch-file/section.ts";
import { filesIn, inFileTerms, type WatchFileSource } from "../watch-file/source.ts";
import { plainOf, readYaml, type Tree } from "../watch-file/yaml.ts";
import { type FiledCatalog, pagesOfShops, readFiledCatalog } from "./filed-catalog.ts";
import { type FiledChannel, readFiledChannel } from "./filed-channels.ts";
import { type FiledExport, readFiledExport } from "./filed-exports.ts";
import { type FiledLinks, readFiledAnswer } from "./filed-links.ts";
import { type FiledWatch, readFiledWatch } from "./filed-watch.ts";

export { located } from "../watch-file/mistakes.ts";
export { filesIn, type WatchFileSource } from "../watch-file/source.ts";

/** What a file asks for. A kind that it has no key for is undefined, and is none of its business. */
export interface WatchFile {
  name: string;
  wording: Wording;
  channels?: FiledChannel[] | undefined;
  watches?: FiledWatch[] | undefined;
  /** False says that there is to be none. */
  catalog?: FiledCatalog | false | undefined;
  links?: FiledLinks | undefined;
  exports?: FiledExport[] | undefined;
}

const KINDS = ["channels", "watches", "catalog", "links", "exports"];
const TOP_KEYS = ["format", ...KINDS, "files"];
const SHAPE = reason("", 'A watch file has "format: 1" and a list under "watches:".', { do: "write-watch-file" });

/** Reads a watch file and the files that it names. Throws one error that lists every mistake. */
export async function readWatchFile(source: WatchFileSource): Promise<WatchFile> {
  const { name, bytes } = source;
  const wording = inFileTerms(source.wording);
  const { tree, mistakes } = readYaml(bytes);
  const reading = { source: { ...source, wording }, mistakes };
  if (!tree && !mistakes.length) mistakes.push({ message: `The file is empty. ${reasonText(wording, SHAPE)}` });
  const top = tree ? topOf(reading, tree) : new Map<string, Tree>();
  reading.source.read = filesIn(filesWithin(reading, top.get("files")), source.read);
  const channels = await listOf(reading, top, "channels", "channel", readFiledChannel);
  const catalog = await readFiledCatalog(reading, top.get("catalog"));
  const pagesOf = pagesOfShops(top.has("catalog"), catalog);
  const watches = await listOf(reading, top, "watches", "watch", (_, one) => readFiledWatch(reading, one, pagesOf));
  const answers = await listOf(reading, top, "links", "link", readFiledAnswer);
  const exports = await listOf(reading, top, "exports", "export", readFiledExport);
  if (mistakes.length) throw new MistakesError(name, mistakes);
  return {
    name,
    wording,
    channels,
    watches,
    catalog,
    links: answers && { answers, line: top.get("links")?.line },
    exports,
  };
}

/** The files that a watch file carries within itself. */
function filesWithin({ mistakes }: Reading, tree: Tree | undefined): Record<string, string> {
  const files = tree ? plainOf(tree) : {};
  const isText = (content: unknown): boolean => typeof content === "string";
  if (!tree || (tree.value instanceof Map && Object.values(files as object).every(isText)))
    return files as Record<string, string>;
  mistakes.push({ line: tree.line, message: '"files" takes the text of each file, by its path.' });
  return {};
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
  const first = key === "links" ? "same" : "name";
  const { line, value: trees } = top.get(key) ?? {};
  if (trees === undefined) return undefined;
  if (!Array.isArray(trees)) {
    mistakes.push({ line, message: `"${key}" takes a list, each item starting "- ${first}:".` });
    return undefined;
  }
  const items: Item[] = [];
  for (const tree of trees) {
    const hasKeys = tree.value instanceof Map;
    if (!hasKeys) mistakes.push({ line: tree.line, message: `Each ${noun} has keys, such as "${first}:".` });
    const item = hasKeys && (await read(reading, tree));
    if (item) items.push(item);
  }
  for (const own of ["name", "shop"]) for (const mistake of repeated(trees, noun, own)) mistakes.push(mistake);
  return items;
}

function repeated(items: Tree[], noun: string, key: string): Mistake[] {
  const lines = new Map<string, number>();
  return items.flatMap(({ line, value }) => {
    const name = value instanceof Map ? value.get(key)?.value : undefined;
    if (typeof name !== "string" || !name || /\p{Cs}/u.test(name)) return [];
    const id = foldedName(name.trim());
    const first = lines.get(id);
    lines.set(id, first ?? line);
    return first ? [{ line, message: `The ${noun} on line ${first} has the same ${key}. Give each its own.` }] : [];
  });
}

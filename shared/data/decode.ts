import { embeddedIn, streamOf } from "../html/data/embedded.ts";
import { jsonIn } from "../html/data/stream.ts";
import { markupOf, pageOf } from "../html/encode.ts";
import type { Page } from "../html/page.ts";
import { once } from "../lists.ts";
import { MAX_DATA_BYTES, type RawPage } from "../model/reader.ts";
import { formatOf } from "./format.ts";
import { decodeJson } from "./json.ts";
import { componentData, linkCaches, MAY_HAVE_CACHE } from "./links.ts";
import { decodeTable } from "./table.ts";
import { DataError } from "./tree.ts";
import { decodeXml } from "./xml.ts";

export const DATA_FORMATS = ["json", "xml", "table", "html"] as const;

/** A response as one tree. Of a page, that is the data which it carries for its scripts. */
export interface Data {
  format: (typeof DATA_FORMATS)[number];
  root: unknown;
  /** For a table: whether a line break follows its last row. */
  endsLine?: boolean;
}

/** Throws a `DataError`. The tree is kept for as long as `raw` is. */
export const dataOf: (raw: RawPage) => Data = once((raw): Data => {
  if (raw.bytes.length > MAX_DATA_BYTES)
    throw new DataError("page-limit", `The data is over ${MAX_DATA_BYTES / 1e6} MB, which is the limit of size.`);
  const format = formatOf(raw);
  if (format === "html") return { format, root: dataIn(pageOf(raw)) };
  const text = textIn(raw);
  if (format === "xml") return { format, root: decodeXml(text) };
  // A table that has few rows left may no longer look like one.
  if (format !== "json") return { format: "table", root: decodeTable(text), endsLine: /[\r\n]/.test(text.slice(-1)) };
  const root = decodeJson(text);
  if (MAY_HAVE_CACHE.test(text)) linkCaches(root);
  return { format, root };
});

/** Spreadsheets save Windows-1252 and do not say so. UTF-8 with a damaged character still has whole ones. */
function textIn(raw: RawPage): string {
  const text = markupOf(raw);
  const isLegacy = text.includes("\ufffd") && !/[\x80-\ufffc]/.test(text) && !Buffer.from(raw.bytes).includes("\ufffd");
  return isLegacy ? markupOf({ ...raw, charset: "windows-1252" }) : text;
}

/** By where it stands: a script's id, an attribute's name, or the kind of script. */
function dataIn(page: Page): Record<string, unknown[]> {
  const root: Record<string, unknown[]> = Object.create(null);
  const add = (place: string, value: unknown): void => {
    root[place] ??= [];
    root[place].push(value);
  };
  for (const { name, value, node } of embeddedIn(page, "data"))
    if (node !== page.root) add(/\d/.test(name) || !name ? "script" : name, value);
  for (const value of page.linkedData.flatMap(jsonIn)) add("ld+json", value);
  for (const value of componentData(streamOf(page))) add("components", value);
  if (MAY_HAVE_CACHE.test(page.html)) linkCaches(root);
  return root;
}

import { startOf } from "../html/encode.ts";
import { once } from "../lists.ts";
import type { RawPage } from "../model/reader.ts";
import { startsAsJson } from "./json.ts";
import { isTable } from "./table.ts";

/** A `table` is CSV with any separator, and `text` is what is none of the others. */
export type Format = "html" | "json" | "xml" | "table" | "text";

const SAMPLE_BYTES = 65_536;
const DOCUMENT = /<(?:!doctype html|html|head|body)[\s>]/i;
const HTML_TAG = /<(?:html|head|body|div|span|p|a|ul|ol|li|dl|table|tr|h[1-6]|br|img|script|form|main|pre|b)[\s/>]/i;
const FIRST_ELEMENT = /<([a-z_][\w:.-]*)([^<>]*)/i;

/** What a response holds, by its content: servers and file names call data anything. */
export const formatOf: (raw: RawPage) => Format = once((raw) => {
  if (/^\s*<(?:!doctype html|html)[\s>]/i.test(startOf(raw, 200))) return "html";
  const start = startOf(raw, SAMPLE_BYTES).trimStart();
  if (startsAsJson(start)) return "json";
  if (start.startsWith("<")) return isXml(start) ? "xml" : "html";
  if (!start || DOCUMENT.test(start.slice(0, 2000))) return "html";
  if (isTable(start, raw.bytes.length > SAMPLE_BYTES)) return "table";
  return HTML_TAG.test(start) ? "html" : "text";
});

function isXml(given: string): boolean {
  const start = given.replace(/<!--.*?(?:-->|$)/gs, "");
  if (DOCUMENT.test(start.slice(0, 1000).split("<![CDATA[")[0] as string)) return false;
  const [element = "", name = "", attributes = ""] = FIRST_ELEMENT.exec(start) ?? [];
  if (!name) return start.startsWith("<?xml");
  if (/^html$/i.test(name)) return false;
  if (start.startsWith("<?xml") || /^(?:rss|feed)$/.test(name)) return true;
  return !HTML_TAG.test(`${element}>`) && (attributes.includes("xmlns:") || !HTML_TAG.test(withoutCdata(start)));
}

const withoutCdata = (text: string): string => text.replace(/<!\[CDATA\[.*?(?:\]\]>|$)/gs, "");

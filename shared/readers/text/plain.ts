import { formatOf } from "../../data/format.ts";
import { startOf } from "../../html/encode.ts";
import type { RawPage } from "../../model/reader.ts";

const SAMPLE_BYTES = 16_384;
const WHOLE_PAGE = /^\s*(?:<!--.*?-->\s*|<\?xml[^>]*>\s*)?<(?:!doctype|html|head|body)\b/is;
const TEXT_FILE = /\.(?:md|markdown|txt|rst)(?:$|[?#])/i;
const MARKDOWN_HEADING = /^#{1,4} \S/m;

/** Markdown may have tags in it, and is plain text all the same. */
export function isPlainText(raw: RawPage): boolean {
  if (formatOf(raw) !== "html") return formatOf(raw) === "text";
  const start = startOf(raw, SAMPLE_BYTES);
  return !WHOLE_PAGE.test(start) && (MARKDOWN_HEADING.test(start) || (!!start.trim() && TEXT_FILE.test(raw.url ?? "")));
}

const ITEM = /^(?:[-*+•#>|=]|\d|\(?\p{L}\))/u;
/** Text is wrapped at a width between these. */
const WRAPPED = { least: 50, most: 100 };

/** Whether a line only goes on with the one before, where an editor wrapped it. */
function runsOn(before: string, line: string): boolean {
  const [word = ""] = line.split(" ", 1);
  if (before.length > WRAPPED.most || before.length + word.length < WRAPPED.least || ITEM.test(line)) return false;
  return /^\p{Ll}+[.,;]?$/u.test(word)
    ? !line.includes(": ") || /[\p{L},]$/u.test(before)
    : /(?: \p{Ll}+|,)$/u.test(before) && !word.endsWith(":");
}

/** The lines of a plain text, those of a wrapped paragraph as one. */
export function plainBlocks(text: string): string[] {
  const blocks: string[] = [];
  let before = "";
  for (const written of text.split(/\r\n?|\n/)) {
    const line = written.replace(/[\s\p{Cc}]+/gu, " ").trim();
    if (line && runsOn(before, line)) blocks[blocks.length - 1] += ` ${line}`;
    else if (line) blocks.push(line);
    before = line;
  }
  return blocks;
}

const JSON_PART = /"(?:[^"\\]|\\.)*"\s*:?\s*|[,[\]{}]/g;

/** Data may come on one line. Each value gets its own, so that ignoring one does not ignore them all. */
export function ownLines(text: string, format: string): string[] {
  const broken = (part: string): string =>
    part[0] === '"' ? part.replace(/\s*:\s*$/, ": ") : /[\]}]/.test(part) ? `\n${part}` : `${part}\n`;
  const laidOut =
    format === "json"
      ? text.replace(JSON_PART, broken)
      : format === "xml"
        ? text.replace(/>\s*<(?!!|\/)/g, ">\n<")
        : text;
  return laidOut.split("\n").flatMap(plainBlocks);
}

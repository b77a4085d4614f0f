import { createHash } from "node:crypto";
import { encode } from "./encode.ts";
import { ATTRIBUTE_STEP, lineage, type Markup, type Page } from "./page.ts";
import { SIGNS } from "./scripts.ts";

// A reader is pure, so it makes the same of any page that differs only in what it never read. A print is a hash of the
// markup without such parts, with the way to find them again in another fetch that has not been parsed.

export interface Print {
  /** For each part that is left out, the length of the markup before it and a letter for its kind: `120d45j`. */
  gaps: string;
  /** A bit for each sign that scripts were searched for, which one that is left out must not show. */
  signs: number;
  hash: string;
}

/** In double or single quotes, a comment, or a script. */
type Kind = "d" | "s" | "c" | "j";

interface Part {
  kind: Kind;
  start: number;
  end: number;
}

/** A print is stored with each target. */
const MOST_GAPS = 40;
/** The tokenizer also takes two control characters for `<` and `/`. */
const SCRIPT_END = new RegExp(`[<${"\x1c"}][/${"\x0f"}]script`, "gi");
const QUOTES: Record<string, Kind> = { '"': "d", "'": "s" };

/** Where a part that begins at `start` ends, or earlier. Below `start` if it does not. */
function endOf(kind: Kind, html: string, start: number): number {
  if (kind === "c") return html.indexOf(">", start) - "--".length;
  if (kind !== "j") return html.indexOf(kind === "d" ? '"' : "'", start);
  SCRIPT_END.lastIndex = start;
  return SCRIPT_END.exec(html)?.index ?? -1;
}

/** The attribute values, comments and scripts that nothing has read, in no order. */
function unreadParts({ source, scripts }: Page): Part[] {
  const { html, attributeOffsets: offsets, commentOffsets } = source;
  const parts: Part[] = [];
  for (let at = 0; at < offsets.length; at += ATTRIBUTE_STEP) {
    const [start, end] = [offsets[at + 2] as number, offsets[at + 3] as number];
    const kind = end > start && !offsets[at + 4] ? QUOTES[html.charAt(start - 1)] : undefined;
    if (kind) parts.push({ kind, start, end });
  }
  for (let at = 0; at < commentOffsets.length; at += 2)
    parts.push({ kind: "c", start: commentOffsets[at] as number, end: commentOffsets[at + 1] as number });
  // In a drawing, a script is parsed as markup.
  for (const { isRead, node, start, end } of scripts)
    if (!isRead && !lineage(node).some(({ tag }) => tag === "svg")) parts.push({ kind: "j", start, end });
  return parts;
}

/**
 * The print of a page that has been read. It leaves out what was not read and is not in the `earlier` fetch either.
 * Undefined if it would leave out nothing, or too much.
 */
export function printOf(page: Page, earlier: string): Print | undefined {
  const { html, isReadWhole } = page.source;
  if (isReadWhole) return undefined;
  const lasting = new Set(unreadParts(encode(earlier)).map(({ start, end }) => earlier.slice(start, end)));
  const parts = unreadParts(page)
    .filter(({ kind, start, end }) => !lasting.has(html.slice(start, end)) && endOf(kind, html, start) === end)
    .sort((a, b) => a.start - b.start);
  if (!parts.length || parts.length > MOST_GAPS) return undefined;
  const gaps = parts.map(({ kind, start }, at) => `${start - (parts[at - 1]?.end ?? 0)}${kind}`).join("");
  const way = { gaps, signs: bitsOf(page.source.signs) };
  const hash = hashWithout(way, html);
  return hash ? { ...way, hash } : undefined;
}

const bitsOf = (signs: Markup["signs"]): number =>
  Object.keys(SIGNS).reduce((bits, sign, at) => (signs.has(sign as keyof typeof SIGNS) ? bits | (1 << at) : bits), 0);

/** The hash that a page has by the gaps of a print. Undefined if they do not fit it. */
export function hashWithout({ gaps, signs }: Omit<Print, "hash">, html: string): string | undefined {
  const hash = createHash("sha256");
  const sought = Object.values(SIGNS).filter((_, at) => signs & (1 << at));
  let from = 0;
  for (const [, length, kind] of gaps.matchAll(/(\d+)(\D)/g)) {
    const start = from + Number(length);
    const end = endOf(kind as Kind, html, start);
    // An empty script is none to a reader.
    if (end < start || (kind === "j" && (end === start || sought.some((sign) => sign.test(html.slice(start, end))))))
      return undefined;
    hash.update(html.slice(from, start));
    from = end;
  }
  return hash.update(html.slice(from)).digest("base64url");
}

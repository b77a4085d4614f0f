import { marksOf, wordsOf } from "../page/marks.ts";
import { type PageNode, TEXT } from "../page/node.ts";
import type { Span } from "../page/page.ts";
import { foldText } from "../values/text.ts";
import type { Spot } from "./spots.ts";

const BADGE_WORDS = new Set(
  "badge label tag flag pill chip new ribbon sticker hidden only reference footnote".split(" "),
);
const LONGEST_BADGE = 24;

function isAdornment(node: PageNode, text: string): boolean {
  if (node.start === node.end) return true;
  if (node.tag === TEXT || node.end - node.start > LONGEST_BADGE) return false;
  if (node.tag === "sup") return /^(\[.*\]|[*†‡]+)$/.test(text.slice(node.start, node.end));
  return marksOf(node).some((mark) => wordsOf(mark).some((word) => BADGE_WORDS.has(word)));
}

/** An element's text without a badge or a footnote's mark at either end. */
export function withoutAdornments(node: PageNode, text: string): Span {
  if (node.children.length < 2) return node;
  const isText = (child: PageNode): boolean => !isAdornment(child, text);
  return { start: (node.children.find(isText) ?? node).start, end: (node.children.findLast(isText) ?? node).end };
}

/** The whole of a title that the page shows shortened, where an attribute on it has that. */
export function unshortened(text: string, spot: Spot): string {
  const stump = text.endsWith("…") ? text.slice(0, -1) : text.endsWith("...") ? text.slice(0, -3) : "";
  for (let at: Spot | null = spot; at && stump; at = at.skeleton.joined || at === spot ? at.parent : null) {
    const full = (at.node.attribute("title") ?? at.node.attribute("aria-label"))?.replace(/\s+/g, " ").trim();
    if (full && foldText(full).startsWith(foldText(stump))) return full;
  }
  return text;
}

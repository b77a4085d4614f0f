// Which of the words between amounts go with which amount.

import { hintsOf } from "../html/head.ts";
import { commonAncestor, type Page, type PageNode, textIndexAt } from "../html/page.ts";
import type { Span } from "../text.ts";
import type { Meaning } from "../values/words/languages/table.ts";
import { hasMeaning, isUnknown, phrasesIn } from "../values/words/lexicon.ts";
import { lookAt, type PageAmount } from "./amount.ts";

/** The words that go with an amount. A bar parts those of different elements. */
export interface Caption {
  before: string;
  after: string;
}

/** These follow their amount, where the markup does not show whose they are. */
const TRAILING: Meaning[] = ["withTax", "withoutTax", "per", "each", "perDay", "perWeek", "perMonth", "perYear"];

const REACH = 70;
/** An element with no more text than this besides an amount is that amount's own. */
const OWN_BOX = 48;
const LONGEST_LABEL = 5;

interface Piece extends Span {
  node: PageNode;
  text: string;
}

/** The captions of amounts that follow each other, from the words `within` a span but for those that are `taken`. */
export function captionsOf(page: Page, amounts: PageAmount[], within: Span, taken: Span[] = []): Caption[] {
  const captions = amounts.map(() => ({ before: "", after: "" }));
  for (let at = 0; at <= amounts.length; at++) {
    const [left, right] = [amounts[at - 1], amounts[at]];
    const gap = { start: left?.end ?? within.start, end: right?.start ?? within.end };
    for (const piece of piecesIn(page, gap, left, right)) {
      const isCutOff = (from: number, to: number): boolean => taken.some(({ start, end }) => start < to && from < end);
      const [toLeft, toRight] = shared(
        page,
        piece,
        left && !isCutOff(left.end, piece.end) ? left : undefined,
        right && !isCutOff(piece.start, right.start) ? right : undefined,
      );
      const [ofLeft, ofRight] = [captions[at - 1], captions[at]];
      if (ofLeft && toLeft) ofLeft.after += (ofLeft.after && "|") + toLeft;
      if (ofRight && toRight) ofRight.before += (ofRight.before && "|") + toRight;
    }
  }
  return captions;
}

function piecesIn(page: Page, gap: Span, left: Span | undefined, right: Span | undefined): Piece[] {
  const near = [
    left && { start: gap.start, end: Math.min(gap.end, gap.start + REACH) },
    right && { start: Math.max(gap.start, gap.end - REACH), end: gap.end },
  ].filter((span) => !!span);
  const spans = near.length > 1 && gap.end - gap.start <= 2 * REACH ? [gap] : near;
  return spans.flatMap((span) => {
    const pieces: Piece[] = [];
    for (let at = textIndexAt(page, span.start); (page.texts[at]?.start ?? Infinity) < span.end; at++) {
      const node = page.texts[at] as PageNode;
      const [start, end] = [Math.max(node.start, span.start), Math.min(node.end, span.end)];
      const text = page.text.slice(start, end).trim();
      if (text) pieces.push({ start, end, node, text });
    }
    return pieces;
  });
}

/** How firmly a piece goes with an amount: by the depth of the element that they share, then by their line. 0 is not at all. */
function bondOf(page: Page, piece: Piece, amount: PageAmount | undefined): number {
  if (!amount || (lookAt(page, piece.node).isHidden && !lookAt(page, amount.node).isHidden)) return 0;
  const isBefore = piece.start < amount.start;
  const between = isBefore ? page.text.slice(piece.end, amount.start) : page.text.slice(amount.end, piece.start);
  if (between.length > REACH) return 0;
  const box = piece.node === amount.node ? amount.node : commonAncestor([piece.node, amount.node]);
  if (!between.includes("\n")) return 2 * box.depth + 1;
  if (
    box.end - box.start - (amount.end - amount.start) <= OWN_BOX &&
    box.depth >= amount.node.depth - 4 &&
    isLabelled(page, piece, between, isBefore, true)
  )
    return 2 * box.depth;
  return isLabelled(page, piece, between, isBefore, false) ? 2 * box.depth : 0;
}

/** Whether words on another line may be an amount's label. Outside its own box they must be known, or end in a colon. */
function isLabelled(page: Page, { text, node }: Piece, between: string, isBefore: boolean, isInBox: boolean): boolean {
  if (/\n.*\n/s.test(between) || /^(h\d|a|button)$/.test(node.parent?.tag ?? "")) return false;
  if (isInBox) return true;
  if (!isBefore && text.startsWith("/")) return true;
  const phrases = phrasesIn(text, hintsOf(page).language);
  if (phrases.length > LONGEST_LABEL || text.length < node.end - node.start - 1) return false;
  if (!isBefore) return hasMeaning(phrases.slice(0, 1), ...TRAILING);
  // A label that is followed by other words is theirs.
  return /[:：]$/.test(text) ? !/\p{L}{3}.*\n/u.test(between) : !phrases.some(isUnknown);
}

/** The part of a piece that goes to the left, and the part that goes to the right. */
function shared(
  page: Page,
  piece: Piece,
  left: PageAmount | undefined,
  right: PageAmount | undefined,
): [string, string] {
  const [toLeft, toRight] = [bondOf(page, piece, left), bondOf(page, piece, right)];
  const { text } = piece;
  if (toLeft !== toRight) return toLeft > toRight && !(toRight && /[:：]$/.test(text)) ? [text, ""] : ["", text];
  if (!toLeft) return ["", ""];
  // `£10 ex VAT (£12)`, `£12 (ex VAT £10)`, `£42 for members, £50 otherwise`
  const [, first = "", rest = ""] = /^(.*)(?:[(,;|·•]| [-–—/] |\. (?=\p{Lu}))(.*)$/su.exec(text) ?? [];
  if (first || rest) return [first.trim(), rest.trim()];
  const phrases = phrasesIn(text, hintsOf(page).language);
  const trails = text.startsWith("/") || hasMeaning(phrases.slice(0, 1), ...TRAILING);
  if (!trails || /[:：]$/.test(text)) return ["", text];
  // `£5 each was £8`
  const last = phrases.at(-1);
  const leads = last && phrases.length > 1 && hasMeaning([last], "former", "current", "regular", "saving", "member");
  return [text, leads ? last.words.join(" ") : ""];
}

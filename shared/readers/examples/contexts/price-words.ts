import { textIndexAt } from "../../../html/page.ts";
import type { Span } from "../../../text.ts";
import type { PageRecord, Spot } from "./spots.ts";

const LONGEST_CAPTION = 16;

/** The words that share an amount's element. */
export function wordsWith({ node }: Spot, { page: { text } }: PageRecord, { start, end }: Span): string[] {
  if (node.start === start && node.end === end) return [];
  return (
    `${text.slice(Math.max(node.start, start - 24), start)} ${text.slice(end, Math.min(node.end, end + 24))}`
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? []
  );
}

/** Those words, and the words of a short caption just before its element. */
export function wordsAt(spot: Spot, record: PageRecord, span: Span): string[] {
  const { page, root } = record;
  const before = page.texts[textIndexAt(page, spot.node.start) - 1];
  const caption =
    before && before.start >= root.start && before.end - before.start <= LONGEST_CAPTION
      ? page.text.slice(before.start, before.end)
      : "";
  return [
    ...(/\d/.test(caption) ? [] : (caption.toLowerCase().match(/\p{L}{2,}/gu) ?? [])),
    ...wordsWith(spot, record, span),
  ];
}

import { lineage, type PageNode } from "../../html/page.ts";
import { groupedBy } from "../../lists.ts";
import type { RowsRead } from "../../model/reading.ts";
import { reason } from "../../reasons.ts";
import { pairBlocks } from "../../rows/prose/pair-blocks.ts";
import { quoted } from "../../text.ts";
import type { Block } from "./blocks.ts";

// The order of a text's blocks is no news. But one that goes from "Available" to "Sold" says something else.

/** The rank of each text that is a heading: 1 for the highest. */
export type Ranks = Map<string, number>;

/** A short line in bold ranks below every heading. */
const BOLD = { rank: 7, longest: 40 };

function rankOf({ text, runs }: Block): number | undefined {
  const around = lineage(runs[0] as PageNode).filter((node) => node.contains(runs.at(-1) as PageNode));
  const heading = around.find(({ tag }) => /^h[1-6]$/.test(tag));
  if (heading) return Number(heading.tag[1]);
  return text.length <= BOLD.longest && around.some(({ tag }) => /^(b|strong)$/.test(tag)) ? BOLD.rank : undefined;
}

export const ranksOf = (blocks: Block[]): Ranks =>
  new Map(blocks.flatMap((block) => [[block.text, rankOf(block)]].filter(([, rank]) => rank) as [string, number][]));

/** For each text, the nearest heading above it that outranks it. A table of contents names a heading first. */
function headingsOver(texts: string[], ranks: Ranks): Map<string, string | undefined> {
  const last = new Map(texts.map((text, at) => [text, at]));
  const over = new Map<string, string | undefined>();
  let open: string[] = [];
  for (const [at, text] of texts.entries()) {
    if (last.get(text) !== at) continue;
    const rank = ranks.get(text);
    if (rank) open = open.filter((heading) => (ranks.get(heading) as number) < rank);
    over.set(text, open.at(-1));
    if (rank) open.push(text);
  }
  return over;
}

/** The texts that stand under another heading of the same rank, while those headings stay in their order. */
function movesBetween(before: string[], after: string[], all: Ranks): Map<string, [string, string]> {
  const [olds, news] = [groupedBy(before, String), groupedBy(after, String)];
  const ranks = new Map([...all].filter(([text]) => olds.has(text) && news.has(text)));
  const [was, is] = [headingsOver(before, ranks), headingsOver(after, ranks)];
  const orderIn = (over: typeof was, rank: number): string =>
    [...over.keys()].filter((text) => ranks.get(text) === rank).join("\n");
  const steady = new Set([...new Set(ranks.values())].filter((rank) => orderIn(was, rank) === orderIn(is, rank)));
  const moves = new Map<string, [string, string]>();
  for (const [text, to] of is) {
    const from = was.get(text);
    if (!from || !to || from === to || olds.get(text)?.length !== 1 || news.get(text)?.length !== 1) continue;
    if (ranks.get(from) === ranks.get(to) && steady.has(ranks.get(to) as number)) moves.set(text, [from, to]);
  }
  return moves;
}

/** Has a block that went under another heading told as gone from its place, and as new where it stands. */
export function notesOnMoves(before: string[], after: string[], ranks: Ranks): Pick<RowsRead, "notes" | "remark"> {
  const moves = movesBetween(before, after, ranks);
  const [first] = moves;
  if (!first) return {};
  const [text, [from, to]] = first;
  const marked = (texts: string[], mark: string): string[] => texts.map((one) => (moves.has(one) ? mark : one));
  return {
    notes: pairBlocks(marked(before, "\ue000"), marked(after, "\ue001")).map((continues) => ({ continues })),
    remark: reason("moved-block", `${quoted(text)} now stands under ${quoted(to)}, not ${quoted(from)}.`),
  };
}

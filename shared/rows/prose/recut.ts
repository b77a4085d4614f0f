import { groupedBy } from "../../lists.ts";
import { comparableText } from "../../values/text.ts";
import { CELL_BORDER, piecesOf } from "./words.ts";

/** Blocks by their places, before and after. */
export interface Recut {
  olds: Set<number>;
  news: Set<number>;
}

/** The words of each block that may still be taken. */
type Open = (string[] | undefined)[];

const MOST_TRIED = 20;

const wordsOf = (text: string): string[] => piecesOf(text.replaceAll(CELL_BORDER, " ")).map(comparableText);

/** How many blocks from these two places on have the same words and end together. Undefined if they part before. */
function runFrom(olds: Open, news: Open, old: number, now: number): [number, number] | undefined {
  let [a, b, inA, inB] = [old, now, 0, 0];
  for (;;) {
    const [ours, theirs] = [olds[a], news[b]];
    if (!ours || !theirs || ours[inA++] !== theirs[inB++]) return undefined;
    if (inA >= ours.length) [a, inA] = [a + 1, 0];
    if (inB >= theirs.length) [b, inB] = [b + 1, 0];
    if (!inA && !inB) return [a - old, b - now];
  }
}

/** The unpaired blocks whose words are still there in their order, and were only split or joined. */
export function recutBlocks(before: string[], after: string[], pairing: number[]): Recut {
  const taken = new Set(pairing);
  const olds: Open = before.map((text, at) => (taken.has(at) ? undefined : wordsOf(text)));
  const news: Open = after.map((text, at) => (pairing[at] === -1 ? wordsOf(text) : undefined));
  const starts = groupedBy([...olds.keys()].filter((at) => olds[at]).reverse(), (at) => olds[at]?.[0] ?? "");
  const recut: Recut = { olds: new Set(), news: new Set() };
  const close = (open: Open, into: Set<number>, from: number, count: number): void => {
    for (let at = from; at < from + count; at++) into.add(at);
    open.fill(undefined, from, from + count);
  };
  for (const [now, words] of news.entries()) {
    const candidates = (words && starts.get(words[0] ?? "")) || [];
    while (candidates.length && !olds[candidates.at(-1) as number]) candidates.pop();
    for (const old of candidates.slice(-MOST_TRIED).reverse()) {
      const run = runFrom(olds, news, old, now);
      if (!run || run[0] + run[1] === 2) continue;
      close(olds, recut.olds, old, run[0]);
      close(news, recut.news, now, run[1]);
      break;
    }
  }
  return recut;
}

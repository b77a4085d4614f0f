import { diffArrays } from "diff";
import { comparableText } from "../../values/text.ts";
import { piecesOf } from "./words.ts";

export interface Excerpt {
  before: string;
  after: string;
}

/** Where some words gave way to others: from and to, in the old text and in the new. */
interface Stretch {
  old: [number, number];
  now: [number, number];
}

/** So few words between two changes do not part them. */
const WORDS_BETWEEN = 3;
const CHARACTERS_AROUND = 16;
/** Beyond this many changed words, all from the first to the last counts as written anew. */
const MOST_EDITS = 400;
const MOST_STRETCHES = 8;
const WORDS_SHOWN = 12;

/** From the first word that differs to the last. */
function wholeStretch(olds: string[], news: string[]): Stretch {
  const shorter = Math.min(olds.length, news.length);
  let [head, tail] = [0, 0];
  while (head < shorter && olds[head] === news[head]) head++;
  while (head + tail < shorter && olds.at(-1 - tail) === news.at(-1 - tail)) tail++;
  return { old: [head, olds.length - tail], now: [head, news.length - tail] };
}

function stretchesBetween(
  before: string[],
  after: string[],
  { between = WORDS_BETWEEN, most = MOST_STRETCHES } = {},
): Stretch[] {
  const [olds, news] = [before.map(comparableText), after.map(comparableText)];
  const parts = diffArrays(olds, news, { maxEditLength: MOST_EDITS });
  if (!parts) return [wholeStretch(olds, news)];
  const stretches: Stretch[] = [];
  let [old, now] = [0, 0];
  for (const { added, removed, count } of parts) {
    const [oldEnd, nowEnd] = [added ? old : old + count, removed ? now : now + count];
    if (added || removed) {
      const last = stretches.at(-1);
      const goesOn = last && (old - last.old[1] <= between || stretches.length === most);
      if (goesOn) [last.old[1], last.now[1]] = [oldEnd, nowEnd];
      else stretches.push({ old: [old, oldEnd], now: [now, nowEnd] });
    }
    [old, now] = [oldEnd, nowEnd];
  }
  return stretches;
}

function excerptOf(pieces: string[], [from, to]: [number, number]): string {
  let [start, end] = [from, to];
  for (let taken = 0; start > 0 && taken < CHARACTERS_AROUND; start -= 1) taken += (pieces[start - 1] as string).length;
  for (let taken = 0; end < pieces.length && taken < CHARACTERS_AROUND; ) taken += (pieces[end++] as string).length;
  return `${start ? "…" : ""}${pieces.slice(start, end).join("").trim()}${end < pieces.length ? "…" : ""}`;
}

/** Each place where two texts differ, with a few words on either side. */
export function changedWords(before: string, after: string): Excerpt[] {
  const [olds, news] = [piecesOf(before), piecesOf(after)];
  return stretchesBetween(olds, news).map(({ old, now }) => ({
    before: excerptOf(olds, old),
    after: excerptOf(news, now),
  }));
}

export interface MarkedWords {
  text: string;
  is: "kept" | "removed" | "added";
}

/** Both texts as one, in which each word is kept, removed or added. Of a long run that is kept, only the ends. */
export function markedWords(before: string, after: string): MarkedWords[] {
  const [olds, news] = [piecesOf(`${before} `), piecesOf(`${after} `)];
  const marked: MarkedWords[] = [];
  const add = (is: MarkedWords["is"], pieces: string[]): unknown =>
    pieces.length && marked.push({ is, text: (is === "kept" ? shortened(pieces) : pieces).join("") });
  let at = 0;
  for (const { old, now } of stretchesBetween(olds, news, { between: 0, most: Infinity })) {
    add("kept", news.slice(at, now[0]));
    add("removed", olds.slice(...old));
    add("added", news.slice(...now));
    at = now[1];
  }
  add("kept", news.slice(at));
  return marked;
}

const shortened = (pieces: string[]): string[] =>
  pieces.length > 3 * WORDS_SHOWN ? [...pieces.slice(0, WORDS_SHOWN), "… ", ...pieces.slice(-WORDS_SHOWN)] : pieces;

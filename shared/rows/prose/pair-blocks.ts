import { diffArrays } from "diff";
import { groupedBy, overlap } from "../../lists.ts";
import { comparableText } from "../../values/text.ts";
import { recutBlocks } from "./recut.ts";
import { wordsIn } from "./words.ts";

// Which block of a text continues which: first those that stayed, then those that moved, then the reworded.

/** Blocks that are left over, by their places before and after. */
interface Leftovers {
  olds: number[];
  news: number[];
}

/** Each of these bounds work that would grow with the square of a page's length. */
const MOST_EDITS = 1500;
const MOST_COMPARED = 40;
/** Anything shorter, such as "Closed" or "£12", means what it does by where it stands. */
const SHORTEST_MOVED = 30;
/** The share of their words that two blocks have in common. */
const ALIKE = { inPlace: 0.25, moved: 0.6 };
const FEWEST_WORDS_MOVED = 12;

/** For each block after, the place of the one before that it continues, or -1. */
export function pairBlocks(before: string[], after: string[]): number[] {
  const [olds, news] = [before.map(comparableText), after.map(comparableText)];
  const anchors = withSwapped(olds, news, inOrder(olds, news));
  const pairing = withMoved(olds, news, anchors);
  const recut = recutBlocks(before, after, pairing);
  const taken = new Set([...pairing, ...recut.olds]);
  const left = ({ olds, news }: Leftovers): Leftovers => ({
    olds: olds.filter((old) => !taken.has(old)),
    news: news.filter((now) => pairing[now] === -1 && !recut.news.has(now)),
  });
  const pair = (pairs: [number, number][]): void => {
    for (const [old, now] of pairs) {
      pairing[now] = old;
      taken.add(old);
    }
  };
  const gaps = gapsBetween(anchors, before.length);
  for (const gap of gaps) pair(alike(left(gap), before, after, ALIKE.inPlace, 0));
  pair(
    alike(left({ olds: [...before.keys()], news: [...after.keys()] }), before, after, ALIKE.moved, FEWEST_WORDS_MOVED),
  );
  for (const { olds, news } of gaps.map(left))
    if (olds.length === news.length) pair(olds.map((old, at) => [old, news[at] as number]));
  return pairing;
}

/** Pairs as many equal blocks as keep their order. */
function inOrder(olds: string[], news: string[]): number[] {
  const placesOf = (own: string[], other: Set<string>): number[] =>
    [...own.keys()].filter((at) => other.has(own[at] as string));
  const [from, to] = [placesOf(olds, new Set(news)), placesOf(news, new Set(olds))];
  const comparator = (old: number, now: number): boolean => olds[old] === news[now];
  const pairing = news.map(() => -1);
  let [old, now] = [0, 0];
  for (const { added, removed, count } of diffArrays(from, to, { comparator, maxEditLength: MOST_EDITS }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairing[to[now + step] as number] = from[old + step] as number;
    [old, now] = [added ? old : old + count, removed ? now : now + count];
  }
  // Where nothing has shifted, two values that changed places have changed.
  const inPlace = news.map((text, at) => (olds.length === news.length && olds[at] === text ? at : -1));
  const countOf = (places: number[]): number => places.filter((place) => place >= 0).length;
  return countOf(inPlace) >= countOf(pairing) ? inPlace : pairing;
}

const isCaption = (text: string): boolean => text.length < SHORTEST_MOVED && !/[.!。]$/.test(text);

/** Two blocks that change places under captions which stay now speak of other things, so each has changed. */
function withSwapped(olds: string[], news: string[], anchors: number[]): number[] {
  const taken = new Set(anchors);
  const isUnderCaption = (at: number): boolean =>
    at > 0 && anchors[at] === -1 && !taken.has(at) && anchors[at - 1] === at - 1 && isCaption(news[at - 1] as string);
  const places = new Map([...news.keys()].filter(isUnderCaption).map((at) => [olds[at], at]));
  return anchors.map((old, at) => {
    const from = isUnderCaption(at) ? places.get(news[at]) : undefined;
    return from !== undefined && news[from] === olds[at] && (anchors[at + 1] ?? at + 1) === at + 1 ? at : old;
  });
}

/** Adds the runs of equal blocks that stand elsewhere now. */
function withMoved(olds: string[], news: string[], anchors: number[]): number[] {
  const pairing = [...anchors];
  const taken = new Set(anchors);
  const places = groupedBy([...olds.keys()].filter((at) => !taken.has(at)).reverse(), (at) => olds[at] as string);
  const runFrom = (old: number, now: number): string[] => {
    let end = now;
    while (pairing[end] === -1 && !taken.has(old + end - now) && olds[old + end - now] === news[end]) end++;
    return news.slice(now, end);
  };
  for (const [now, text] of news.entries()) {
    const candidates = places.get(text) ?? [];
    while (taken.has(candidates.at(-1) ?? Number.NaN)) candidates.pop();
    const old = candidates.slice(-MOST_COMPARED).findLast((at) => runFrom(at, now).join("").length >= SHORTEST_MOVED);
    if (old === undefined) continue;
    for (const step of runFrom(old, now).keys()) {
      pairing[now + step] = old + step;
      taken.add(old + step);
    }
  }
  return pairing;
}

/** What lies between one pair of anchors and the next. */
function gapsBetween(anchors: number[], oldCount: number): Leftovers[] {
  const gaps: Leftovers[] = [];
  let [from, news]: [number, number[]] = [0, []];
  for (const [now, old] of [...anchors, oldCount].entries()) {
    if (old < 0) news.push(now);
    else {
      if (news.length) gaps.push({ olds: Array.from({ length: old - from }, (_, step) => from + step), news });
      [from, news] = [old + 1, []];
    }
  }
  return gaps;
}

/** The most alike first and, of equals, the nearest. */
function alike(
  { olds, news }: Leftovers,
  before: string[],
  after: string[],
  least: number,
  fewestWords: number,
): [number, number][] {
  const oldWords = olds.map((old) => new Set(wordsIn(before[old] as string)));
  const scored = news.flatMap((now, at) => {
    const words = new Set(wordsIn(after[now] as string));
    const middle = Math.floor((at * olds.length) / news.length);
    const from = Math.max(0, middle - MOST_COMPARED / 2);
    return oldWords.slice(from, words.size < fewestWords ? 0 : from + MOST_COMPARED).flatMap((other, step) => {
      const share = overlap(words, other);
      return share >= least
        ? { old: olds[from + step] as number, now, share, away: Math.abs(from + step - middle) }
        : [];
    });
  });
  const [tookOld, tookNew] = [new Set<number>(), new Set<number>()];
  return scored
    .sort((a, b) => b.share - a.share || a.away - b.away)
    .filter(({ old, now }) => !tookOld.has(old) && !tookNew.has(now) && tookOld.add(old) && tookNew.add(now))
    .map(({ old, now }) => [old, now]);
}

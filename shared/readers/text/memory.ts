import { placeHash } from "../../html/outline.ts";
import { groupedBy, spread, sumBy } from "../../lists.ts";
import { comparableText } from "../../values/text.ts";
import { mainTexts, type View } from "./view.ts";

/** What a page was like. Blocks are remembered by their hashes. */
export interface TextMemory
  extends Pick<View, "isPlain" | "heading" | "title" | "url" | "canonical" | "end" | "layout"> {
  /** How many characters were watched. */
  length: number;
  /** The blocks that were not watched, and the place of each among all of the page's. */
  apart: number[];
  places: number[];
  /** Some of those that are main text all the same, beside what a selector matches. */
  beside: number[];
  /** The blocks that are kept on their old side of the line between text and frame. */
  held: number[];
}

/** Which of a page's blocks are watched. */
export interface Sides {
  watched: boolean[];
  held: number[];
}

const MOST_APART = 2000;
const MOST_BESIDE = 30;
/** Fewer blocks than this cross the line because the site has moved them. */
const FEWEST_SWEPT = 4;

export const hashOf = (text: string): number => placeHash(comparableText(text));

export const lengthOf = (texts: string[]): number => sumBy(texts, ({ length }) => length);

export const sidesOf = ({ blocks }: View): Sides => ({ watched: blocks.map(({ apart }) => !apart), held: [] });

/** `sides` are absent where a selector says what is watched. */
export function memoryOf(view: View, texts: string[], sides: Sides | undefined): TextMemory {
  const { isPlain, heading, title, url, canonical, end, layout, blocks } = view;
  const selected = new Set(sides ? [] : texts);
  const isWatched = (at: number): boolean => sides?.watched[at] ?? selected.has(blocks[at]?.text as string);
  const places = [...blocks.keys()].filter((at) => !isWatched(at)).slice(0, MOST_APART);
  const beside = sides ? [] : mainTexts(view).filter((text) => !selected.has(text));
  return {
    ...{ isPlain, heading, title, url, canonical, end, layout, places },
    length: lengthOf(texts),
    apart: places.map((at) => hashOf(blocks[at]?.text as string)),
    beside: spread(beside, MOST_BESIDE).map(hashOf),
    held: sides?.held ?? [],
  };
}

/** For each block that a page had, whether each of its copies was watched. */
function earlierSides(known: string[], { apart, places }: TextMemory): Map<number, boolean[]> {
  const sides = new Map<number, boolean[]>();
  for (let [at, next] = [0, 0]; at < known.length + apart.length; at++) {
    const isWatched = places[next] !== at && at - next < known.length;
    const hash = isWatched ? hashOf(known[at - next] as string) : (apart[next++] as number);
    if (!sides.get(hash)?.push(isWatched)) sides.set(hash, [isWatched]);
  }
  return sides;
}

/**
 * A redesign, or an edit that tips a balance, may draw the line between text and frame elsewhere. The blocks that it
 * carries over that line stay on the side where they were.
 */
export function steadySides(view: View, known: string[], memory: TextMemory): Sides {
  const { watched } = sidesOf(view);
  const earlier = earlierSides(known, memory);
  const hashes = view.blocks.map(({ text }) => hashOf(text));
  const crossed = [...groupedBy([...hashes.keys()], (at) => String(hashes[at]))].flatMap(([hash, copies]) => {
    const was = earlier.get(Number(hash));
    return was?.length === copies.length ? copies.filter((at, copy) => was[copy] !== watched[at]) : [];
  });
  const entered = crossed.filter((at) => watched[at]).length;
  const isSwept = view.layout !== memory.layout || Math.abs(crossed.length - 2 * entered) >= FEWEST_SWEPT;
  const wereHeld = new Set(memory.held);
  const held = crossed.filter((at) => isSwept || wereHeld.has(hashes[at] as number));
  for (const at of held) watched[at] = !watched[at];
  return { watched, held: held.map((at) => hashes[at] as number) };
}

import type { Instance } from "./place.ts";

const FULL_STOP = /[.!?。]\s*$/;
const FEWEST_WORDS = 3;
/** With this many figures in the same words, the sentences are a list. */
const FEWEST_ALIKE = 3;
const REACH = 200;

const wordsIn = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+(?:[.,]\d+)*/gu) ?? [];

/**
 * Whether an example is one figure in a sentence, with words around it that no other figure has. The paragraphs beside
 * it are built alike, but their figures are of other things.
 */
export function isLoneFigure({ page: { text }, values }: Instance): boolean {
  const [places, other] = values;
  const shown = places?.[0];
  if (!shown || other !== undefined || !/^\D{0,4}\d[\d.,\s]*\D{0,4}$/.test(text.slice(shown.start, shown.end)))
    return false;
  const lead = text.slice(Math.max(0, shown.start - REACH), shown.start).replace(/^.*\n/s, "");
  const rest = text.slice(shown.end, shown.end + REACH).replace(/\n.*/s, "");
  const [before, after] = [wordsIn(lead), wordsIn(rest)];
  const isSentence = FULL_STOP.test(rest) || (before.length > 0 && after.length > 1);
  if (!isSentence || before.length + after.length < FEWEST_WORDS) return false;
  const words = wordsIn(text);
  const isAlike = (word: string, at: number): boolean =>
    /^\d/.test(word) && (after.length ? words[at + 1] === after[0] : words[at - 1] === before.at(-1));
  return words.filter(isAlike).length < FEWEST_ALIKE;
}

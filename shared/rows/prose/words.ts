import { UNSPACED } from "../../values/words/scripts.ts";

const PIECE = new RegExp(`(?:[${UNSPACED}]|[^\\s${UNSPACED}]+)\\s*`, "gu");
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`, "gu");

/** Between the cells of a table's row, which are one block. */
export const CELL_BORDER = " | ";

/** A text in words, each with its punctuation and the space after it. */
export const piecesOf = (text: string): string[] => text.match(PIECE) ?? [];

/** A text's words and figures, in lower case. */
export const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** As many of a text's first words as fit in so many characters. */
export function openingOf(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const pieces = piecesOf(text.slice(0, longest).replace(/\p{Cs}$/u, ""));
  return `${pieces
    .slice(0, Math.max(1, pieces.length - 1))
    .join("")
    .trimEnd()}…`;
}

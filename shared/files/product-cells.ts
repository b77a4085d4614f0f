// What one cell of a sheet of products holds.

import { currenciesOf } from "../values/currencies.ts";
import { isDamaged } from "./cells.ts";

const ADDRESS = /^(?:https?:\/\/|www\.)[^\s/]\S*$|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}\/\S+$/i;
const PICTURE = /\.(?:jpe?g|png|webp|gif|avif|pdf)(?:$|\?)/i;
export const NOTHING = /^(?:[-–—?x0]|n\/?a|none|null|tb[acd])?$/i;
const FIGURE = /\d(?:[\d.,'’\s]*\d)?/g;

export const signsIn = (header: string): string[] =>
  (header.match(/\b[A-Z]{3}\b|\p{Lu}{0,2}\p{Sc}/gu) ?? []).filter((sign) => currenciesOf(sign).length);

/** `A`, `Z`, `AA`. */
export const letterOf = (column: number): string =>
  (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

export const folded = (text: string): string => text.toLowerCase().replace(/\s+/g, " ").trim();

export const addressesIn = (cell = ""): string[] =>
  cell
    .split(/\s*[,;|]?\s+|[,;|](?=https?:)/)
    .filter((word) => ADDRESS.test(word))
    .map((word) => (/^https?:/i.test(word) ? word : `https://${word}`))
    .flatMap((url) => (URL.canParse(url) && !new URL(url).username ? new URL(url).href : []));

/** The pages in a cell that holds addresses and no other words. */
export const pagesIn = (cell: string): string[] =>
  cell.split(/[\s,;|]*\s/).every((word) => ADDRESS.test(word))
    ? addressesIn(cell).filter((url) => !PICTURE.test(url))
    : [];

/** A range, "2 for 5", a share or a negative amount is none. */
export const isOneAmount = (text: string): boolean =>
  !isDamaged(text) && !/^[-−(]|%/.test(text) && text.match(FIGURE)?.length === 1;

import type { PageNode } from "../../page/node.ts";
import type { Page } from "../../page/page.ts";
import { PAGE_WORD } from "./words.ts";

/** A number such as `2`, `[2]` or `Page 2`, or a range such as `26-50`. */
export interface Numeral {
  text: PageNode;
  first: number;
  last: number;
}

const MAX_NUMERAL_LENGTH = 20;
/** Room for an ellipsis, or for what is written beside a number for screen readers. */
const MAX_GAP_LENGTH = 40;
const DIGIT = /\p{Nd}/u;
const NUMERAL = /^[\s|[(<«‹·•,:.…/-]*(\d{1,6})(?: ?(?:[-–—~]|\.\.) ?(\d{1,6}))?[\s|\])>»›·•,.…/-]*$/;

/** Unicode keeps each script's digits in order, in blocks of ten. */
function plainDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function numeralIn(page: Page, text: PageNode): Numeral | undefined {
  if (text.end - text.start > MAX_NUMERAL_LENGTH) return undefined;
  const shown = page.text.slice(text.start, text.end);
  if (!DIGIT.test(shown)) return undefined;
  const match = NUMERAL.exec(shown) ?? NUMERAL.exec(shown.replace(PAGE_WORD, "").replace(/(?!\d)\p{Nd}/gu, plainDigit));
  return match ? { text, first: Number(match[1]), last: Number(match[2] ?? match[1]) } : undefined;
}

/** The page's runs of rising numbers that stand close together. */
export function risingRuns(page: Page): Numeral[][] {
  const runs: Numeral[][] = [];
  let run: Numeral[] = [];
  for (const text of page.texts) {
    const numeral = numeralIn(page, text);
    if (!numeral) continue;
    const previous = run.at(-1);
    if (!previous || numeral.first <= previous.first || text.start - previous.text.end > MAX_GAP_LENGTH) run = [];
    if (run.push(numeral) === 2) runs.push(run);
  }
  return runs;
}

/** Ranges may share a border, as in `0-25` and `25-50`. */
export function follows(before: Numeral, after: Numeral): boolean {
  return after.first === before.last + 1 || (before.last > before.first && after.first === before.last);
}

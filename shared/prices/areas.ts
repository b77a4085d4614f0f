import { commonAncestor, type Page, type PageNode } from "../html/page.ts";
import type { Span } from "../text.ts";
import type { PageAmount } from "./amount.ts";
import { captionsOf } from "./captions.ts";
import { type Clues, cluesOf } from "./clues.ts";

/** Amounts that a person takes in together, as a price with its former price and its price for a kilo. */
export interface PriceArea {
  clues: Clues[];
  /** Its text, and a little on either side. */
  text: string;
}

const ON_ONE_LINE = 70;
const ON_TWO_LINES = 30;
const IN_ONE_BOX = 140;
const MOST_AMOUNTS = 12;
const MARGIN = 40;

/** The columns of a table are different things, unless a heading in the row names each. */
const areCellsOf = ({ tag }: PageNode): boolean => tag === "tr";

function belongTogether(page: Page, one: PageAmount, next: PageAmount, taken: Span[]): boolean {
  if (taken.some(({ start, end }) => one.end <= start && end <= next.start)) return false;
  const box = commonAncestor([one.node, next.node]);
  if (areCellsOf(box)) return false;
  const gap = page.text.slice(one.end, Math.min(next.start, one.end + IN_ONE_BOX + 1));
  const most = box.end - box.start <= IN_ONE_BOX ? IN_ONE_BOX : gap.includes("\n") ? ON_TWO_LINES : ON_ONE_LINE;
  return gap.length <= most;
}

/** Groups amounts that follow each other. No area reaches across a span that is `taken` by something else. */
export function groupsOf<Own extends PageAmount>(page: Page, amounts: Own[], taken: Span[] = []): Own[][] {
  const groups: Own[][] = [];
  for (const amount of amounts) {
    const group = groups.at(-1);
    if (group && group.length < MOST_AMOUNTS && belongTogether(page, group.at(-1) as Own, amount, taken))
      group.push(amount);
    else groups.push([amount]);
  }
  return groups;
}

/** `within` bounds the words that may be captions. The amounts on either side among `all` keep their own. */
export function areaOf(page: Page, group: PageAmount[], all: PageAmount[], within: Span, taken?: Span[]): PriceArea {
  const [first, last] = [group[0], group.at(-1)] as [PageAmount, PageAmount];
  const [before, after] = [all[all.indexOf(first) - 1], all[all.indexOf(last) + 1]];
  const bounds = { start: before?.start ?? within.start, end: after?.end ?? within.end };
  const captions = captionsOf(page, [before ?? [], group, after ?? []].flat(), bounds, taken);
  return {
    clues: cluesOf(page, group, captions.slice(before ? 1 : 0)),
    text: page.text.slice(Math.max(within.start, first.start - MARGIN), Math.min(within.end, last.end + MARGIN)),
  };
}

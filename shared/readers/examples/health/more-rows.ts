// Signs that a list goes on past the rows that a page has.

import { lineage, type Page, shownText, textIndexAt } from "../../../html/page.ts";
import { cueOf, isDisabled, writtenLink } from "../../../html/pager/controls.ts";
import { hasNumberedControls } from "../../../html/pager/pagers.ts";
import { Zone, zonesAt } from "../../../html/regions/zones.ts";
import type { Span } from "../../../text.ts";
import { findAmounts } from "../../../values/amounts.ts";
import { withoutNumbers } from "../contexts/features.ts";
import type { Match } from "../match/match-page.ts";
import type { View } from "./view.ts";

type Rows = Pick<View, "page" | "matches">;

const NEAR = 300;
const RIGHT_BELOW = 80;

/** Whether a control right below the rows would load more of them. */
function hasMoreControl(page: Page, rows: Span): boolean {
  const from = textIndexAt(page, rows.end);
  return page.texts
    .slice(from, from + 8)
    .filter(({ start }) => start >= rows.end && start - rows.end <= RIGHT_BELOW)
    .flatMap((text) => lineage(text).slice(1, 4))
    .some(
      (node) =>
        (node.tag === "button" || (node.tag === "a" && !writtenLink(node))) &&
        cueOf(page, node) === "more" &&
        !isDisabled(node) &&
        !(zonesAt(page, node) & (Zone.hidden | Zone.frame)),
    );
}

const LONGEST_COUNT = 60;

/** The short lines with figures just above and below the rows, such as "30 products". */
function countLines(page: Page, rows: Span): { words: string; figures: number[] }[] {
  const around = [rows.start - NEAR, rows.end]
    .map((at) => textIndexAt(page, Math.max(0, at)))
    .flatMap((from) => page.texts.slice(from, from + 20));
  const lines = new Set(
    around
      .filter(({ start, end }) => (end <= rows.start || start >= rows.end) && start < rows.end + NEAR)
      .map((node) => (node.parent && node.parent.end - node.parent.start <= LONGEST_COUNT ? node.parent : node))
      .filter((node) => node.end - node.start <= LONGEST_COUNT && !zonesAt(page, node)),
  );
  return [...lines].flatMap((node) => {
    const text = shownText(page, node);
    const figures = (text.match(/\d+(?:[.,]\d{3})*/g) ?? []).map((digits) => Number(digits.replace(/\D/g, "")));
    const isCount =
      figures.length > 0 &&
      /\p{L}/u.test(text) &&
      !findAmounts(text).some(({ symbol }) => symbol) &&
      !text.includes("%");
    return isCount ? { words: withoutNumbers(text), figures } : [];
  });
}

export const spanOf = (matches: Match[]): Span => ({
  start: matches[0]?.record.root.start ?? 0,
  end: matches.at(-1)?.record.root.end ?? 0,
});

/** The words with which a page says how many rows it has. */
export const countWordsOn = ({ page, matches }: View): string | undefined =>
  countLines(page, spanOf(matches)).find(({ figures }) => matches.length > 5 && figures.at(-1) === matches.length)
    ?.words;

/** Whether the page says that the list is clearly longer: as "12 of 30", or in the words that have counted it before. */
function statesMoreRows({ page, matches }: Rows, countWords: string | undefined): boolean {
  return countLines(page, spanOf(matches)).some(
    ({ words, figures }) =>
      (words === countWords || figures.at(-2) === matches.length) &&
      (figures.at(-1) as number) >= 1.25 * matches.length + 2,
  );
}

/** Whether anything but a link says that the list goes on. The page's count is no sign where it is of a known, longer list. */
export function seemsToGoOn(rows: Rows, countWords?: string, heedsCount = true): boolean {
  const [{ page }, span] = [rows, spanOf(rows.matches)];
  return (
    hasNumberedControls(page, span) || hasMoreControl(page, span) || (heedsCount && statesMoreRows(rows, countWords))
  );
}

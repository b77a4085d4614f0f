import { hintsOf } from "../../../html/head.ts";
import { lineage, type Page, shownText, textIndexAt } from "../../../html/page.ts";
import { says } from "../../../values/words/lexicon.ts";
import type { Match } from "./match-page.ts";

// What stands between the rows of a list, and may end it.

/** Words between two records, with the index of the one that follows. */
export interface Divider {
  at: number;
  text: string;
  isHeading: boolean;
}

const LONGEST = 150;
const HEADING = /^h[1-4]$/;

export function dividersAmong(page: Page, matches: Match[]): Divider[] {
  return matches.flatMap(({ record: { root } }, at): Divider[] => {
    const start = matches[at - 1]?.record.root.end ?? root.start;
    if (root.start - start < 3 || root.start - start > 2 * LONGEST) return [];
    const texts = page.texts.slice(textIndexAt(page, start), textIndexAt(page, root.start) + 1);
    return texts
      .filter((node) => node.start >= start && node.end <= root.start && node.end - node.start <= LONGEST)
      .map((node) => ({
        at,
        text: shownText(page, node),
        isHeading: lineage(node).some(({ tag }) => HEADING.test(tag)),
      }));
  });
}

/** Where the results give way to looser matches or suggestions, by the words above those. */
export function startOfSuggestions(page: Page, matches: Match[]): number | undefined {
  const last = matches.at(-1)?.list?.node;
  const dividers = dividersAmong(page, matches).filter(({ text }) => says(text, "related", hintsOf(page).language));
  // A strip of suggestions may also interrupt a list that goes on below it.
  return dividers.find(({ at, isHeading }) => isHeading || matches[at]?.list?.node === last)?.at;
}

import { says } from "../../values/words/lexicon.ts";
import { hintsOf } from "../head.ts";
import { lineage, type Page, type PageNode, shownText } from "../page.ts";
import { Zone, zonesAt } from "./zones.ts";

const NEAR = 300;
/** The lexicon takes all numbers for one, so it cannot tell "0 results" from "10 results". */
const COUNTS_NONE = /(?<![\d.,(]|\d\s)0\s(?:r[eéi]sult|matches|treffer|ergebnis|wynik|результат)/iu;

/** Whether the page says, above its first row if it has one, that nothing was found. */
export function saysNoResults(page: Page, firstRow?: PageNode): boolean {
  const end = firstRow?.start ?? page.text.length;
  const start = firstRow ? end - NEAR : 0;
  return page.texts.some((node) => {
    const isShown = !(zonesAt(page, node) & (Zone.hidden | Zone.frame));
    if (node.end <= start || node.end > end || !isShown) return false;
    const text = shownText(page, node);
    return says(text, "noResults", hintsOf(page).language) || (COUNTS_NONE.test(text) && !isFilter(node));
  });
}

/** A filter beside a list may count none, whatever the list has. */
const isFilter = (node: PageNode): boolean =>
  lineage(node).some(({ tag }) => /^(?:a|button|label|li|option)$/.test(tag));

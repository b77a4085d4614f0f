import { says } from "../../values/words/lexicon.ts";
import { hintsOf } from "../head.ts";
import { type Page, type PageNode, shownText } from "../page.ts";
import { Zone, zonesOf } from "./zones.ts";

const NEAR = 300;

/** Whether the page says, above its first row if it has one, that nothing was found. */
export function saysNoResults(page: Page, firstRow?: PageNode): boolean {
  const end = firstRow?.start ?? page.text.length;
  const start = firstRow ? end - NEAR : 0;
  return page.texts.some((node) => {
    const isShown = !((zonesOf(page)[node.order] as number) & (Zone.hidden | Zone.frame));
    return (
      node.end > start && node.end <= end && isShown && says(shownText(page, node), "noResults", hintsOf(page).language)
    );
  });
}

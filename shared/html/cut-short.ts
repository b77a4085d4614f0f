import { type Finding, unusable } from "../model/reading.ts";
import { quoted } from "../text.ts";
import { type Page, shownText } from "./page.ts";

const OPTIONAL_END_TAGS = /^(html|head|body|p|li|dt|dd|option)$/;

/** How many elements that need an end tag were open when the markup stopped. */
function unclosedIn(page: Page): number {
  let count = 0;
  for (let node = page.root.children.at(-1); node?.leftOpen; node = node.children.at(-1)) {
    if (!OPTIONAL_END_TAGS.test(node.tag)) count++;
  }
  return count;
}

/** How a page's markup stopped. */
export interface PageEnd {
  ended: boolean;
  unclosed: number;
}

export const endOf = (page: Page): PageEnd => ({ ended: page.ended, unclosed: unclosedIn(page) });

/** Many pages leave out end tags, so only a page that stops sooner than it used to is cut short. */
export const stopsEarly = (page: Page, earlier: PageEnd, stopsInRows = false): boolean =>
  !page.ended && (unclosedIn(page) > earlier.unclosed || (earlier.ended && stopsInRows));

export function cutShort(page: Page, loss = ""): Finding {
  const ending = shownText(page, { start: Math.max(0, page.text.length - 40), end: page.text.length });
  return unusable("cut-short", `The page is cut short after ${quoted(ending)}${loss}.`);
}

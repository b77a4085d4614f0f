import { once } from "../../lists.ts";
import { says } from "../../values/words/lexicon.ts";
import { hintsOf } from "../head.ts";
import { lineage, type Page, type PageNode, shownText } from "../page.ts";
import { Zone, zonesAt } from "./zones.ts";

const TITLE = /^(h[1-6]|caption)$/;

const titlesOn = once((page: Page) => page.nodes.filter(({ tag, start, end }) => TITLE.test(tag) && end > start));

/** The heading or caption that a list stands under. The headings of its own records, and of an earlier list's, are none. */
export function titleOver(page: Page, list: PageNode): string {
  const isOver = (title: PageNode): boolean =>
    title.order < list.order &&
    lineage(title)
      .slice(1, 4)
      .some((box) => box.contains(list));
  const title = titlesOn(page).findLast(isOver);
  return title ? shownText(page, { start: title.start, end: Math.min(title.end, title.start + 80) }) : "";
}

/** Names the tab that a list is in, if it is in one. */
export function tabOf(list: PageNode): string | undefined {
  const panel = lineage(list).find(
    (node) => node.attribute("role") === "tabpanel" || /\btab-?(pane|panel)\b/.test(node.attribute("class") ?? ""),
  );
  return panel && `tab ${panel.attribute("id") ?? panel.attribute("aria-labelledby") ?? panel.index}`;
}

/** Whether a list is in the site's frame, or is offered beside or in place of what was asked for. */
export function isBesideContent(page: Page, list: PageNode): boolean {
  const { language } = hintsOf(page);
  const before = page.texts.filter(({ end }) => end <= list.start && end > list.start - 300);
  return (
    !!(zonesAt(page, list) & (Zone.frame | Zone.others | Zone.hidden)) ||
    says(titleOver(page, list), "related", language) ||
    before.some((node) => says(shownText(page, node), "noResults", language))
  );
}

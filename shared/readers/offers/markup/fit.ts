import { headOf, leadsAway, likeness, shareIn } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { cardsOn } from "../../../html/regions/cards.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import type { MarkupItem } from "./item.ts";

/** From this fit on, an item is taken to speak of the page even if the page shows no sign of a product. */
export const LEAST_FIT = 0.5;

const addressOf = (item: MarkupItem): string | undefined => item.text("url") ?? item.few("offers")[0]?.text("url");

export function fittestOf(page: Page, items: MarkupItem[]): { items: MarkupItem[]; fit: number } {
  // Of two that fit alike, the one that is on sale.
  const fits = items.map((item) => fitOf(page, item) * (item.values("offers").length ? 1.001 : 1));
  const fit = fits.reduce((most, it) => Math.max(most, it), 0);
  return { items: items.filter((_, index) => fits[index] === fit), fit };
}

/** Whether an item has this page's address, and a name that extends its heading. */
export function isVariantHere(page: Page, item: MarkupItem): boolean {
  const [url, heading] = [addressOf(item), headingOf(page)];
  return !!url && !!heading && !leadsAway(page, url) && shareIn(heading.text, item.text("name") ?? "") === 1;
}

/** How surely an item is what the page is about; 0 when it is not. */
export function fitOf(page: Page, item: MarkupItem): number {
  const { node } = item;
  const heading = headingOf(page);
  const { title, meta } = headOf(page);
  const name = item.text("name");
  const holdsHeading = !!heading && !!node?.contains(heading.node);
  if (node && !holdsHeading && cardsOn(page).isCard(node)) return 0;
  const titles = [heading?.text, title, meta("og:title")].flatMap((text) => text || []);
  const named = name
    ? Math.max(0, ...titles.map((text) => Math.max(likeness(name, text), 0.7 * shareIn(name, text))))
    : 0;
  const url = addressOf(item);
  const isAway = leadsAway(page, url);
  if (holdsHeading) return 2 + named;
  if (url && !isAway) return 1 + named;
  if (named < 0.9 && heading && name && cardsOn(page).isLinked(name)) return 0;
  if (isAway) return named >= 0.65 ? named : 0;
  return heading ? Math.max(named, 0.1) : Math.max(named, LEAST_FIT);
}

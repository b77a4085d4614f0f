import { type Page, type PageNode, shownText } from "../../../html/page.ts";
import { cardsOn } from "../../../html/regions/cards.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { Zone, zonesOf } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import { availabilityWorded, isSoldOut } from "../../../values/stock.ts";
import { BUY, CONDITIONAL, WAITING_LIST } from "../../../values/words/lexicon.ts";

const NOT_OWN = Zone.hidden | Zone.frame | Zone.others | Zone.head;
const MAX_STOCK_LINE = 70;
const MAX_STOCK_NOTICE = 160;
const FILTER_COUNT = /\(\d+\)$/;
const STOCK_REACH = 1500;

/** Whether a node is shown, and not as part of another product or of the site's frame. */
export function isOwn(page: Page, node: PageNode): boolean {
  return !((zonesOf(page)[node.order] as number) & NOT_OWN) && !cardsOn(page).isCard(node);
}

function labelOf(page: Page, node: PageNode): string {
  if (node.tag === "input")
    return /^(submit|button|image)$/i.test(node.attribute("type") ?? "")
      ? (node.attribute("value") ?? node.attribute("alt") ?? "").slice(0, 40)
      : "";
  const isButton =
    node.tag === "button" ||
    node.tag === "a" ||
    /button|btn/.test(node.attribute("role") ?? node.attribute("class") ?? "");
  return isButton && node.end - node.start <= 40 ? shownText(page, node) : "";
}

export const buyButtons: (page: Page) => PageNode[] = once((page) =>
  page.nodes.filter((node) => BUY.test(labelOf(page, node)) && isOwn(page, node)),
);

export const canBuy: (page: Page) => boolean = once((page) =>
  buyButtons(page).some(
    (it) => it.attribute("disabled") === undefined && it.parent?.attribute("disabled") === undefined,
  ),
);

const statedIn = (line: string): string | null =>
  line.length > MAX_STOCK_LINE || CONDITIONAL.test(line) || FILTER_COUNT.test(line) ? null : availabilityWorded(line);

/** A notice opens with the fact and goes on to advise: `Sold out. We will write when it is back.` */
function soldOutIn(notice: string): string | null {
  const opening = statedIn(notice.split(/[.!,;] | [-–—] /, 1)[0] as string);
  return isSoldOut(opening) ? opening : WAITING_LIST.test(notice) ? "OutOfStock" : null;
}

/** What the first line on stock near the heading says. Those among a product's choices are about one variant. */
export const shownAvailability: (page: Page) => string | null = once((page) => {
  const heading = headingOf(page)?.node;
  if (!heading) return null;
  const zones = zonesOf(page);
  for (const node of page.texts) {
    if (node.start < heading.start - 100 || heading.contains(node) || node.end - node.start > MAX_STOCK_NOTICE)
      continue;
    if (node.start > heading.end + STOCK_REACH) break;
    if ((zones[node.order] as number) & (Zone.choice | Zone.link) || !isOwn(page, node)) continue;
    const text = shownText(page, node)
      .replace(/[.!]$/, "")
      .replace(/^[^:]{3,20}: /, "");
    const availability = statedIn(text) ?? (canBuy(page) ? null : soldOutIn(text));
    // Themes keep a badge for each state in the page, and show one by a style sheet.
    const isIdle = availability === "OutOfStock" && /badge/.test(node.parent?.attribute("class") ?? "") && canBuy(page);
    if (availability && !isIdle) return availability;
  }
  return null;
});

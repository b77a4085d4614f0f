import { once } from "../../lists.ts";
import { type Amount, findAmounts } from "../../values/amounts.ts";
import { headOf, leadsAway, shareIn } from "../head.ts";
import { type Page, type PageNode, shownText, TEXT } from "../page.ts";
import { Zone, zonesAt } from "./zones.ts";

export interface Heading {
  node: PageNode;
  text: string;
}

const RANK = new Map(Object.entries({ h1: 1.1, h2: 0.3, h3: 0.15 }));
/** Where there are many, `h1` is only a style. */
const MANY_H1 = { count: 4, rank: 0.4 };
const MAX_LENGTH = 300;
const PRICE_REACH = 250;
const PRICED = 0.7;
const LEAST_MERIT = 0.75;

/** The element that names what the page is about: its `h1`, or what best repeats its title. */
export const headingOf: (page: Page) => Heading | null = once((page) => {
  const candidates = page.nodes.filter((node) => mayName(page, node));
  const ranked = candidates.filter(({ tag }) => RANK.has(tag));
  const nextStart = new Map(ranked.map((node, index) => [node, ranked[index + 1]?.start]));
  const mostRank = ranked.filter(({ tag }) => tag === "h1").length >= MANY_H1.count ? MANY_H1.rank : Infinity;
  let best: Heading | null = null;
  let most = LEAST_MERIT;
  for (const node of candidates) {
    const text = shownText(page, node);
    const merit = Math.min(RANK.get(node.tag) ?? 0, mostRank) + echoOf(page, text) - doubtOf(page, node, text);
    const total = merit + PRICED > most && isPriced(page, node, nextStart.get(node)) ? merit + PRICED : merit;
    if (total > most) [best, most] = [{ node, text }, total];
  }
  return best;
});

function mayName(page: Page, node: PageNode): boolean {
  const length = node.end - node.start;
  if (length < 1 || length > MAX_LENGTH || node.parent?.tag === "title") return false;
  if (node.tag === TEXT) return length > 12 && headOf(page).title.startsWith(shownText(page, node));
  const names = node.attribute("class") ?? node.attribute("id") ?? node.attribute("itemprop") ?? "";
  return RANK.has(node.tag) || /name|title|heading/i.test(names);
}

/** How well a text repeats the page's title, which often adds the shop's name. */
function echoOf(page: Page, text: string): number {
  const { title, meta } = headOf(page);
  return Math.max(...[title, meta("og:title") ?? ""].map((it) => shareIn(text, it) * (0.5 + 0.7 * shareIn(it, text))));
}

function doubtOf(page: Page, node: PageNode, text: string): number {
  const zone = zonesAt(page, node);
  const link = node.children.find(({ tag }) => tag === "a");
  const isLink = zone & Zone.link || (link?.start === node.start && leadsAway(page, link.attribute("href")));
  const isLogo = text === headOf(page).meta("og:site_name");
  return (isLink || isLogo ? 0.8 : 0) + (zone & (Zone.frame | Zone.others) ? 0.7 : 0) + (zone & Zone.hidden ? 0.4 : 0);
}

export const hasCents = ({ digits }: Amount): boolean => /[.,]\d\d$/.test(digits);

/** Whether a price follows soon, and before the next heading. */
function isPriced(page: Page, { end }: PageNode, nextStart = Infinity): boolean {
  return findAmounts(page.text.slice(end, Math.min(nextStart, end + PRICE_REACH))).some(
    (it) => it.symbol || hasCents(it),
  );
}

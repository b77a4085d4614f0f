import { once, tally } from "../../lists.ts";
import { foldText } from "../../values/text.ts";
import { says } from "../../values/words/lexicon.ts";
import { hintsOf, leadsAway } from "../head.ts";
import { type Page, type PageNode, shownText } from "../page.ts";
import { headingOf } from "./heading.ts";
import { Zone, zonesAt } from "./zones.ts";

/** Where a page shows other things than its own. */
export interface Cards {
  /** Whether a node is, or is in, a teaser for another page. */
  isCard(node: PageNode): boolean;
  /** Whether a text is that of a link to another page. */
  isLinked(text: string): boolean;
}

const MAX_CARD_TEXT = 700;
/** A badge or a price may stand before a card's link. */
const MAX_LEAD = 50;
const ITEM_TAG = /^(li|article)$/;
const ITEM_CLASS = /(^|\s)(product|item|(product-)?(card|tile))(\s|$)/;
const TITLE_TAG = /^h[2-6]$/;

export const cardsOn: (page: Page) => Cards = once((page) => {
  const links = page.nodes.filter((node) => node.tag === "a" && leadsAway(page, node.attribute("href")));
  const cards = cardsOf(page, linksOf(page, links));
  const texts = new Set(
    links
      .filter((link) => link.end - link.start < 300 && !(zonesAt(page, link) & Zone.frame))
      .map((link) => foldText(shownText(page, link))),
  );
  return { isCard: (node) => cards[node.order] === 1, isLinked: (text) => texts.has(foldText(text)) };
});

/** The running count of the nodes that pass a test, so that the count within any node is one subtraction. */
function counter(page: Page, passes: (node: PageNode) => boolean): (within: PageNode) => number {
  const counts = new Uint32Array(page.nodes.length + 1);
  for (const node of page.nodes) counts[node.order + 1] = (counts[node.order] as number) + Number(passes(node));
  return ({ order, lastOrder }) => (counts[lastOrder + 1] as number) - (counts[order] as number);
}

interface Links {
  /** Counts the links that are a title, or that lead where a picture does. */
  teasers: (within: PageNode) => number;
  pictures: (within: PageNode) => number;
  /** The first link with a text in a node. */
  first: (within: PageNode) => PageNode | undefined;
}

function linksOf(page: Page, all: PageNode[]): Links {
  const images = counter(page, ({ tag }) => tag === "img");
  const titles = counter(page, ({ tag }) => TITLE_TAG.test(tag));
  const links = new Set(
    all.filter((link) => link.end - link.start > 40 || !says(shownText(page, link), "buy", hintsOf(page).language)),
  );
  const pictured = new Set([...links].filter((link) => images(link) > 0).map((link) => link.attribute("href")));
  const isNamed = (node: PageNode): boolean => links.has(node) && node.end - node.start > 2;
  const isTeaser = (link: PageNode): boolean =>
    titles(link) > 0 || TITLE_TAG.test(link.parent?.tag ?? "") || pictured.has(link.attribute("href"));
  const next: (PageNode | undefined)[] = new Array(page.nodes.length + 1);
  for (const node of page.nodes.toReversed()) next[node.order] = isNamed(node) ? node : next[node.order + 1];
  return {
    teasers: counter(page, (node) => isNamed(node) && isTeaser(node)),
    pictures: counter(page, (node) => links.has(node) && images(node) > 0),
    first: (node) => ((next[node.order]?.order ?? Infinity) <= node.lastOrder ? next[node.order] : undefined),
  };
}

/** A card is a short block, apart from the heading, that opens with a link: alone a teaser's, in a row any. */
function isCard(block: PageNode, alike: number, { teasers, pictures, first }: Links): boolean {
  const link = first(block);
  if (!link) return alike >= 3 && pictures(block) === 1 && block.tag !== "tr";
  const opens = link.start - block.start <= MAX_LEAD;
  const share = (link.end - link.start) / (block.end - block.start);
  if (teasers(block) > 0) return alike >= 3 || ((opens || alike === 2) && share >= 0.12);
  if (alike >= 3) return opens && (block.tag === "tr" ? link.start - block.start < 8 : share >= 0.1);
  return (
    link.start === block.start &&
    share >= 0.15 &&
    (ITEM_TAG.test(block.tag) || ITEM_CLASS.test(block.attribute("class") ?? ""))
  );
}

function cardsOf(page: Page, links: Links): Uint8Array {
  const heading = headingOf(page)?.node;
  const cards = new Uint8Array(page.nodes.length);
  for (const block of heading ? suggestionsOn(page, heading) : []) if (links.first(block)) cards[block.order] = 1;
  for (const node of page.nodes) {
    if (node.parent && cards[node.parent.order]) cards[node.order] = 1;
    if (cards[node.order] || (!links.first(node) && !links.pictures(node))) continue;
    const blocks = node.children.filter(
      (it) =>
        (links.first(it) || links.pictures(it)) &&
        it.end > it.start &&
        it.end - it.start <= MAX_CARD_TEXT &&
        !(heading && it.contains(heading)),
    );
    const alike = tally(blocks.map((block) => kindOf(block)));
    for (const block of blocks) cards[block.order] ||= Number(isCard(block, alike.get(kindOf(block)) as number, links));
  }
  return cards;
}

const SUGGESTIONS_REACH = 4000;

/** The blocks that words such as "You may also like" open or head. */
function suggestionsOn(page: Page, heading: PageNode): PageNode[] {
  return page.texts.flatMap((text) => {
    const isNear = Math.abs(text.start - heading.start) < SUGGESTIONS_REACH && text.end - text.start <= MAX_LEAD;
    if (!isNear || !says(shownText(page, text), "related", hintsOf(page).language)) return [];
    let title = text;
    while (title.parent?.start === text.start && title.parent.end === text.end && !/^(a|button)$/.test(title.tag))
      title = title.parent;
    const { parent } = title;
    if (!parent || /^(a|button)$/.test(title.tag) || title.contains(heading)) return [];
    if (parent.start === text.start && !parent.contains(heading)) return [parent];
    const next = parent.children.slice(title.index + 1).find(({ start, end }) => end > start);
    return next && TITLE_TAG.test(title.tag) && !next.contains(heading) ? [next] : [];
  });
}

const kindOf = (node: PageNode): string =>
  `${node.tag} ${node.attribute("class")?.trim().split(" ", 1)[0]?.replace(/\d+/g, "")} ${node.children.length}`;

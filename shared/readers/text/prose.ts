import { formatOf } from "../../data/format.ts";
import { pageOf } from "../../html/encode.ts";
import type { Page, PageNode } from "../../html/page.ts";
import { groupedBy, sumBy } from "../../lists.ts";
import type { RawPage } from "../../model/reader.ts";
import { findAmounts } from "../../values/amounts.ts";
import { says } from "../../values/words/lexicon.ts";
import { mentions } from "../../values/words/prose.ts";
import { type Block, inherited, isLinks, isTableRow, proseIn, sizeOf, sumWithin } from "./blocks.ts";
import { kindOf } from "./frame.ts";
import { mainTextOf } from "./main-text.ts";
import { lengthOf } from "./memory.ts";
import { isPlainText } from "./plain.ts";
import { type View, viewOf } from "./view.ts";

// Whether a page is watched as text when nobody says how to read it.

/** In characters, and as a share of the main content. Less will do where that has no list at all. */
const LEAST_PROSE = { size: 200, share: 0.5 };
const LEAST_NOTE = { size: 20, share: 0.4 };
const FEWEST_RECORDS = 3;
/** So many things for sale make a page a shop's list, however much is written around them. */
const FEWEST_GOODS = 6;
const LONGEST_WALL = 1500;
const LONGEST_ERROR = 300;
const LONGEST_PRICE_LINE = 120;
const SHORTEST_MENTION = 30;
const LONGEST_CARD = 600;
const FULL_STOP = /[.!?:;]["”»)]?$|\p{Ll}{3}[.!?] \p{Lu}|[。！？।؟\p{sc=Thai}]/u;

const namesPrice = (text: string): boolean =>
  /^\d+[.,]\d\d$/.test(text) || findAmounts(text).some(({ symbol }) => symbol);

const hasPrice = ({ text }: Block): boolean => text.length <= LONGEST_PRICE_LINE && namesPrice(text);

/** The groups of like siblings, most of which pass a test. */
function listsOn(page: Page, isRecord: (node: PageNode) => unknown): PageNode[][] {
  return page.nodes.flatMap(({ children }) => {
    const filled = children.length < FEWEST_RECORDS ? [] : children.filter(({ start, end }) => end > start);
    return [...groupedBy(filled, kindOf).values()].filter(
      (alike) => alike.filter(isRecord).length >= Math.max(FEWEST_RECORDS, 0.7 * alike.length),
    );
  });
}

/** The elements that have one of these tags in them. */
function holdersOf(page: Page, tags: RegExp): Set<PageNode> {
  const holders = new Set<PageNode>();
  for (const node of page.nodes.filter(({ tag }) => tags.test(tag)))
    for (let at: PageNode | null = node; at && !holders.has(at); at = at.parent) holders.add(at);
  return holders;
}

function sellsGoods(page: Page, linking: Set<PageNode>): boolean {
  const blocks = mainTextOf(page).blocks.filter(({ apart }) => !apart || apart === "frame");
  const prices = sumWithin(page, blocks, (block) => Number(hasPrice(block)));
  return listsOn(page, (node) => prices(node) && linking.has(node)).some(({ length }) => length >= FEWEST_GOODS);
}

/** Whether a page's main content is mostly sentences, and not a list of things. */
function isMainlyProse(page: Page): boolean {
  const blocks = mainTextOf(page).blocks.filter(({ apart }) => !apart);
  const signs = sumWithin(page, blocks, (block) => Number(isLinks(block) || hasPrice(block)));
  const [linking, pictured] = [holdersOf(page, /^a$/), holdersOf(page, /^img$/)];
  const isCard = (node: PageNode): boolean =>
    linking.has(node) && pictured.has(node) && node.end - node.start <= LONGEST_CARD;
  const records = new Set(listsOn(page, (node) => signs(node) || isCard(node)).flat());
  const listed = inherited(page, (node) => records.has(node) || undefined);
  const isRow = (block: Block): boolean => isTableRow(block) || !!listed[(block.runs[0] as PageNode).order];
  const sum = (some: Block[]): number => sumBy(some, ({ text }) => sizeOf(text));
  const sentences = blocks.filter((block) => !isRow(block) && !isLinks(block) && FULL_STOP.test(block.text));
  const isEnough = (some: Block[], { size, share }: typeof LEAST_PROSE): boolean =>
    sum(some) >= Math.max(size, share * sum(blocks));
  const isNote =
    !blocks.some(isRow) &&
    !blocks.some((block) => hasPrice(block) && !FULL_STOP.test(block.text)) &&
    page.nodes.some(({ tag }) => /^h[12]$/.test(tag));
  const isWritten = isEnough(sentences.filter(proseIn), LEAST_PROSE) || (isNote && isEnough(sentences, LEAST_NOTE));
  return isWritten && !sellsGoods(page, linking);
}

/** A short page that turns its reader away, or says that it has nothing to show. */
function isStandIn({ isPlain, heading, title, texts = [], blocks, language }: View): boolean {
  const length = lengthOf(texts);
  if (length > LONGEST_WALL) return false;
  const heads = [heading, title];
  const lines = length <= LONGEST_ERROR ? [...heads, ...texts] : heads;
  const isStatusPage = heads.some((line) => mentions(line, "status"));
  const isEmpty = (line: string): boolean =>
    (["outage", "error"] as const).some((one) => !isStatusPage && mentions(line, one)) ||
    (["notFound", "noResults", "loading"] as const).some((one) => says(line, one, language));
  // In a site's own frame, a word on browsers or addresses is more likely its privacy notice.
  const isFramed = blocks.filter(({ apart }) => apart).length >= FEWEST_RECORDS;
  const isRefusal = (line: string): boolean => mentions(line, "refusal") || says(line, "botCheck", language);
  return lines.some(isEmpty) || (isFramed || isPlain ? lines : [...heads, ...texts]).some(isRefusal);
}

export function isProse(raw: RawPage): boolean {
  const isWritten = isPlainText(raw) || (formatOf(raw) === "html" && isMainlyProse(pageOf(raw)));
  return isWritten && !isStandIn(viewOf(raw));
}

/** Prose that names prices only in sentences, or in a table with no way to buy. A product's price stands by itself. */
export function onlyMentionsPrices(raw: RawPage): boolean {
  if (!isProse(raw)) return false;
  const page = pageOf(raw);
  const { root } = mainTextOf(page);
  const mayOrder = page.nodes.some((node) => /^(button|form)$/.test(node.tag) && root.contains(node));
  const priced = (viewOf(raw).texts ?? []).filter(namesPrice);
  const areFees = !mayOrder && priced.filter((text) => isTableRow({ text })).length > 1;
  const isMention = (text: string): boolean =>
    isTableRow({ text }) ? areFees : FULL_STOP.test(text) && sizeOf(text) >= SHORTEST_MENTION;
  return priced.length > 0 && priced.every(isMention);
}

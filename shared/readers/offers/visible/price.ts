import { commonAncestor, lineage, type Page, type PageNode, tagPath } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { Zone, zonesAt } from "../../../html/regions/zones.ts";
import { sumBy } from "../../../lists.ts";
import { isSameSize, namesAround } from "../../../prices/amount.ts";
import { type Evidence, type Resolution, type Resolved, resolve } from "../../../prices/resolve.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Money } from "../../../values/value.ts";
import { NAMED_PRICE } from "../../../values/words/names.ts";
import { ownAreas, shownAmounts } from "./amounts.ts";
import { buyButtons } from "./buttons.ts";
import { shownStock } from "./stock.ts";

// Which of a page's price areas is its main product's.

/** An area's price, and how much it looks like the main one. */
export interface Ranked extends Resolved {
  area: Resolution;
  merit: number;
  isInProse: boolean;
  /** The page has no other amount, and gives this one a line to itself more than once. */
  isStatedTwice?: boolean;
}

/** What a person sees of a product's price. */
export interface ShownPrices {
  areas: Resolution[];
  /** The likeliest first. */
  ranked: Ranked[];
  /** Undefined where no amount is likely, or two are as likely as each other. */
  main: Ranked | undefined;
}

/** Below this an amount is not taken for the price; from `SURE` on it may overrule markup. */
export const LIKELY = 1.5;
export const SURE = 4;
const TOO_CLOSE = 0.15;
const MOST_PEERS = 200;

/** What each sign adds to an amount's merit. */
const WEIGHTS = {
  any: 2.5,
  isCalledPrice: 2,
  isCalledCurrent: 0.7,
  hasFormer: 0.7,
  isFirst: 1,
  isByButton: 1,
  isInButton: 1,
  isRepeated: 0.4,
  isStatedTwice: 1.6,
  /** For each doubling of its distance from the heading, and each level up to what holds both. */
  distance: -0.7,
  climb: -0.1,
  isBare: -1,
  isChoice: -1,
  isBeforeTax: -1.6,
  /** `Service charge:` says that it is something else, unless it is a word for price that is not known. */
  hasOtherLabel: -1.8,
  isInLink: -2,
  isRate: -3,
  isInProse: -3,
  isHidden: -3,
  /** It is ticked to be bought as well. */
  isAddOn: -4,
};

export function shownPrices(page: Page, evidence?: Evidence): ShownPrices {
  const areas = ownAreas(page).map(({ clues, text }) => resolve(clues, text, evidence));
  const prices = areas.flatMap((area): Ranked[] =>
    area.amounts.flatMap((one) =>
      one.role === "price" ? { ...one, area, merit: 0, isInProse: isInProse(page, one) } : [],
    ),
  );
  const heading = headingOf(page)?.node as PageNode;
  const zoneOf = ({ node }: Ranked): number => zonesAt(page, node);
  const first = prices.find(
    (one) =>
      one.start >= heading.start && !(zoneOf(one) & (Zone.hidden | Zone.choice)) && !one.isInProse && !one.terms.per,
  );
  for (const one of prices) {
    const isRepeated = prices.some((other) => other !== one && other.size === one.size);
    const isOnlyOne =
      one.hasSymbol &&
      !one.caption.before &&
      !one.isInProse &&
      shownAmounts(page).every(({ size }) => size === one.size);
    one.isStatedTwice = isOnlyOne && isRepeated;
    const signs: Record<keyof typeof WEIGHTS, boolean | number> = {
      isStatedTwice: one.isStatedTwice,
      ...ownSigns(one, zoneOf(one)),
      ...placeSigns(page, one, heading),
      isRepeated,
      isFirst: one.area === first?.area,
    };
    one.merit = sumBy(Object.entries(WEIGHTS), ([sign, weight]) => weight * Number(signs[sign as keyof typeof signs]));
  }
  const ranked = prices.sort((a, b) => b.merit - a.merit);
  return { areas, ranked, main: mainOf(page, ranked) };
}

function isInProse({ text }: Page, { node, start, end }: Resolved): boolean {
  const rest = node.end - node.start - (end - start);
  const [before, after] = [text.slice(Math.max(0, start - 80), start), text.slice(end, end + 80)];
  const line = before.length - before.lastIndexOf("\n") - 1 + (after.split("\n", 1)[0] as string).length;
  return rest > 64 || (rest > 12 && line > 70);
}

function ownSigns(one: Ranked, zone: number) {
  const isCalledPrice = NAMED_PRICE.test(namesAround(one.node, 60)) || (one.isCalledPrice && !one.unknown);
  const isCalledCurrent = one.called?.as === "current";
  return {
    ...{ any: true, isCalledPrice, isCalledCurrent },
    hasFormer: !!one.area.former,
    isBare: !one.hasSymbol,
    isChoice: !!(zone & Zone.choice),
    isBeforeTax: one.terms.tax === "without",
    hasOtherLabel:
      !!one.unknown && /:$/.test(one.caption.before) && !isCalledPrice && !one.isCalledPrice && !isCalledCurrent,
    isInLink: !!(zone & Zone.link),
    isRate: !!one.terms.per,
    isInProse: one.isInProse,
    isHidden: !!(zone & Zone.hidden),
    isAddOn: lineage(one.node).some(
      ({ tag, children }) => tag === "label" && children.some((child) => child.attribute("type") === "checkbox"),
    ),
  };
}

function placeSigns(page: Page, { start, node }: Ranked, heading: PageNode) {
  const [button] = buyButtons(page);
  const isInFirstColumn = !!button && start < button.start && button.start < heading.start;
  const distance =
    start >= heading.start
      ? Math.max(0, start - heading.end)
      : Math.min(3 * (heading.start - start), isInFirstColumn ? button.start - start : Infinity);
  return {
    distance: Math.log2(1 + distance / 150),
    climb: Math.min(8, heading.depth - commonAncestor([heading, node]).depth),
    isInButton: buyButtons(page)
      .slice(0, 20)
      .some((button) => button.contains(node)),
    isByButton: buyButtons(page)
      .slice(0, 20)
      .some((button) => button.start - start > -100 && button.start - start < 400),
  };
}

function mainOf(page: Page, ranked: Ranked[]): Ranked | undefined {
  const [best] = ranked;
  // What stands far from a sold-out product is the price of something else.
  if (!best || best.merit < (isSoldOut(shownStock(page).availability) ? SURE - 1 : LIKELY)) return undefined;
  const rival = ranked.find(({ size }) => size !== best.size);
  const isTied = rival && best.merit < SURE && best.merit - rival.merit < TOO_CLOSE;
  return isTied || isOneOfMany(page, best) ? undefined : best;
}

const lookOf = (node: PageNode): string =>
  `${tagPath(node)} ${node.parent?.attribute("class")} ${node.parent?.parent?.attribute("class")}`;

/** Whether other prices stand as this one does, each in a block of its own: a price list. */
function isOneOfMany(page: Page, { node, size, area, caption, isCalledPrice }: Ranked): boolean {
  const look = lookOf(node);
  const explained = new Set(
    area.amounts.flatMap(({ role, start }) => (role === "not understood" || role === "price" ? [] : start)),
  );
  const label = isCalledPrice ? caption.before.split("|").at(-1) : undefined;
  const peers = shownAmounts(page)
    .filter((it) => it.node.depth === node.depth && it.node.parent !== node.parent && !explained.has(it.start))
    .slice(0, MOST_PEERS)
    .filter((it) => !(it.zone & Zone.hidden) && it.node.end - it.node.start <= 64 && lookOf(it.node) === look)
    .filter(({ start }) => !label || page.text.slice(Math.max(0, start - label.length - 2), start).includes(label));
  const inOwnBlocks = peers.filter((it) => it.node.parent?.parent !== node.parent?.parent);
  // One button under a few prices is a choice of variants.
  if (buyButtons(page).length === 1 && !peers.some(({ isOther }) => isOther)) return peers.length >= 8;
  const differing = (all: typeof peers): number => all.filter((one) => one.size !== size).length;
  return differing(peers) >= 2 || differing(inOwnBlocks) >= 1 || inOwnBlocks.length >= 4;
}

/** Where the page shows this amount as its product's current price. */
export function sightingOf(page: Page, { ranked }: ShownPrices, price: Money): Ranked | undefined {
  return ranked.find(
    ({ size, money, merit, node }) =>
      merit > 0 &&
      !(zonesAt(page, node) & Zone.hidden) &&
      isSameSize(size, Number(price.amount)) &&
      (!money.currency || !price.currency || money.currency === price.currency),
  );
}

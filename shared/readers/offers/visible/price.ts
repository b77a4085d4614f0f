import { commonAncestor, type Page, type PageNode } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { Zone } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import type { Money } from "../../../values/value.ts";
import { ANOTHER_DEAL, REGULAR } from "../../../values/words/lexicon.ts";
import { type Shown, shownAmounts } from "./amounts.ts";
import { namesAround } from "./around.ts";
import { buyButtons } from "./lines.ts";

export interface Ranked extends Shown {
  merit: number;
}

/** Below this an amount is not taken for the price; from `SURE` on it may overrule markup. */
export const LIKELY = 1.5;
export const SURE = 4;
const MAX_CANDIDATES = 200;

export const sameAmount = (one: Money, other: Money): boolean => Number(one.amount) === Number(other.amount);

/** The amounts that may be the main product's price, the likeliest first. */
export const rankedPrices: (page: Page) => Ranked[] = once((page) => {
  const heading = headingOf(page)?.node;
  if (!heading) return [];
  const own = shownAmounts(page).filter((it) => !it.isOther && it.end > heading.start - 1500);
  const current = own.filter(({ role }) => role === "current").slice(0, MAX_CANDIDATES);
  const first = current.find((it) => it.start >= heading.start && !(it.zone & Zone.hidden) && !it.isInProse);
  const buttons = buyButtons(page).slice(0, 20);
  return current
    .map((it) => ({
      ...it,
      merit: ownMerit(it) + placeMerit(it, heading, buttons) + rivalMerit(it, current) + (it === first ? 1 : 0),
    }))
    .sort((a, b) => b.merit - a.merit);
});

function ownMerit(shown: Shown): number {
  const weights: [boolean | number, number][] = [
    [shown.isCalledPrice, 2],
    [shown.isCalledCurrent, 0.7],
    [!shown.hasSymbol, -1],
    [shown.isInProse, -3],
    [ANOTHER_DEAL.test(shown.caption), -2.5],
    // `Service charge:` says that it is something else, unless it is a word for price that is not known.
    [/\p{L}.?:\s*$/u.test(shown.caption) && !shown.isCalledPrice && !shown.isCalledCurrent, -1.8],
    [shown.isPartial, -1.6],
    [shown.zone & Zone.hidden, -3],
    [shown.zone & Zone.link, -2],
    [shown.zone & Zone.choice, -1],
  ];
  return weights.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}

function placeMerit({ start, node }: Shown, heading: PageNode, buttons: PageNode[]): number {
  const distance = start >= heading.start ? Math.max(0, start - heading.end) : 3 * (heading.start - start);
  const climb = heading.depth - commonAncestor([heading, node]).depth;
  const byButton = buttons.some((button) => button.start - start > -100 && button.start - start < 400);
  return 2.5 - 0.7 * Math.log2(1 + distance / 150) - 0.1 * Math.min(climb, 8) + (byButton ? 1 : 0);
}

/** A price that is repeated gains. Of two side by side, the higher is the one that a style sheet strikes through. */
function rivalMerit(shown: Shown, all: Shown[]): number {
  const isRepeated = all.some((it) => it !== shown && sameAmount(it.money, shown.money));
  const isUndercut = all.some((it) => {
    const ratio = Number(it.money.amount) / Number(shown.money.amount);
    const gap = Math.max(it.start - shown.end, shown.start - it.end);
    const isPlain = !it.isPartial && !(it.zone & Zone.hidden) && it.money.currency === shown.money.currency;
    return isPlain && ratio < 1 && ratio > 0.25 && gap <= (it.isCalledCurrent || REGULAR.test(shown.caption) ? 24 : 1);
  });
  return (isRepeated ? 0.4 : 0) - (isUndercut && !shown.isCalledCurrent ? 2 : 0);
}

const isRegular = ({ caption, node }: Shown): boolean =>
  REGULAR.test(caption) || /\bregular\b/.test(namesAround(node, 3));

const shownLists = once((page: Page) =>
  shownAmounts(page)
    .filter((it) => (it.role === "former" || isRegular(it)) && !it.isOther && !(it.zone & Zone.hidden))
    .slice(0, MAX_CANDIDATES),
);

/** The higher, former price that stands beside a price. */
export function listPriceBeside(page: Page, price: Shown): Money | null {
  const isHigher = ({ money }: Shown): boolean => Number(money.amount) > Number(price.money.amount);
  return shownLists(page).find((it) => Math.abs(it.start - price.start) < 80 && isHigher(it))?.money ?? null;
}

/** Where the page shows this amount as its product's current price. */
export function sightingOf(page: Page, price: Money): Ranked | undefined {
  return rankedPrices(page).find(
    ({ money, merit, zone }) =>
      merit > 0 &&
      !(zone & Zone.hidden) &&
      sameAmount(money, price) &&
      (!money.currency || !price.currency || money.currency === price.currency),
  );
}

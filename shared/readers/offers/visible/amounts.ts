import { hintsOf } from "../../../html/head.ts";
import { nodeCovering, type Page, type PageNode, shownText } from "../../../html/page.ts";
import { cardsOn } from "../../../html/regions/cards.ts";
import { hasCents, headingOf } from "../../../html/regions/heading.ts";
import { Zone, zonesAt } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import { namesAround, type PageAmount } from "../../../prices/amount.ts";
import { areaOf, groupsOf, type PriceArea } from "../../../prices/areas.ts";
import type { Span } from "../../../text.ts";
import { type ReadAmount, readAmounts } from "../../../values/amounts.ts";
import { readMoneyColumn } from "../../../values/money.ts";
import type { Money } from "../../../values/value.ts";
import { says } from "../../../values/words/lexicon.ts";
import { NAMED_PRICE } from "../../../values/words/names.ts";
import { buyButtons } from "./buttons.ts";

/** An amount of money on a product's page. */
export interface Shown extends PageAmount {
  zone: number;
  /** It belongs to another product, or to the site's frame. */
  isOther: boolean;
}

const BEFORE_HEADING = 1500;
const MOST_OWN = 300;

export const shownAmounts: (page: Page) => Shown[] = once((page) => {
  const found = readAmounts(page.text).flatMap((amount) => {
    if (isInCode(page.text, amount)) return [];
    const node = nodeCovering(page, amount);
    return amount.symbol === null && !isBarePrice(page, amount, node) ? [] : [{ amount, node }];
  });
  const texts = found.map(({ amount }) => page.text.slice(amount.start, amount.end));
  const moneys = readMoneyColumn(texts, hintsOf(page));
  return found.flatMap(({ amount, node }, index): Shown[] => {
    const money = moneys[index];
    if (!money || !Number(money.amount)) return [];
    const zone = zonesAt(page, node);
    return [
      {
        ...{ start: amount.start, end: amount.end, node, zone },
        money: { ...money, text: presentable(page, amount, money) },
        size: Number(money.amount),
        hasSymbol: amount.symbol !== null,
        isOther: cardsOn(page).isCard(node) || !!(zone & (Zone.others | Zone.frame | Zone.head)),
      },
    ];
  });
});

/** The areas in which the main product's price may stand. Each of its choices, such as a size, is one by itself. */
export const ownAreas: (page: Page) => PriceArea[] = once((page) => {
  const heading = headingOf(page)?.node;
  if (!heading) return [];
  const all = shownAmounts(page);
  // A column with the price and the button may come before the heading's.
  const from = Math.min(heading.start, buyButtons(page)[0]?.start ?? Infinity) - BEFORE_HEADING;
  const own = all.filter(({ isOther, end }) => !isOther && end > from).slice(0, MOST_OWN);
  const borders = own.flatMap(({ node, zone }) => (zone & Zone.choice ? bordersOfChoice(page, node) : []));
  const whole = { start: 0, end: page.text.length };
  return groupsOf(page, own, [heading, ...buyButtons(page), ...borders]).map((group) =>
    areaOf(page, group, all, whole, [heading]),
  );
});

function bordersOfChoice(page: Page, node: PageNode): Span[] {
  let choice = node;
  while (choice.tag !== "option" && choice.parent && zonesAt(page, choice.parent) & Zone.choice) choice = choice.parent;
  return [choice.start, choice.end].map((at) => ({ start: at, end: at }));
}

/** A number without a known currency is a price where a class or a caption says so. */
function isBarePrice(page: Page, amount: ReadAmount, node: PageNode): boolean {
  const [{ text }, { start, end }] = [page, amount];
  // The few letters beside it may be a currency that is not known.
  const fills = node.end - node.start <= end - start + (hasCents(amount) ? 5 : 2);
  if (fills && NAMED_PRICE.test(namesAround(node, 12))) return true;
  if ((end < text.length && text[end] !== "\n") || text[start - 2] !== ":") return false;
  return says(
    /\p{L}{4,}$/u.exec(text.slice(Math.max(0, start - 16), start - 2))?.[0] ?? "",
    "price",
    hintsOf(page).language,
  );
}

/** The `TL205` of a model's name is no sum in lira. */
const isInCode = (text: string, { start, end }: Span): boolean =>
  /^[A-Z]{1,3}\d+[A-Z]*$/.test(text.slice(start, end)) &&
  (text[start - 1] === "-" || /^\w|^ [A-Z]/.test(text.slice(end, end + 2)));

/** Cents in an element of their own have no mark before them, and `$7450` would mislead. */
function presentable(page: Page, amount: Span, money: Money): string {
  const isSplit = /\d\s+\d\d(?!\d)/.test(page.text.slice(amount.start, amount.end));
  return isSplit ? `${money.amount} ${money.currency ?? ""}`.trim() : shownText(page, amount);
}

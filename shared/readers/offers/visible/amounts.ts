import { hintsOf } from "../../../html/head.ts";
import { nodeCovering, type Page, type PageNode, shownText } from "../../../html/page.ts";
import { cardsOn } from "../../../html/regions/cards.ts";
import { hasCents } from "../../../html/regions/heading.ts";
import { Zone, zonesOf } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import type { Span } from "../../../text.ts";
import { type ReadAmount, readAmounts } from "../../../values/amounts.ts";
import { readMoneyColumn } from "../../../values/money.ts";
import type { Money } from "../../../values/value.ts";
import { CURRENT, NAMED_CURRENT, NAMED_PRICE, OPENING, PRICE } from "../../../values/words/lexicon.ts";
import { type AmountRole, aroundOf, isBeforeTax, namesAround, roleOf } from "./around.ts";

/** An amount of money on the page, and what stands around it. */
export interface Shown extends Span {
  node: PageNode;
  money: Money;
  hasSymbol: boolean;
  caption: string;
  zone: number;
  role: AmountRole;
  /** It belongs to another product. */
  isOther: boolean;
  /** Its class or caption calls it a price. */
  isCalledPrice: boolean;
  isCalledCurrent: boolean;
  /** It is less than a buyer ends up paying: before tax, or where an auction began. */
  isPartial: boolean;
  isInProse: boolean;
}

export const shownAmounts: (page: Page) => Shown[] = once((page) => {
  const all = readAmounts(page.text);
  const found = all.flatMap((amount, index) => {
    if (isInCode(page.text, amount)) return [];
    const node = nodeCovering(page, amount);
    if (amount.symbol === null && !isBarePrice(page, amount, node)) return [];
    return [{ amount, node, from: all[index - 1]?.symbol ? (all[index - 1] as Span).end : 0 }];
  });
  const texts = found.map(({ amount }) => page.text.slice(amount.start, amount.end));
  const moneys = readMoneyColumn(texts, hintsOf(page));
  return found.flatMap(({ amount, node, from }, index) => {
    const money = moneys[index];
    if (!money || !(Number(money.amount) > 0)) return [];
    return [described(page, amount, node, { ...money, text: presentable(page, amount, money) }, from)];
  });
});

/** A number without a known currency is a price where a class or a caption says so. */
function isBarePrice({ text }: Page, amount: ReadAmount, node: PageNode): boolean {
  const { start, end } = amount;
  // The few letters beside it may be a currency that is not known.
  const fills = node.end - node.start <= end - start + (hasCents(amount) ? 5 : 2);
  if (fills && NAMED_PRICE.test(namesAround(node, 12))) return true;
  const endsLine = end === text.length || text[end] === "\n";
  return endsLine && text[start - 2] === ":" && PRICE.test(text.slice(Math.max(0, start - 9), start));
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

function described(page: Page, amount: ReadAmount, node: PageNode, money: Money, from: number): Shown {
  const { start, end } = amount;
  const zone = zonesOf(page)[node.order] as number;
  const around = aroundOf(page, amount, node, from);
  const { caption, before, after, names } = around;
  const rest = node.end - node.start - (end - start);
  return {
    ...{ start, end, node, money, zone, caption },
    hasSymbol: amount.symbol !== null,
    role: roleOf(around, zone),
    isOther: cardsOn(page).isCard(node) || !!(zone & (Zone.others | Zone.frame | Zone.head)),
    isCalledPrice: NAMED_PRICE.test(namesAround(node, 60)) || PRICE.test(caption),
    isCalledCurrent: CURRENT.test(caption) || NAMED_CURRENT.test(names),
    isPartial: OPENING.test(caption) || isBeforeTax(around),
    isInProse: rest > 64 || (rest > 12 && before.length + after.length > 70),
  };
}

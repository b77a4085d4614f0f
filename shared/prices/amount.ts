import { namesOf } from "../html/marks.ts";
import type { Page, PageNode } from "../html/page.ts";
import { isHiddenItself, isStruckItself } from "../html/regions/zones.ts";
import { once } from "../lists.ts";
import type { Span } from "../text.ts";
import type { Money } from "../values/value.ts";

/** What an amount is, beside others. Only `price` is what any buyer pays for one new piece. */
export type AmountRole =
  | "price"
  | "former"
  | "saving"
  | "per unit"
  | "instalment"
  | "for members"
  | "for several"
  | "used"
  | "delivery"
  | "extra"
  | "end of a range"
  | "on other terms"
  | "hidden"
  | "not understood";

/** An amount of money in a page's text. */
export interface PageAmount extends Span {
  node: PageNode;
  money: Money;
  size: number;
  hasSymbol: boolean;
}

export const isSameSize = (a: number | undefined, b: number | undefined): boolean =>
  a !== undefined && b !== undefined && Math.abs(a - b) < 0.0005;

const MOST_LEVELS = 5;

/** The names of the elements that hold little besides this node. */
export function namesAround(node: PageNode, slack: number): string {
  let names = "";
  let at: PageNode | null = node;
  for (let level = 0; at && level < MOST_LEVELS && at.end - at.start <= node.end - node.start + slack; level++) {
    names += ` ${namesOf(at)}`;
    at = at.parent;
  }
  return names;
}

/** What a price's own box does to it. A whole list or page that is hidden is shown by a script. */
const LARGEST_BOX = 200;

interface Look {
  isStruck: boolean;
  isHidden: boolean;
}

const PLAIN: Look = { isStruck: false, isHidden: false };

const looksOn = once((_: Page) => new Map<PageNode, Look>());

export function lookAt(page: Page, node: PageNode | null): Look {
  if (!node || node.end - node.start > LARGEST_BOX) return PLAIN;
  let look = looksOn(page).get(node);
  if (!look) {
    const outer = lookAt(page, node.parent);
    look = {
      isStruck: outer.isStruck || isStruckItself(page, node),
      isHidden: outer.isHidden || isHiddenItself(page, node),
    };
    looksOn(page).set(node, look);
  }
  return look;
}

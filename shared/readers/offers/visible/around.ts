import type { Page, PageNode } from "../../../html/page.ts";
import { namesOf, Zone } from "../../../html/regions/zones.ts";
import type { Span } from "../../../text.ts";
import {
  ASIDE_AFTER,
  ASIDE_BEFORE,
  BEFORE_TAX,
  BULK,
  CURRENT,
  FORMER,
  NAMED_ASIDE,
  NAMED_CURRENT,
  NAMED_FORMER_AT_PRICE,
  PRICE,
} from "../../../values/words/lexicon.ts";

export type AmountRole = "current" | "former" | "aside";
const OPENS_CAPTION = /^(?!\s*(?:\/|per ))(?:\D{0,20}(?::|free|gratis)|\D{0,12}\d)/i;
/** `Discount price:` names a price, and `Price of delivery:` does not. */
const ENDS_IN_PRICE = new RegExp(`(?<!(?:shipping|delivery) )${PRICE.source}\\W*$`, "iu");
const REACH = 40;
const MAX_LEVELS = 5;

/** The names of the elements that hold little besides this node. */
export function namesAround(node: PageNode, slack: number): string {
  let names = "";
  let at: PageNode | null = node;
  for (let level = 0; at && level < MAX_LEVELS && at.end - at.start <= node.end - node.start + slack; level++) {
    names += ` ${namesOf(at)}`;
    at = at.parent;
  }
  return names;
}

/** The words before an amount on its line or, where there are none, a short line above that holds no figure. */
function captionOf(text: string, start: number, from: number): string {
  const lines = text.slice(Math.max(from, start - REACH), start).split("\n");
  const [own = "", above = ""] = lines.reverse();
  if (/\p{L}/u.test(own)) return own;
  const isWhole = lines.length > 2 && !/\d/.test(above);
  return above.endsWith(":") || (isWhole && above.split(" ").length <= 2 && (PRICE.test(above) || FORMER.test(above)))
    ? above
    : own;
}

type Around = Record<"caption" | "before" | "after" | "names", string>;

export function aroundOf({ text }: Page, { start, end }: Span, node: PageNode, from: number): Around {
  const before = text.slice(Math.max(0, start - 2 * REACH), start);
  return {
    caption: captionOf(text, start, from),
    before: before.slice(before.lastIndexOf("\n") + 1),
    after: text.slice(end, end + 2 * REACH).split("\n", 1)[0] as string,
    names: namesAround(node, 3),
  };
}

export function roleOf({ caption, before, after, names }: Around, zone: number): AmountRole {
  if (zone & Zone.struck || NAMED_FORMER_AT_PRICE.test(names)) return "former";
  const isCurrent = CURRENT.test(caption);
  if (!isCurrent && FORMER.test(caption)) return "former";
  // In `£20 Delivery: £3` the word belongs to the next amount.
  // After a dash it is the upper end of a range.
  const isFee =
    /^\s*\+\s*$/.test(caption) ||
    (/^ ?[-–] ?$/.test(caption) && /\d/.test(before)) ||
    BULK.test(before) ||
    (ASIDE_AFTER.test(after) && !OPENS_CAPTION.test(after));
  if (isFee || (!isCurrent && ASIDE_BEFORE.test(caption) && !ENDS_IN_PRICE.test(caption))) return "aside";
  return NAMED_ASIDE.test(names) && !NAMED_CURRENT.test(names) ? "aside" : "current";
}

/** In `£10 ex VAT (£12)` and `£12 (ex VAT £10)` the words go with £10 alone. */
export function isBeforeTax({ caption, before, after }: Around): boolean {
  const followsAmount = /\d/.test(before) && !/[(:]\s*\p{L}/u.test(caption) && !caption.trim().endsWith(":");
  const trailing = after.slice(0, 24).replace(/\([^)]*\d[.,].*|\d[.,].*/, "");
  return (BEFORE_TAX.test(caption) && !followsAmount) || BEFORE_TAX.test(trailing);
}

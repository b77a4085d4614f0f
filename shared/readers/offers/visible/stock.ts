import { hintsOf } from "../../../html/head.ts";
import { type Page, type PageNode, shownText } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { Zone, zonesAt } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import { namesAround } from "../../../prices/amount.ts";
import { isSoldOut, stockIn } from "../../../values/stock.ts";
import { hasMeaning, isUnknown, type Phrase, says } from "../../../values/words/lexicon.ts";
import { buyButtons, isDisabled, isOwn, wordsOn } from "./buttons.ts";

/** What a person sees of a product's stock. */
export interface ShownStock {
  availability: string | null;
  /** Its words and its button say the same, so it may overrule markup. */
  isSure: boolean;
  /** It is said in words. */
  isWorded: boolean;
  button: "works" | "disabled" | "none";
}

interface Line {
  node: PageNode;
  availability: string;
  /** It only offers to write when the thing is back, or says that more will come. */
  isHint: boolean;
}

const LONGEST_LINE = 200;
const BEFORE_HEADING = 100;
const REACH = 1500;
const BY_BUTTON = 400;
const MOST_UNKNOWN = 5;
const FILTER_COUNT = /\(\d+\)$/;
/** Themes keep one of these for each state, and show it by a linked style sheet. */
const IDLE = /\b(badge|tooltip|swatch|popover|popup|overlay|ribbon|error|template)s?\b/;
const OF_A_BRANCH = /\b(pick ?up|collect|in ?store|store (stock|availability))\b/;

function isAboutOther(clause: Phrase[]): boolean {
  const rest = clause.filter((one) => !hasMeaning([one], "soldOut", "notYet", "inStock", "preOrder", "backOrder"));
  const isDelivered = hasMeaning(clause, "inStock") && hasMeaning(rest, "delivery");
  const isHint = hasMeaning(clause, "notYet");
  return (
    rest.filter(isUnknown).length > MOST_UNKNOWN ||
    hasMeaning(rest, "choose", "used") ||
    (hasMeaning(rest, "condition") && !isHint) ||
    (hasMeaning(rest, "pickUp") && !isDelivered)
  );
}

/** The lines on stock near the heading or the buy button. Those among a product's choices are about one variant. */
function linesOn(page: Page, heading: PageNode): Line[] {
  const [button] = buyButtons(page);
  const { language } = hintsOf(page);
  return page.texts.flatMap((node, at): Line[] => {
    const isNear = node.start >= heading.start - BEFORE_HEADING && node.start <= heading.end + REACH;
    if (!isNear && !(button && Math.abs(node.start - button.start) < BY_BUTTON)) return [];
    if (heading.contains(node) || node.end - node.start > LONGEST_LINE || !isOwn(page, node)) return [];
    const text = shownText(page, node);
    if (zonesAt(page, node) & (Zone.choice | Zone.link) || FILTER_COUNT.test(text)) return [];
    const [, label, rest = text] = /^([^:]{3,30}): (.+)/.exec(text) ?? [];
    const said =
      stockIn(rest, language, isAboutOther) ??
      (label ? stockIn(text.replace(":", ""), language, isAboutOther) : undefined);
    if (!said || isOfBranch(page, node, label ?? labelBefore(page, at))) return [];
    return [{ node, availability: said.availability, isHint: said.meaning === "notYet" }];
  });
}

/** A few words in the same small box, just before. */
function labelBefore(page: Page, at: number): string {
  const [node, before] = [page.texts[at] as PageNode, page.texts[at - 1]];
  let box = node;
  while (before && box.parent && !box.contains(before)) box = box.parent;
  return before && before.end - before.start <= 30 && box.end - box.start <= 90 ? shownText(page, before) : "";
}

function isOfBranch(page: Page, node: PageNode, label: string): boolean {
  const { language } = hintsOf(page);
  return (
    (says(label, "pickUp", language) && !says(label, "delivery", language)) || OF_A_BRANCH.test(namesAround(node, 120))
  );
}

export const shownStock: (page: Page) => ShownStock = once((page) => {
  const heading = headingOf(page)?.node;
  const buttons = buyButtons(page);
  const working = buttons.find((one) => !isDisabled(one));
  const button = working ? "works" : buttons.length ? "disabled" : "none";
  const all = heading ? linesOn(page, heading) : [];
  const lines = working ? all.filter((line) => !isIdle(line, all)) : all;
  const line = lines.find(({ isHint }) => !isHint) ?? lines[0];
  if (line)
    return {
      availability: line.availability,
      isSure: isSoldOut(line.availability) !== !!working,
      isWorded: true,
      button,
    };
  const isEarly = !!working && hasMeaning(wordsOn(page, working), "preOrder");
  return {
    availability: working ? (isEarly ? "PreOrder" : "InStock") : null,
    isSure: isEarly,
    isWorded: isEarly,
    button,
  };
});

/** Beside a button that works, "Sold out" is often a badge that is not shown, or is about another colour. */
function isIdle({ node, availability, isHint }: Line, all: Line[]): boolean {
  if (!isSoldOut(availability)) return false;
  return isHint || IDLE.test(namesAround(node, 30)) || all.some((other) => !isSoldOut(other.availability));
}

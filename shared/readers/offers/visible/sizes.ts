// A product's choices as its page shows them: buttons, radio buttons or the options of a menu.

import { hintsOf } from "../../../html/head.ts";
import { namesOf } from "../../../html/marks.ts";
import { type Page, type PageNode, shownText, TEXT } from "../../../html/page.ts";
import { headingOf } from "../../../html/regions/heading.ts";
import { isStruckItself } from "../../../html/regions/zones.ts";
import { once } from "../../../lists.ts";
import { isSoldOut, stockIn } from "../../../values/stock.ts";
import type { Money } from "../../../values/value.ts";
import { says } from "../../../values/words/lexicon.ts";
import { shownAmounts } from "./amounts.ts";
import { isOwn } from "./buttons.ts";

export interface Choice {
  label: string;
  isOut: boolean;
  isSelected: boolean;
  price: Money | undefined;
}

const REACH = 2500;
const LONGEST_CHOICE = 70;
const MOST_CHOICES = 60;
const SIZE =
  /^(?:(?:EU|UK|US|DE|FR|IT|[WL]) ?)?(?:\d?X{0,3}[SL]|M|\d{1,3}(?:[.,]5| ?[½⅓⅔]| \d\/\d)?)(?:[ /-]{1,3}(?:(?:EU|UK|US|[WL]) ?)?(?:\d?X{0,3}[SLRT]|M|\d{1,3}(?:[.,]5)?)){0,2}$/i;
const NAMED_CHOICES = /\b(sizes?|variants?|variations?|swatch(es)?|colou?rs?)\b/;
const NAMED_OTHER =
  /\b(qty|quantity|pag(e|er|es|ing|ination)|rating|stars?|sort|slide\w*|dots?|thumb\w*|tabs?|guide|chart)\b/;
const NAMED_OUT = /\b(disabled|sold ?out|unavailable|not available|out of stock|no ?stock|oos|crossed)\b/;
const NAMED_SELECTED = /\b(selected|active|checked|current)\b/;

const within = (page: Page, node: PageNode): PageNode[] =>
  page.nodes.slice(node.order, Math.min(node.lastOrder, node.order + 20) + 1);
const namesAt = (node: PageNode): string => `${namesOf(node)} ${node.attribute("name") ?? ""}`.toLowerCase();
/** A class such as `disabled:opacity-50` is there in every state. */
const statesOf = (node: PageNode): string =>
  (node.attribute("class") ?? "")
    .replace(/\S+:\S+/g, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z]+/gi, " ")
    .toLowerCase();
const isSet = (node: PageNode, ...names: string[]): boolean =>
  names.some((name) => node.attribute(name) !== undefined || node.attribute(`aria-${name}`) === "true");

function choiceAt(page: Page, node: PageNode): Choice | undefined {
  const previous = node.parent?.children[node.index - 1];
  const parts = [...(previous?.tag === "input" ? [previous] : []), ...within(page, node)].filter(
    ({ tag }) => tag !== TEXT,
  );
  if (
    !parts.some(
      (one) =>
        /^(option|button|input|label|a)$/.test(one.tag) || /radio|option|button/.test(one.attribute("role") ?? ""),
    )
  )
    return undefined;
  const { language } = hintsOf(page);
  const amount = shownAmounts(page).find(({ start }) => start >= node.start && start < node.end);
  const own = within(page, node).filter(({ tag }) => tag === TEXT);
  const [label = "", ...rest] = own.flatMap((one) =>
    shownText(page, { start: one.start, end: Math.max(one.start, Math.min(one.end, amount?.start ?? Infinity)) }).split(
      / [-–—(] ?|: | \|/,
    ),
  );
  if (!label.trim() || says(label, "choose", language) || (node.tag === "option" && node.attribute("value") === ""))
    return undefined;
  // Words that a linked sheet may hide stand in every choice, so only an option's own words count.
  const isWordedOut =
    node.tag === "option" && isSoldOut(stockIn([...rest, shownText(page, node)].join(", "), language)?.availability);
  return {
    label: label.replace(/[\s(–—-]+$/, ""),
    isOut:
      isWordedOut ||
      parts.some(
        (one) =>
          isSet(one, "disabled") ||
          NAMED_OUT.test(statesOf(one)) ||
          one.attribute("data-available") === "false" ||
          (!amount && isStruckItself(page, one)),
      ),
    isSelected: parts.some((one) => isSet(one, "selected", "checked", "pressed") || NAMED_SELECTED.test(statesOf(one))),
    price: amount && !/\+\s?$/.test(page.text.slice(amount.start - 2, amount.start)) ? amount.money : undefined,
  };
}

function choicesIn(page: Page, group: PageNode): Choice[] {
  const members = group.children.filter(({ tag, start, end }) => end > start && tag !== TEXT && tag !== "legend");
  if (
    members.length < 2 ||
    members.length > MOST_CHOICES ||
    members.some(({ start, end }) => end - start > LONGEST_CHOICE)
  )
    return [];
  const choices = members
    .filter(({ tag }) => tag === members.at(-1)?.tag)
    .flatMap((member) => choiceAt(page, member) ?? []);
  const names = [group, group.parent ?? group, ...within(page, members.at(-1) as PageNode)].map(namesAt).join(" ");
  if (choices.length < 2 || new Set(choices.map(({ label }) => label)).size < choices.length) return [];
  const areSizes =
    choices.every(({ label }) => SIZE.test(label)) && choices[0]?.label !== "1" && choices[0]?.label !== "0";
  return (areSizes || NAMED_CHOICES.test(names) || choices.every(({ price }) => price)) && !NAMED_OTHER.test(names)
    ? choices
    : [];
}

/** Each group of choices, such as the sizes and the colours. Sizes come first. */
export const choicesOn: (page: Page) => Choice[][] = once((page) => {
  const heading = headingOf(page)?.node;
  const isSizes = (choices: Choice[]): number => Number(choices.every(({ label }) => SIZE.test(label)));
  return page.nodes
    .filter(
      (node) =>
        heading &&
        node.children.length > 1 &&
        node.start >= heading.end &&
        node.start < heading.end + REACH &&
        isOwn(page, node),
    )
    .map((group) => choicesIn(page, group))
    .filter(({ length }) => length)
    .sort((a, b) => isSizes(b) - isSizes(a));
});

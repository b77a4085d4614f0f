// What the name of a member says of its value. Programmers name them in English, and shops' tables in any language.

import { LRUCache } from "lru-cache";
import type { Step } from "../../data/leaves.ts";
import { currenciesOf, words } from "../../values/currencies.ts";
import { inferType } from "../../values/infer.ts";
import { hasMeaning, phrasesIn } from "../../values/words/lexicon.ts";
import { NAMED_FORMER, NAMED_PRICE, NAMED_REGULAR } from "../../values/words/names.ts";

/** Without a namespace or an attribute's mark, in lower case between spaces. */
export const wordsOf = (key: string): string =>
  key
    .replace(/^@?(?:\w{1,12}:(?=\p{L}))?/u, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{M}]+/gu, " ")
    .toLowerCase()
    .trim();

/** These only say that a value follows, so what it is stands a step before them. */
const FILLER =
  /^(?:value|amount|raw|text|formatted\w*|display\w*|(?:cent|formatted|display) (?:amount|value)|cents|href|node|rendered|en|content|full|default)?$/;

const nameOfStep = (step: Step): string =>
  typeof step === "string" ? step : typeof step === "object" && "is" in step ? step.is : "";

/** The place in a path of the step that names its value. */
export function namingStep(path: Step[]): number {
  const at = path.findLastIndex((step) => !FILLER.test(wordsOf(nameOfStep(step))));
  const amount = path.findLastIndex((step) => NAMED_PRICE.test(wordsOf(nameOfStep(step))));
  return at >= 0 ? at : amount >= 0 ? amount : path.length - 1;
}

export const wordsOfPath = (path: Step[]): string => wordsOf(nameOfStep(path[namingStep(path)] ?? ""));

export const allWordsOf = (path: Step[]): string => path.map((step) => wordsOf(nameOfStep(step))).join(" ");

/** `regular` is the price unless a sale's stands beside it. `other` is an amount that is no price of the row. */
export type PriceRole = "price" | "sale" | "regular" | "former" | "other";

const OTHER_AMOUNT =
  /\b(?:unit|per|shipping|delivery|postage|freight|fee|deposit|sav(?:e|ings?)|discount|percent\w*|instal+ments?|monthly|members?|club|wholesale|purchase|supplier|max\w*|high\w*|used|date|until|from date|id|type|currency|count|label|diff\w*|points|rate)\b/;
const SALE =
  /\b(?:sale|special|discounted|reduced|promo\w*|final|deal|now|current|selling|actual)\b|(?:sale|special|final)price/;
const FORMER = /\b(?:strike\w*|crossed|last|yesterday|prior)\b/;

const roles = new LRUCache<string, { role: PriceRole | undefined }>({
  max: 5000,
  memoMethod: (words) => ({ role: roleOfWords(words) }),
});

function roleOfWords(words: string): PriceRole | undefined {
  const phrases = phrasesIn(words);
  const isPrice = NAMED_PRICE.test(words) || inferType(words, []) === "money";
  if (OTHER_AMOUNT.test(words.replace(/\b(?:before|without|with|after) discount\b/, "")))
    return isPrice ? "other" : undefined;
  if (NAMED_FORMER.test(words) || FORMER.test(words) || /\b(?:prev|before)\b|without discount/.test(words))
    return "former";
  if (NAMED_REGULAR.test(words) || /\b(?:base|normal)\b/.test(words) || hasMeaning(phrases, "regular"))
    return "regular";
  if (hasMeaning(phrases, "former")) return "former";
  if (SALE.test(words) || /(?:with|after) discount/.test(words)) return "sale";
  return isPrice ? "price" : undefined;
}

/** What an amount under this name would be. Undefined if the name does not say. */
export const roleOfName = (name: string): PriceRole | undefined => roles.memo(wordsOf(name.slice(0, 100))).role;

/** In `compareAtPrice.min.amount` the role stands further out than the name. */
export function roleOfPath(path: Step[]): PriceRole | undefined {
  const all = path.map((step) => roleOfName(nameOfStep(step)));
  const isAmount = (step: Step): boolean => NAMED_PRICE.test(wordsOf(nameOfStep(step)));
  const outer = all.find((role, at) => role && role !== "price" && isAmount(path[at] as Step));
  return outer ?? all[namingStep(path)] ?? (OTHER_AMOUNT.test(wordsOfPath(path)) ? "other" : all.findLast(Boolean));
}

const PLAIN_WORDS = new Set(
  words(`sell min lowest from gross net incl inc including excl ex excluding tax vat with without in at of the value raw
    float num numeric number decimal formatted display text string cents cent minor micros product item offer total
    list through compare base normal recommended suggested discount after`),
);

/** Whether a name has no word that might make it somebody's special price, as `employeePrice` has. */
export const isPlainPriceName = (name: string): boolean =>
  wordsOf(name)
    .split(" ")
    .every(
      (word) =>
        PLAIN_WORDS.has(word) || currenciesOf(word.toUpperCase()).length || (roleOfName(word) ?? "other") !== "other",
    );

export const isEarlier = (role: PriceRole | undefined): boolean => role === "former" || role === "regular";

const FRAME =
  /\b(?:menus?|nav\w*|footer|header|breadcrumbs?|facets?|filters?|aggregations?|refinements?|locales?|languages?|countries|currencies|translations?|errors?|links|config|settings|sort\w*)\b/;

/** Whether a list is of a site's menus, filters or settings. */
export const isFrame = (path: Step[]): boolean => FRAME.test(allWordsOf(path.slice(-3)));

const ASIDE =
  /\b(?:related|recommend\w*|suggest\w*|similar|(?:up|cross) ?sells?|also|recent\w*|popular|sponsored|alternatives?|fallback|history|sold|expired|deleted|removed|archived|closed)\b/;

/** Whether a list holds other things than those that were asked for, or things that have gone. */
export const isAside = (path: Step[]): boolean => ASIDE.test(allWordsOf(path));

import { hintsOf } from "../../../html/head.ts";
import { wordsOf } from "../../../html/marks.ts";
import { type Page, type PageNode, shownText, textIndexAt } from "../../../html/page.ts";
import { maxBy, median, spread } from "../../../lists.ts";
import { stockIn } from "../../../values/stock.ts";
import { hasMeaning, phrasesIn } from "../../../values/words/lexicon.ts";
import { hasCaption, LOCAL_FEATURES } from "../contexts/features.ts";
import { type Cell, type Column, cellsOf } from "./columns.ts";
import { tickingIn } from "./ticking.ts";

// What a person would call a column.

const BY_FORM: [RegExp, string][] = [
  [/^\(?[0-5][.,]\d\)?$|^[0-5](?:[.,]\d+)? ?(?:\/ ?5|out of 5|stars?|von 5|sur 5|de 5)/i, "rating"],
  [/^\(\d[\d.,]*k?\)$|^\d[\d.,]* (?:reviews?|ratings?|bewertungen|avis)$/i, "reviews"],
  [/^\D{0,8}\d{1,2} ?%\D{0,8}$/, "discount"],
  [/^[\d.,]+ ?(?:m²|m2|qm|sq\.? ?(?:ft|m))$/i, "area"],
  [/^[\d.,\s]+ ?(?:km|miles|mi)$/i, "distance"],
  [/^[\d.,]+ ?(?:k?g|lbs?|oz|[mc]?l)$/i, "size"],
  [/^\d+ (?:bed(?:room)?s?|rooms?|zimmer|pièces)$/i, "rooms"],
  [/^\d{1,4}[./-]\d\d?[./-]\d{2,4}$|^(?:\d\d? )?\p{L}{3,9}\.? (?:\d\d?,? )?20\d\d$/u, "date"],
  [/^(?:19|20)\d\d$/, "year"],
  [/^\d\d?[:.]\d\d ?(?:[ap]\.?m\.?|uhr)$|^\d\d?:\d\d$/i, "time"],
  [/^\d{5} \p{Lu}\p{Ll}{2}/u, "location"],
  [/^[\d.,]+ ?[x×] ?[\d.,]+(?: ?[x×] ?[\d.,]+)? ?[mc]?m$/i, "dimensions"],
  [/\d.{0,6}(?:\/|per ) ?\d* ?(?:k?g|m?l|oz|lb)\b/i, "unit_price"],
];

function kindOf(text: string, page: Page): string | undefined {
  const { language } = hintsOf(page);
  const phrases = text.length <= 60 ? phrasesIn(text, language) : [];
  if (phrases.length && stockIn(text, language)) return "stock";
  return (
    tickingIn(text, page) ??
    BY_FORM.find(([form]) => form.test(text))?.[1] ??
    (hasMeaning(phrases, "delivery") ? "delivery" : undefined)
  );
}

/** By what most of its values are. */
function nameByContent(column: Column): string | undefined {
  const kinds = spread(cellsOf(column), 20).map(({ text, record }) => kindOf(text, record.page));
  return usualOf(kinds, 0.6);
}

/** The word that most of its values have beside a figure, as in "145 comments". */
function nameByUnit(column: Column): string | undefined {
  const units = spread(cellsOf(column), 20).map(
    ({ text }) =>
      (/^\W*\d[\d.,\s]*(\p{L}{4,})\W*$|^(\p{L}{4,}):? \d[\d.,]*$/u.exec(text) ?? []).findLast(Boolean) ?? "",
  );
  return asName(usualOf(units, 0.7) ?? "") || undefined;
}

/** What the markup calls the elements around its values, from the inside out, each as its words. */
function marksAround(column: Column): string[][] {
  const marks: string[][] = [];
  for (let at = (cellsOf(column)[0] as Cell).spot.skeleton; at.parent && marks.flat().length < 12; at = at.parent)
    marks.push([at.tag], ...at.marks.map(wordsOf));
  return marks;
}

/** In `color-secondary` and `size-small` the word is about looks. */
const tellingIn = (words: string[]): string[] =>
  words.filter((word, at) => TELLING_WORDS.test(word) && !(OF_LOOKS.test(word) && at < words.length - 1)).reverse();

/** What the nearest marks say that a value is, as `listing__contract-type` does. Most marks say nothing of the kind. */
function namesByMarkup(column: Column): string[] {
  const { skeleton } = (cellsOf(column)[0] as Cell).spot;
  const near = [skeleton, skeleton.parent, skeleton.parent?.parent].filter((one) => one?.parent);
  return near
    .flatMap((one) => one?.marks.filter((mark) => !/\d/.test(mark)) ?? [])
    .flatMap((mark) => {
      const words = wordsOf(mark.replace(/--.*/, "").replace(/^.*__/, ".")).filter((word) => !EMPTY_WORDS.test(word));
      const at = words.findLastIndex((word) => NOUNS.test(word) || tellingIn([word, ""]).length > 0);
      return at < 0 ? [] : words.slice(Math.max(0, Math.min(at, words.length - 2)), at + 2).join("_");
    });
}

/** The element in which the text at `index` is a caption, if the captions there stand after their values. */
function captionedFromBelow(page: Page, index: number): PageNode | undefined {
  const holderOf = (at: number): PageNode | undefined => {
    let holder = page.texts[at];
    while (holder?.parent && holder.parent.start === holder.start && holder.parent.end === holder.end)
      holder = holder.parent;
    return holder;
  };
  const caption = holderOf(index);
  const group = caption?.parent;
  if (!group || !/^(dt|label)$/.test(caption.tag) || /[:：]\s*$/.test(shownText(page, caption))) return undefined;
  const [first, last] = [holderOf(textIndexAt(page, group.start)), holderOf(textIndexAt(page, group.end) - 1)];
  return first?.tag !== caption.tag && last?.tag === caption.tag ? group : undefined;
}

function captionOf(column: Column): string {
  const { spot, record } = cellsOf(column)[0] as Cell;
  const [{ page }, { node }] = [record, spot];
  if (captionedFromBelow(page, textIndexAt(page, node.end))?.contains(node))
    return asName(usualFeature(column, "next") ?? "");
  const isBefore = hasCaption(spot, record) && !captionedFromBelow(page, textIndexAt(page, node.start) - 1);
  return isBefore ? asName(usualFeature(column, "label") ?? "") : "";
}

/**
 * The names that would do, the best first: by its caption, by its values, by what its markup calls it, and
 * last those that fit any column.
 */
export function namesFor(column: Column, isNumber: boolean): string[] {
  const told = [captionOf(column), nameByContent(column), marksAround(column).flatMap(tellingIn)[0]].filter(
    (name) => !!name,
  );
  const own = [nameByUnit(column), ...namesByMarkup(column)];
  const isLong = (median(cellsOf(column).map(({ text }) => text.length)) ?? 0) > LONG_TEXT;
  const plain = isNumber ? ["number", "count", "figure"] : [...(isLong ? ["description", "summary"] : []), ...ANY_TEXT];
  const further = told.slice(0, 1).flatMap((name) => (isNumber ? `${name}_value` : [`${name}_text`, `${name}_note`]));
  return [...told, ...own, ...further, ...plain].filter((name) => name !== undefined);
}

export const asName = (text: string): string =>
  text
    .replaceAll("{n}", "")
    .toLowerCase()
    .match(/[\p{L}\p{M}\d]+/gu)
    ?.slice(0, 4)
    .join("_") ?? "";

/** The value that at least this share of them are. */
function usualOf(values: (string | undefined)[], share: number): string | undefined {
  const count = (value: string | undefined): number => values.filter((other) => other === value).length;
  const usual = maxBy(new Set(values), count);
  return count(usual) >= share * values.length ? usual : undefined;
}

function usualFeature(column: Column, kind: "header" | "label" | "next"): string | undefined {
  const values = cellsOf(column).map(({ spot, record }) => LOCAL_FEATURES[kind]?.(spot, record, undefined)[0]);
  return usualOf(values, 0.7);
}

export function headerOf(column: Column): string | undefined {
  return asName(usualFeature(column, "header") ?? "") || undefined;
}

const TELLING_WORDS =
  /^(brand|title|subtitle|description|summary|date|time|age|author|authors|company|employer|location|address|city|venue|category|rating|score|reviews?|stock|availability|delivery|shipping|discount|salary|year|size|area|rooms|colou?r|sku|code|status|seller|user|rank|mileage)$/;

const OF_LOOKS = /^(colou?r|size)$/;
/** These name a column only where nothing else does. */
const NOUNS =
  /^(abstract|amenities|badge|caption|comments|condition|credit|deadline|desc|dimensions|distance|duration|excerpt|features?|finance|financing|floor|format|fuel|genre|headline|language|level|material|model|platform|promotion|publisher|quantity|region|requirements?|ribbon|sector|snippet|source|specs?|state|tags?|teaser|type|variant|vendor|version|warranty)$/;
const EMPTY_WORDS =
  /^(product|products|item|items|list|listing|card|tile|result|results|search|text|txt|value|label|span|div|box|wrapper|container|content|inner|outer|body|main|section|element|component|module|field|cell|link|line|data|views?|css|the|wrap|grid|small|mini|visible|name|price|image|img)$/;
const ANY_TEXT = ["text", "details", "note", "info", "extra"];
const LONG_TEXT = 80;

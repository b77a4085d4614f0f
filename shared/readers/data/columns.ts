// The columns that a list's records have, and which of them a person would want.

import { type Leaf, OWN_KEY, ownLeavesOf, type Place, type Plain, placeText } from "../../data/leaves.ts";
import type { Item } from "../../data/lists.ts";
import { groupedBy, maxBy, median, shareOf } from "../../lists.ts";
import { inferType } from "../../values/infer.ts";
import { parseMoney } from "../../values/money.ts";
import { availabilityNamed } from "../../values/stock.ts";
import type { FieldType } from "../../values/value.ts";
import { allWordsOf, isPlainPriceName, type PriceRole, roleOfPath, wordsOfPath } from "./names.ts";
import { flagOf, plainText } from "./values.ts";

export interface Column extends Place {
  /** The words of its name, and of its whole path. */
  words: string;
  allWords: string;
  values: Plain[];
  texts: string[];
  /** The share of the records that have it, and of those the share with a value of their own. */
  filled: number;
  distinct: number;
  type: FieldType;
  depth: number;
  /** It is in one entry of an array of several, or in a later one by its place. */
  isOneOfMany: boolean;
  isByPlace: boolean;
}

const LONGEST = 2000;

export function columnsOf(sample: Item[]): Column[] {
  const filled = sample.flatMap(ownLeavesOf).filter(({ value }) => value !== "");
  const byPlace = groupedBy(filled, placeText);
  return [...byPlace.values()].map((leaves) => {
    const { path } = leaves[0] as Leaf;
    const values = leaves.map(({ value }) => value);
    const texts = values.map((value) => (String(value).length > LONGEST ? String(value) : plainText(value)));
    const words = wordsOfPath(path);
    const isLink = texts.every(
      (text) => /^(?:https?:\/)?\/\S*$/.test(text) || (LINK.test(words) && /^\S*[/.]\S*$/.test(text)),
    );
    const isLong = texts.some(({ length }) => length > 60);
    return {
      ...{ path, words, values, texts, allWords: allWordsOf(path) },
      isOneOfMany: shareOf(leaves, (leaf) => !!leaf.isOneOfMany) > 0.5,
      isByPlace: path.length > 1 && path.some((step) => typeof step === "number"),
      filled: leaves.length / sample.length,
      distinct: new Set(texts).size / texts.length,
      type: isLink ? "link" : isLong ? "text" : inferType(words, texts.slice(0, 8)),
      depth: path.reduce<number>((sum, step) => sum + (typeof step === "number" && path.length > 1 ? 3 : 1), 0),
    };
  });
}

const NAME =
  /^(?:(?:product|item|job|offer|article|listing|display|full|event|model) )?(?:name|title|headline|titel|nom|nombre|nome|naam|nazwa|название|наименование|назва)$|^product$/;
const LINK = /(?:^| )(?:url|link|href|permalink|uri|path|alternate|loc)$/;
const PICTURE = /image|img|photo|picture|thumb|logo|icon|media|avatar|video|banner|enclosure|swatch/;
const OTHER_LINK = /\b(?:api|self|report|apply|cart|comments?|share|track\w*|brand|category|seller|author|edit)\b/;
const STOCK_NAME =
  /^(?:is )?(?:in ?stock|out of stock|stock(?: status)?|(?:un)?available(?: for sale)?|availability(?: status)?|sold ?out|buyable|orderable)$/;
const DAY = /^\d{4}-\d\d-\d\d$/;
const STAMP = /\b(?:updated?|modified|changed|synced|valid|sales?|price|delivery)\b/;
const ID = /^(?:(?:product|item|job|offer|variant|object) )?(?:id|guid|uuid|uid)$/;

const best = (columns: Column[], score: (column: Column) => number): Column | undefined =>
  maxBy(columns, (one) => score(one) + 3 * one.filled - one.depth);

export const isPicture = ({ allWords, texts }: Column): boolean =>
  PICTURE.test(allWords) || /\.(?:jpe?g|png|gif|webp|avif|svg)\b/i.test(texts[0] ?? "");

export const isWorded = ({ texts, values }: Column): boolean =>
  shareOf(texts, (text) => /\p{L}/u.test(text)) > 0.5 && values.every((value) => typeof value === "string");

export const lengthOf = ({ texts }: Column): number => median(texts.map(({ length }) => length)) ?? 0;

/** The one that is named so, or else the text that most reads like a title. */
export function nameAmong(columns: Column[]): Column | undefined {
  const texts = columns.filter(
    (one) => one.type !== "link" && !one.isOneOfMany && one.filled >= 0.5 && lengthOf(one) <= 200 && !isPicture(one),
  );
  const named = best(
    texts.filter((one) => (isNamedAsName(one) && one.depth <= 4) || isFormOfName(one)),
    ({ distinct }) => 2 * distinct,
  );
  const isTitle = (one: Column): boolean =>
    one.type === "text" &&
    one.depth <= 2 &&
    one.distinct > 0.7 &&
    isWorded(one) &&
    shareOf(one.texts, (text) => text.includes(" ")) > 0.6;
  const title = texts.find(isTitle);
  return named && (named.depth <= 1 || !title || title.depth >= named.depth || named.distinct > 0.8)
    ? named
    : (title ?? named);
}

/** As in `title: { original, english }`. */
const isFormOfName = (column: Column): boolean =>
  column.path.length === 2 && NAME.test(wordsOfPath(column.path.slice(0, 1))) && isWorded(column);

export const isNamedAsName = ({ words }: Column): boolean => NAME.test(words);

function roleOf(column: Column): PriceRole | undefined {
  const isAmount = (value: Plain, at: number): boolean =>
    typeof value === "number" || (String(value).length < 40 && !!parseMoney(column.texts[at] as string));
  if (column.type === "link" || shareOf([...column.values.entries()], ([at, value]) => isAmount(value, at)) < 0.8)
    return undefined;
  const isPriced = column.type === "money" || /pri[cs]|prix|preis|prec|msrp|rrp|amount/.test(column.allWords);
  return isPriced ? (roleOfPath(column.path) ?? "price") : undefined;
}

const PRICE_WORTH: Partial<Record<PriceRole, number>> = { price: 2, sale: 1.5, regular: 0, former: -3 };

export function priceAmong(columns: Column[]): Column | undefined {
  const prices = columns.filter((one) => (roleOf(one) ?? "other") !== "other" && one.depth <= 6 && !one.isByPlace);
  const taxed = prices
    .filter(({ allWords }) => /\b(?:incl\w*|inc|gross)\b/.test(allWords))
    .map(({ texts }) => String(texts));
  // A plain `price` is without tax too, if it has the same amounts as one that says so.
  const untaxed = prices.filter(
    ({ allWords, texts }) => /\b(?:excl\w*|net|without|ex)\b/.test(allWords) && !taxed.includes(String(texts)),
  );
  const worth = (one: Column): number =>
    (PRICE_WORTH[roleOf(one) as PriceRole] ?? 0) +
    3 * one.filled * shareOf(one.texts, (text) => /[1-9]/.test(text)) -
    one.words.split(" ").length / 2 -
    (isPlainPriceName(one.words) ? 0 : 12) -
    (untaxed.some(({ texts }) => String(texts) === String(one.texts)) ? 2 : 0);
  return best(prices, worth);
}

export function formerAmong(columns: Column[], price: Column): Column | undefined {
  const others = columns.filter(
    (one) =>
      one !== price &&
      isPlainPriceName(one.words) &&
      !one.isByPlace &&
      !one.path.some((step) => typeof step === "object") &&
      ["former", "regular"].includes(roleOf(one) ?? ""),
  );
  const shared = ({ allWords }: Column): number =>
    allWords.split(" ").filter((word) => price.allWords.includes(word)).length;
  return best(
    others,
    (one) => shared(one) - 3 * one.filled + (typeof one.values[0] === typeof price.values[0] ? 2 : 0),
  );
}

export const isPrice = (column: Column): boolean => !!roleOf(column);

export const isNamedAsLink = ({ words }: Pick<Column, "words">): boolean => LINK.test(words);

export const linkAmong = (columns: Column[]): Column | undefined =>
  best(
    columns.filter((one) => one.type === "link" && one.filled >= 0.5 && one.depth <= 3 && !isPicture(one)),
    ({ words, allWords, distinct }) =>
      (isNamedAsLink({ words }) ? 4 : 0) - (OTHER_LINK.test(allWords) ? 3 : 0) + 3 * distinct,
  );

export const idAmong = (columns: Column[]): Column | undefined =>
  best(
    columns.filter(
      ({ words, path, filled, distinct, depth }) =>
        (ID.test(words) || path[0] === OWN_KEY) && filled > 0.9 && distinct > 0.9 && depth <= 2,
    ),
    ({ path }) => (path[0] === OWN_KEY ? -0.5 : 0),
  );

export const namedAmong = (columns: Column[], pattern: RegExp): Column | undefined =>
  best(
    columns.filter(
      ({ words, depth, type, values }) =>
        pattern.test(words) && depth <= 2 && type !== "link" && values.every((value) => typeof value !== "boolean"),
    ),
    () => 0,
  );

/** The day that a row is about, as against the times at which something was done to its record. */
export const dateAmong = (columns: Column[]): Column | undefined =>
  best(
    columns.filter(
      ({ allWords, texts, depth, filled, isOneOfMany }) =>
        !STAMP.test(allWords) && depth <= 3 && filled >= 0.5 && !isOneOfMany && texts.every((text) => DAY.test(text)),
    ),
    () => 0,
  );

export const stockAmong = (columns: Column[]): Column | undefined =>
  best(
    columns.filter(
      ({ words, values, texts, depth }) =>
        STOCK_NAME.test(words) &&
        depth <= 2 &&
        values.every((value, at) => flagOf(value) !== undefined || availabilityNamed(texts[at])),
    ),
    ({ words }) => -words.split(" ").length / 4,
  );

import { hintsOf } from "../../../html/head.ts";
import { wordsOf } from "../../../html/marks.ts";
import type { Page } from "../../../html/page.ts";
import { maxBy, spread } from "../../../lists.ts";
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
  const count = (kind: string | undefined): number => kinds.filter((other) => other === kind).length;
  const usual = maxBy(new Set(kinds), count);
  return count(usual) >= 0.6 * kinds.length ? usual : undefined;
}

/** By the caption before it, else by its values, else by what its markup calls it. */
export function nameFor(column: Column, isNumber: boolean): string {
  const { spot, record } = cellsOf(column)[0] as Cell;
  const caption = hasCaption(spot, record) ? asName(usualFeature(column, "label") ?? "") : "";
  const words: string[] = [];
  for (let at = spot.skeleton; at.parent && words.length < 12; at = at.parent)
    words.push(at.tag, ...at.marks.flatMap(wordsOf).reverse());
  return (
    caption || nameByContent(column) || words.find((word) => TELLING_WORDS.test(word)) || (isNumber ? "number" : "text")
  );
}

export const asName = (text: string): string =>
  text
    .replaceAll("{n}", "")
    .toLowerCase()
    .match(/[\p{L}\p{M}\d]+/gu)
    ?.slice(0, 4)
    .join("_") ?? "";

function usualFeature(column: Column, kind: "header" | "label"): string | undefined {
  const values = cellsOf(column).map(({ spot, record }) => LOCAL_FEATURES[kind]?.(spot, record, undefined)[0]);
  const count = (value: string | undefined): number => values.filter((other) => other === value).length;
  const usual = maxBy(new Set(values), count);
  return count(usual) >= values.length * 0.7 ? usual : undefined;
}

export function headerOf(column: Column): string | undefined {
  return asName(usualFeature(column, "header") ?? "") || undefined;
}

const TELLING_WORDS =
  /^(brand|title|subtitle|description|summary|date|time|age|author|authors|company|employer|location|address|city|venue|category|rating|score|reviews?|stock|availability|delivery|shipping|discount|salary|year|size|area|rooms|colou?r|sku|code|status|seller|user|rank|mileage)$/;

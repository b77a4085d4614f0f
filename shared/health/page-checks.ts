import { shownText } from "../page/page.ts";
import { comparable } from "../values/compare.ts";
import { magnitudeOf, type Row, textOf } from "../values/value.ts";
import { counted, quoted } from "../words.ts";
import { Scorer } from "../wrapper/scorer.ts";

import type { Spot } from "../wrapper/spots.ts";
import { maxBy, spread } from "../wrapper/vote.ts";
import { contextsOf, isDetail, isFormerPrice } from "../wrapper/wrapper.ts";
import { unclosedIn } from "./outline.ts";
import { type Finding, unusable } from "./verdict.ts";
import type { Known, View } from "./view.ts";

export function isBlank({ page }: View): Finding | undefined {
  return page.text ? undefined : unusable("The page has no text.");
}

/** Many pages leave out end tags, so only a page that stops sooner than this one used to is cut short. */
export function isCutShort(
  { page, wrapper, matches, missing, survivors }: View,
  { rows, memory }: Known,
): Finding | undefined {
  if (page.ended) return undefined;
  const last = matches.at(-1);
  const stopsInRows =
    !!last && !isDetail(wrapper) && (last.record.root.end >= page.text.length || !!last.list?.node.leftOpen);
  const stopsEarly = unclosedIn(page) > memory.unclosed || (memory.ended && stopsInRows);
  const lacksValues = survivors.some(({ old, row }) => wrapper.fields.some(({ name }) => old[name] && !row[name]));
  if (!stopsEarly || !(missing.length || stopsInRows || lacksValues)) return undefined;
  const ending = shownText(page, { start: Math.max(0, page.text.length - 40), end: page.text.length });
  return unusable(
    `The page is cut short after ${quoted(ending)}, with ${matches.length} of ${counted(rows.length, "row")}.`,
  );
}

const UNFILLED = /\{\{.*\}\}|\$\{.*\}|<%.*%>|^(undefined|null|NaN|\[object Object\])$/;

/** A template that was served before it was filled: every price is zero, or every row says the same. */
export function hasPlaceholders(view: View, known: Known): Finding | undefined {
  const { wrapper, rows } = view;
  for (const { name, type } of wrapper.fields) {
    const valuesIn = (list: Row[]): Row[] => list.filter((row) => row[name]);
    const variety = (list: Row[]): number => new Set(list.map((row) => comparable(row[name], type))).size;
    const [now, before] = [valuesIn(rows), valuesIn(known.rows)];
    const zeros = (list: Row[]): number =>
      list.filter((row) => magnitudeOf(row[name]) === 0 && /\d/.test(textOf(row[name]))).length / (list.length || 1);
    const unfilled = (list: Row[]): boolean =>
      list.some((row) => UNFILLED.test(textOf(row[name]))) &&
      list.filter((row) => UNFILLED.test(textOf(row[name]))).length * 2 >= list.length;
    const isZeroed = type === "money" && zeros(now) >= 0.5 && zeros(now) > zeros(before) + 0.4;
    const isUniform = now.length >= 4 && variety(now) === 1 && variety(before) >= Math.max(4, before.length * 0.6);
    if (before.length && (isZeroed || isUniform || (unfilled(now) && !unfilled(before)))) {
      const sample = now.find((row) => !isZeroed || magnitudeOf(row[name]) === 0);
      return unusable(
        `The page has placeholders: "${name}" is ${quoted(textOf(sample?.[name]))} in ${isUniform || rows.length === 1 ? "every row" : "most rows"}.`,
      );
    }
  }
  return isDetail(wrapper) ? undefined : unreadablePrices(view, known);
}

/** Every price has given way to one and the same text, such as `{{ price }}` or `…`. */
function unreadablePrices({ page, wrapper, rows, matches }: View, known: Known): Finding | undefined {
  for (const field of wrapper.fields.filter(({ type }) => type === "money" || type === "number")) {
    const isEmptied =
      rows.every((row) => !row[field.name]) &&
      known.rows.filter((row) => row[field.name]).length * 2 > known.rows.length;
    if (!isEmptied || isFormerPrice(wrapper, field)) continue;
    const scorers = contextsOf(wrapper, field).map((context) => new Scorer(context, field.type));
    const texts = spread(matches, 30).map(({ record, readings }) => {
      const fit = (spot: Spot): number => Math.max(...scorers.map((scorer) => scorer.score(spot, record)));
      const spot = maxBy(
        record.spots.filter((one) => one.holdsText && !readings.some((reading) => reading?.spot === one)),
        fit,
      );
      return spot && fit(spot) >= 0.4 ? shownText(page, spot.node) : "";
    });
    const [text] = texts;
    if (text && !/\d/.test(text) && texts.every((other) => other === text))
      return unusable(`The page has placeholders: "${field.name}" is ${quoted(text)} in every row.`);
  }
  return undefined;
}

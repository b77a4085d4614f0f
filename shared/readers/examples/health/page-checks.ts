import { cutShort, stopsEarly } from "../../../html/cut-short.ts";
import { firstHeading, titleOf } from "../../../html/outline.ts";
import { shownText } from "../../../html/page.ts";
import { maxBy, spread } from "../../../lists.ts";
import { type Finding, unusable } from "../../../model/reading.ts";
import { fingerprint } from "../../../rows/key.ts";
import { isSameName, resemblance } from "../../../rows/spelling.ts";
import { counted, quoted } from "../../../text.ts";
import { comparable } from "../../../values/compare.ts";
import { saysSoldOut } from "../../../values/stock.ts";
import { magnitudeOf, type Row, textOf } from "../../../values/value.ts";
import { withoutNumbers } from "../contexts/features.ts";
import { Scorer } from "../contexts/scorer.ts";
import type { Spot } from "../contexts/spots.ts";
import { contextsOf, isDetail, isFormerPrice } from "../wrapper/wrapper.ts";
import { blanksAmong } from "./memory.ts";
import type { Known, View } from "./view.ts";

export function isBlank({ page }: View): Finding | undefined {
  return page.text ? undefined : unusable("no-text", "The page has no text.");
}

/** A page that stops early has lost something only if rows or values are missing, or it stops among them. */
export function isCutShort(
  { page, wrapper, matches, missing, survivors }: View,
  { rows, memory }: Known,
): Finding | undefined {
  const last = matches.at(-1);
  const stopsInValue = !!last?.readings.some((value) => value?.spot.node.leftOpen);
  const stopsInRows =
    !!last &&
    (isDetail(wrapper) ? stopsInValue : last.record.root.end >= page.text.length || !!last.list?.node.leftOpen);
  if (!stopsEarly(page, memory, stopsInRows)) return undefined;
  const lacksValues = survivors.some(({ old, row }) => wrapper.fields.some(({ name }) => old[name] && !row[name]));
  if (!(missing.length || stopsInRows || lacksValues)) return undefined;
  return cutShort(page, `, with ${matches.length} of ${counted(rows.length, "row")}`);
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
    const isUniform =
      now.length >= 4 &&
      variety(now) <= Math.max(1, now.length / 6) &&
      variety(before) >= Math.max(4, before.length * 0.6);
    if (before.length && (isZeroed || isUniform || (unfilled(now) && !unfilled(before)))) {
      const sample = now.find((row) => !isZeroed || magnitudeOf(row[name]) === 0);
      return unusable(
        "placeholders",
        `The page has placeholders: "${name}" is ${quoted(textOf(sample?.[name]))} in ${variety(now) === 1 && now.length === rows.length ? "every row" : "most rows"}.`,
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
    if (text && !/\d/.test(text) && !saysSoldOut(text) && texts.every((other) => other === text))
      return unusable("placeholders", `The page has placeholders: "${field.name}" is ${quoted(text)} in every row.`);
  }
  return undefined;
}

/** An error page or a home page may show other products in the list's own markup. Its title and heading give it away. */
export function isOtherPage({ page, wrapper, rows, missing }: View, known: Known): Finding | undefined {
  const { heading, title } = known.memory;
  if (isDetail(wrapper) || !rows.length || !missing.length || missing.length < 0.25 * known.rows.length)
    return undefined;
  const isRenamed = (old: string, now: string): boolean => resemblance(withoutNumbers(old), withoutNumbers(now)) === 0;
  const isOther = heading
    ? isRenamed(heading, firstHeading(page)) && title !== titleOf(page)
    : !!title && isRenamed(title, titleOf(page));
  if (!isOther) return undefined;
  const [old, now] = heading ? [heading, firstHeading(page)] : [title, titleOf(page)];
  return unusable(
    "other-page",
    `This is another page: it is headed ${quoted(now)}, not ${quoted(old)}, and lacks ${missing.length} of the ${known.rows.length} known rows.`,
  );
}

export function isStillLoading({ matches }: View, { rows, memory }: Known): Finding | undefined {
  const shortfall = rows.length - matches.length;
  const blanks = shortfall >= 2 ? blanksAmong(matches) - memory.blanks : 0;
  return blanks >= Math.max(2, 0.5 * shortfall)
    ? unusable(
        "still-loading",
        `The list is only partly rendered: ${blanks} empty boxes stand among its ${counted(matches.length, "row")}.`,
      )
    : undefined;
}

/** A list that could not be loaded often says so in the markup of a row. */
export function isOnlyMessage({ wrapper, rows, survivors }: View, known: Known): Finding | undefined {
  const [row, other] = rows;
  if (!row || other || survivors.length || known.rows.length < 4) return undefined;
  const hasOnlyText = wrapper.fields.every(({ name, type }) => type === "text" || !row[name]);
  const text = Object.values(row).map(textOf).filter(Boolean);
  return hasOnlyText && text.length === 1
    ? unusable("only-message", `In place of its ${known.rows.length} rows the list has only ${quoted(text.join())}.`)
    : undefined;
}

/** For a watch of many pages, each of which is about one thing. A single page may well show another each day. */
export function isOtherThing({ wrapper, layout, survivors: [survivor] }: View): Finding | undefined {
  if (!survivor || fingerprint(survivor.old, layout.key) === fingerprint(survivor.row, layout.key)) return undefined;
  const names = wrapper.fields
    .filter(({ name, type }) => type === "text" && survivor.old[name] && survivor.row[name])
    .map(({ name }) => name);
  const [old, now] = [survivor.old, survivor.row].map((row) => names.map((name) => textOf(row[name]))) as [
    string[],
    string[],
  ];
  const isOther = isDetail(wrapper) && names.length > 0 && !isSameName(old[0] as string, now[0] as string);
  return isOther
    ? unusable("other-thing", `The page is now about ${quoted(now[0] as string)}, not ${quoted(old[0] as string)}.`)
    : undefined;
}

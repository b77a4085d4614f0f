import { hintsOf } from "../../../html/head.ts";
import { type Page, shownText } from "../../../html/page.ts";
import { sum } from "../../../lists.ts";
import type { PriceMeaning } from "../../../model/reader.ts";
import { readMoneyColumn } from "../../../values/money.ts";
import { readNumberColumn } from "../../../values/number.ts";
import { agreesWith } from "../../../values/typed.ts";
import { type Field, magnitudeOf, type Row, textOf, type Value } from "../../../values/value.ts";
import { unshortened } from "../contexts/values.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { bannersAmong } from "./banners.ts";
import { startOfSuggestions } from "./dividers.ts";
import { type Match, matchPage } from "./match-page.ts";
import type { FieldValue } from "./match-record.ts";
import { resolvePrices } from "./prices.ts";

export interface Extraction {
  rows: Row[];
  /** Where each row came from, in the same order. */
  matches: Match[];
  /** Records in the list that gave no row, and those of them that look like rows. */
  others: Match[];
  leftOut: Match[];
  /** Suggestions follow the rows, so further pages have only more of those. */
  endsEarly?: boolean;
  /** What each money field is among the amounts at its place. */
  meanings: (PriceMeaning | undefined)[];
}

/** Brings the rows' prices up to date with their readings. */
export function refreshPrices({ rows, matches }: Extraction, wrapper: Wrapper, page: Page): void {
  for (const [index, field] of wrapper.fields.entries()) {
    const values =
      field.type === "money"
        ? valuesOf(
            matches.map(({ readings }) => readings[index] ?? null),
            field,
            wrapper,
            page,
          )
        : [];
    for (const [at, value] of values.entries()) (rows[at] as Row)[field.name] = value;
  }
}

export function extractRows(wrapper: Wrapper, page: Page, mayHaveMoved = false): Extraction {
  const { rows: found, others } = matchPage(page, wrapper, mayHaveMoved);
  const meanings = resolvePrices(wrapper, found);
  const columns = wrapper.fields.map((field, index) => {
    const readings = found.map(({ readings }) => readings[index] ?? null);
    return valuesOf(readings, field, wrapper, page);
  });
  const all = found.map((match, at) => {
    const row: Row = {};
    for (const [index, { name }] of wrapper.fields.entries()) row[name] = columns[index]?.[at] ?? null;
    return { match, row };
  });
  const total = isTotal(
    all.map(({ row }) => row),
    wrapper.fields,
  )
    ? all.at(-1)
    : undefined;
  const banners = bannersAmong(found, wrapper.fields, meanings);
  const from = startOfSuggestions(page, found);
  const areTaught = all
    .slice(from ?? all.length)
    .some(({ row }) => wrapper.examples.some((example) => agreesWith(row, example, wrapper.fields)));
  const end = areTaught ? undefined : from;
  const kept = all
    .slice(0, end)
    .filter(
      (entry) =>
        entry !== total &&
        !banners.has(entry.match) &&
        !wrapper.notRows.some((not) => agreesWith(entry.row, not, wrapper.fields)),
    );
  return {
    rows: kept.map(({ row }) => row),
    matches: kept.map(({ match }) => match),
    others,
    meanings,
    endsEarly: end !== undefined,
    leftOut: others.filter((match) => looksLikeRow(match, found)),
  };
}

function valuesOf(readings: (FieldValue | null)[], { name, type }: Field, { examples }: Wrapper, page: Page): Value[] {
  const texts = readings.map((reading) => reading?.text ?? null);
  if (type === "money") return readMoneyColumn(texts, hintsOf(page));
  if (type === "number") return readNumberColumn(texts, hintsOf(page));
  const keepsStumps = type === "link" || examples.some((example) => /(\.\.\.|…)$/.test(example[name] ?? ""));
  return keepsStumps ? texts : readings.map((reading) => reading && unshortened(reading.text, reading.spot));
}

const TOTAL_CAPTION = /^((grand |sub)?totale?s?|sum|summe|gesamt|totaal|итого|всего|razem|合計|合计)\P{L}*$/iu;

/** Whether the last row sums up the others: it says so, or its figures do. */
function isTotal(rows: Row[], fields: Field[]): boolean {
  const last = rows.at(-1);
  if (!last || rows.length < 3 || fields.some(({ name, type }) => type === "link" && last[name])) return false;
  if (fields.some(({ name, type }) => type === "text" && TOTAL_CAPTION.test(textOf(last[name])))) return true;
  // Round prices in a short list add up by chance.
  if (rows.length < 6) return false;
  const sums = fields.flatMap(({ name }) => {
    const own = magnitudeOf(last[name]);
    const above = rows.slice(0, -1).map((row) => magnitudeOf(row[name]) ?? 0);
    const total = sum(above);
    return own ? [above.filter(Boolean).length > 3 && Math.abs(total - own) < 0.005] : [];
  });
  return sums.length > 0 && sums.every(Boolean);
}

/** Headings, pagers and spacers stand among rows too, but have too little of what rows have. */
function looksLikeRow({ record, readings }: Match, rows: Match[]): boolean {
  const text = shownText(record.page, record.root);
  const pieces = record.spots.filter(({ holdsText, node }) => holdsText && node.children.length <= 1).length;
  const filled = (rows[0]?.readings ?? readings).filter((reading) => reading && !reading.context.attribute).length;
  return /\p{L}{2}/u.test(text) && (pieces >= Math.max(2, filled) || readings.filter(Boolean).length >= 2);
}

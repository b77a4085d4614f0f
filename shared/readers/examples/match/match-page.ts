import { marksOf } from "../../../html/marks.ts";
import type { Page, PageNode } from "../../../html/page.ts";
import { gridAround } from "../../../html/tables.ts";
import { maxBy, sumBy } from "../../../lists.ts";
import type { WrapperField } from "../../../model/reader.ts";
import { findAmounts } from "../../../values/amounts.ts";
import { FITS } from "../contexts/scorer.ts";
import { outermost, type PageRecord, recordAt } from "../contexts/spots.ts";
import type { Pattern, RecordShape, Wrapper } from "../wrapper/wrapper.ts";
import { type Layout, withLayout } from "./layouts.ts";
import { candidatesIn, type List, listsOn } from "./lists.ts";
import { type FieldValue, PatternMatcher } from "./match-record.ts";
import type { PriceRead } from "./prices.ts";

/** A record with the values that a pattern read from it, in the order of the wrapper's fields. */
export interface Match {
  record: PageRecord;
  pattern: Pattern;
  readings: (FieldValue | null)[];
  /** Null on a detail page. */
  list: List | null;
  regular: boolean;
  /** The mean score of the fields that every example had. */
  evidence: number;
  /** The area of each money field, once the resolver has been at it. */
  prices?: (PriceRead | undefined)[];
}

export interface PageMatches {
  rows: Match[];
  /** Records in the list that gave no row. Table headers and footers are not among them. */
  others: Match[];
}

/** `mayHaveMoved`: where no list is in its learned place, the same records count in another container. */
export function matchPage(page: Page, wrapper: Wrapper, mayHaveMoved = false): PageMatches {
  const inPlace = wrapper.patterns.map((pattern) => matchPattern(page, pattern, wrapper, false));
  const isLost = mayHaveMoved && inPlace.every(({ rows }) => !rows.length);
  const results = isLost ? wrapper.patterns.map((pattern) => matchPattern(page, pattern, wrapper, true)) : inPlace;
  // A pattern kept from an earlier layout must not find a second list in what only resembles its own.
  const bestFit = Math.max(...results.map(({ rows }) => rows[0]?.list?.fit ?? 0));
  const current = results.filter(({ rows }) => (rows[0]?.list?.fit ?? 1) >= Math.min(bestFit, 0.9));
  if (current.length === 1 && current[0] && isInOrder(current[0].rows)) return current[0];
  const contested = current.flatMap((result) => result.rows);
  // Where two patterns read a record about equally well, the one that wins most records is today's layout.
  const wins = new Map<Pattern, number>();
  const first = withoutOverlaps(contested, worth);
  for (const { pattern } of first) wins.set(pattern, (wins.get(pattern) ?? 0) + 1 / first.length);
  const rows = withoutOverlaps(contested, (match) => worth(match) + 0.2 * (wins.get(match.pattern) ?? 0));
  const taken = new Set(rows);
  const others = withoutOverlaps(
    [...rows, ...current.flatMap((result) => result.others)],
    (match) => worth(match) + (taken.has(match) ? 2 : 0),
  );
  return { rows, others: others.filter((match) => !taken.has(match)) };
}

/** The element of an amount that a field of words has taken. It is a second price, which has pushed the others along. */
function intruderIn(readings: (FieldValue | null)[], { fields, examples }: Wrapper): PageNode | undefined {
  const isAmount = (text = ""): boolean =>
    text.length < 20 && findAmounts(text).some(({ symbol, start, end }) => symbol && end - start === text.length);
  const taken = readings.find((reading, at) => {
    const { name, type } = fields[at] as WrapperField;
    return (
      type === "text" && isAmount(reading?.text) && examples.length && !examples.some((one) => isAmount(one[name]))
    );
  });
  return taken && fields.some(({ type }) => type === "money") ? outermost(taken.spot).node : undefined;
}

const matchPattern = (page: Page, pattern: Pattern, wrapper: Wrapper, mayHaveMoved: boolean): PageMatches =>
  withLayout(pattern, wrapper.fields, (layout) => matchIn(layout, page, pattern, wrapper, mayHaveMoved));

function matchIn(
  { skeleton, prospects }: Layout,
  page: Page,
  pattern: Pattern,
  wrapper: Wrapper,
  mayHaveMoved: boolean,
): PageMatches {
  const { fields } = wrapper;
  const matcher = new PatternMatcher(pattern, fields, prospects);
  const read = (root: PageNode, list: List | null, regular: boolean): Match => {
    const record = recordAt(page, root, skeleton);
    const first = matcher.read(record);
    const intruder = intruderIn(first, wrapper);
    const readings = intruder ? matcher.read(recordAt(page, root, skeleton, intruder)) : first;
    return { record, pattern, readings, list, regular, evidence: evidenceOf(readings, fields) };
  };
  const shape = pattern.record;
  if (!shape) {
    const match = read(page.root, null, true);
    return isRow(match, fields) ? { rows: [match], others: [] } : { rows: [], others: [] };
  }
  let nearest: PageMatches | undefined;
  for (const tier of listsOn(page, shape, mayHaveMoved)) {
    const result: PageMatches = { rows: [], others: [] };
    for (const list of tier) {
      for (const { root, regular } of candidatesIn(page, list.node, shape)) {
        if (isTableFrame(page, root)) continue;
        const match = read(root, list, regular);
        if (!isRuledOut(match, shape)) result[isRow(match, fields) ? "rows" : "others"].push(match);
      }
    }
    if (result.rows.some(({ readings }) => meanOf(readings) >= 0.6))
      return tier.length > 1 ? withoutOtherTables(page, result) : result;
    nearest ??= { rows: [], others: [...result.rows, ...result.others] };
  }
  return nearest ?? { rows: [], others: [] };
}

/** A table that shares no column header with the one that fits best is about something else. */
function withoutOtherTables(page: Page, { rows, others }: PageMatches): PageMatches {
  const headersOf = ({ record: { root } }: Match): string[] => gridAround(page, root)?.headersOf.get(root) ?? [];
  const best = new Set(headersOf(maxBy(rows, ({ evidence }) => evidence) as Match));
  const isOurs = (match: Match): boolean =>
    !best.size || !headersOf(match).length || headersOf(match).some((header) => best.has(header));
  return { rows: rows.filter(isOurs), others: others.filter(isOurs) };
}

function isTableFrame(page: Page, root: PageNode): boolean {
  return root.parent?.tag === "tfoot" || gridAround(page, root)?.headersOf.has(root) === false;
}

function isRuledOut({ record }: Match, { unless }: RecordShape): boolean {
  if (!unless.length) return false;
  const own = marksOf(record.root);
  return unless.some((mark) =>
    mark.startsWith(":has(")
      ? record.spots.some(({ skeleton }) => skeleton.marks.includes(mark.slice(5, -1)))
      : own.includes(mark),
  );
}

function required(readings: (FieldValue | null)[], fields: WrapperField[]): (FieldValue | null)[] {
  const always = readings.filter((_, index) => !fields[index]?.optional);
  return always.length ? always : readings;
}

function evidenceOf(readings: (FieldValue | null)[], fields: WrapperField[]): number {
  const wanted = required(readings, fields);
  return sumBy(wanted, (reading) => reading?.score ?? 0) / wanted.length;
}

/** The mean score of the values that were found. */
function meanOf(readings: (FieldValue | null)[]): number {
  const found = readings.filter((reading) => reading !== null);
  return sumBy(found, ({ score }) => score) / (found.length || 1);
}

function isRow({ record, readings, regular, evidence, pattern }: Match, fields: WrapperField[]): boolean {
  const wanted = required(readings, fields);
  const found = wanted.filter((reading) => reading !== null);
  const isMarked = regular && (pattern.record?.marks.length ?? 1) > 0;
  if (found.length === wanted.length) return evidence >= (isMarked ? 0.3 : 0.45);
  // Where punctuation alone parts the fields, a text that lacks one follows another grammar.
  const contexts = Object.values(pattern.values).flat();
  if (contexts.every(({ cut, features }) => cut && "path record" in features)) return false;
  const sure = found.filter(({ score }) => score >= FITS).length;
  // A note such as "Discontinued" may run across the cells of a row's other values.
  const cells = record.root.tag === "tr" ? record.root.children : [];
  if (
    cells.length > 1 &&
    cells.slice(1).some((cell) => Number(cell.attribute("colspan")) > 1 && cell.end > cell.start) &&
    found[0] &&
    found[0].score >= 0.75 &&
    found[0] === wanted[0]
  )
    return true;
  if (!regular) return sure * 2 > wanted.length;
  if (found.length * 2 < wanted.length) return false;
  if (found.length * 2 === wanted.length) return meanOf(found) >= 0.7 && (isMarked || found[0] === wanted[0]);
  return isMarked ? meanOf(found) >= 0.55 : sure * 2 >= found.length;
}

const isInOrder = (matches: Match[]): boolean =>
  matches.every(({ record }, index) => (matches[index - 1]?.record.root.end ?? 0) <= record.root.start);

const worth = ({ evidence, regular }: Match): number => evidence + (regular ? 0.1 : 0);

/** In page order. Where two records share text, the one of higher rank is kept. */
function withoutOverlaps(matches: Match[], rankOf: (match: Match) => number): Match[] {
  const kept: Match[] = [];
  const inOrder = matches.toSorted(
    (a, b) => a.record.root.start - b.record.root.start || a.record.root.order - b.record.root.order,
  );
  for (const match of inOrder) {
    const last = kept.at(-1);
    const overlaps = last && (last.record.root === match.record.root || match.record.root.start < last.record.root.end);
    if (!overlaps) kept.push(match);
    else if (rankOf(match) > rankOf(last)) kept[kept.length - 1] = match;
  }
  return kept;
}

import { sha256 } from "../hash.ts";
import { comparable } from "../values/compare.ts";
import { conversionAmong, isRestated } from "../values/restated.ts";
import { currencyOf, type Field, magnitudeOf, type Row, textOf } from "../values/value.ts";
import { withoutNewBadge } from "./identity.ts";
import { fingerprint, type Layout, proseIn, TITLE } from "./key.ts";
import type { Pairing } from "./pair.ts";
import { recutBlocks } from "./prose/recut.ts";
import { resemblance, spellingOf } from "./spelling.ts";

/** A row with the id that it keeps for as long as it is listed, whatever becomes of its spelling. */
export interface Tracked {
  id: string;
  row: Row;
}

export interface Difference {
  kind: "added" | "removed" | "changed";
  rowId: string;
  before: Row | null;
  after: Row | null;
}

export interface Diff {
  rows: Tracked[];
  differences: Difference[];
}

/** What came, went and changed. In a redesign, a field that is only spelled anew has not changed. */
export function diffRows(before: Tracked[], after: Row[], pairing: Pairing, layout: Layout, redesigned: boolean): Diff {
  const pairs = after.flatMap((row, index): [Row, Row][] => {
    const old = before[pairing[index] as number];
    return old ? [[old.row, row]] : [];
  });
  const tests = layout.fields.map((field) => changeTest(field, pairs, layout, redesigned));
  const ids = new Set(before.map(({ id }) => id));
  const copies = new Map<string, number>();
  const changed: string[] = [];
  const rows = after.map((row, index) => {
    const old = before[pairing[index] as number];
    if (old && tests.some((hasChanged) => hasChanged(old.row, row))) changed.push(old.id);
    return { id: old?.id ?? freshId(fingerprint(row, layout.key), ids, copies), row };
  });
  const had = new Set(before.map(({ id }) => id));
  const has = new Set(rows.map(({ id }) => id));
  const news = [...changed, ...[...has].filter((id) => !had.has(id)), ...[...had].filter((id) => !has.has(id))];
  const differences = differencesBetween(before, rows, news);
  if (layout.key[0]?.prose) return { rows, differences: withoutRecut(differences, before, rows, pairing, layout) };
  return { rows, differences: withoutCopies(differences, before, rows, layout) };
}

/** Blocks that were only split or joined are no news. A copy of one is, since it says something where it stands. */
function withoutRecut(
  differences: Difference[],
  before: Tracked[],
  after: Tracked[],
  pairing: Pairing,
  layout: Layout,
): Difference[] {
  const textsOf = (list: Tracked[]): string[] =>
    proseIn(
      list.map(({ row }) => row),
      layout,
    ) as string[];
  const { olds, news } = recutBlocks(textsOf(before), textsOf(after), pairing);
  const ids = new Set([...[...olds].map((at) => before[at]?.id), ...[...news].map((at) => after[at]?.id)]);
  return differences.filter(({ rowId }) => !ids.has(rowId));
}

/** A row that a page shows twice is kept twice. But its copy coming or going is no news, and its change is one. */
function withoutCopies(
  differences: Difference[],
  before: Tracked[],
  after: Tracked[],
  { fields }: Layout,
): Difference[] {
  if (!differences.length) return differences;
  const printOf = (row: Row | null): string => (row ? fingerprint(row, fields) : "");
  const [old, standing] = [before, after].map((list) => new Set(list.map(({ row }) => printOf(row)))) as [
    Set<string>,
    Set<string>,
  ];
  // A copy may also come or go just as the row itself changes.
  for (const { before: was, after: is } of differences.filter(({ kind }) => kind === "changed")) {
    standing.add(printOf(was));
    old.add(printOf(is));
  }
  const told = new Set<string>();
  return differences.filter((one) => {
    const [from, to] = [printOf(one.before), printOf(one.after)];
    const isCopy =
      told.has(`${from}\0${to}`) ||
      (one.kind === "added" && old.has(to)) ||
      (one.kind === "removed" && standing.has(from));
    told.add(`${from}\0${to}`);
    return !isCopy;
  });
}

/** The differences between two lists of tracked rows, for the ids that are news. */
export function differencesBetween(before: Tracked[], after: Tracked[], news: string[]): Difference[] {
  const olds = new Map(before.map(({ id, row }) => [id, row]));
  const isNews = new Set(news);
  const differences: Difference[] = [];
  for (const { id, row } of after) {
    const old = olds.get(id);
    if (isNews.has(id))
      differences.push({ kind: old ? "changed" : "added", rowId: id, before: old ?? null, after: row });
    olds.delete(id);
  }
  for (const [id, row] of olds)
    if (isNews.has(id)) differences.push({ kind: "removed", rowId: id, before: row, after: null });
  return differences;
}

/** Derived from the key, so that a row that comes back has the id, and so the history, that it had. */
function freshId(key: string, taken: Set<string>, copies: Map<string, number>): string {
  for (let copy = copies.get(key) ?? 0; ; copy++) {
    const id = sha256(`${copy} ${key}`).slice(0, 16);
    if (taken.has(id)) continue;
    taken.add(id);
    copies.set(key, copy + 1);
    return id;
  }
}

function changeTest(
  field: Field,
  pairs: [Row, Row][],
  { key }: Layout,
  redesigned: boolean,
): (old: Row, row: Row) => boolean {
  const { name, type } = field;
  const isName = type === "text" && !field.prose && (key.includes(field) || TITLE.test(name));
  const bare = (row: Row): string => comparable(withoutNewBadge(textOf(row[name])), type);
  // A field that the wrapper has only just been taught has no earlier value to differ from.
  const differs = (old: Row, row: Row): boolean =>
    name in old && comparable(old[name], type) !== comparable(row[name], type) && !(isName && bare(old) === bare(row));
  const changed = pairs.filter(([old, row]) => differs(old, row));
  const isMass = changed.length >= Math.max(2, pairs.length * 0.3);
  if (field.prose || (!isMass && !redesigned)) return differs;
  if (key.includes(field) && pairs.length > 1) return () => false;
  const isAsBefore = restatementTest(field, pairs);
  const isRespelled = (old: Row, row: Row): boolean =>
    (spellingOf(old[name], type) === spellingOf(row[name], type) && sameCurrency(old, row, name)) ||
    isAsBefore(old, row);
  // Every link moved to a new folder or, in the release that changed the markup, every date rewritten as `2021-06-20`.
  const isRewritten = ([old, row]: [Row, Row]): boolean =>
    !!old[name] && !!row[name] && isRewrite(textOf(old[name]), textOf(row[name]), type === "link");
  const filled = pairs.filter(([old, row]) => old[name] && row[name]).length;
  const allRewritten =
    (type === "link" || (type === "text" && redesigned)) &&
    filled > 1 &&
    changed.filter(isRewritten).length >= filled * 0.8;
  return (old, row) => differs(old, row) && !isRespelled(old, row) && !(allRewritten && isRewritten([old, row]));
}

/** Tells the values of a column that are the same size in another unit, or the same sum or day in another form. */
function restatementTest({ name, type }: Field, pairs: [Row, Row][]): (old: Row, row: Row) => boolean {
  if (type !== "text" && type !== "number") return () => false;
  const sizesOf = (pair: Row[]): [number, number] => pair.map((row) => magnitudeOf(row[name]) ?? 0) as [number, number];
  const isConverted = conversionAmong(pairs.map(sizesOf).filter(([old, now]) => old && now));
  return (old, row) => isRestated(textOf(old[name]), textOf(row[name])) || !!isConverted?.(...sizesOf([old, row]));
}

/** The same facts in another form: no figure gives way to another, and of a text much stays. */
function isRewrite(old: string, text: string, isLink: boolean): boolean {
  const figures = (one: string): number[] => (one.match(/\d+/g) ?? []).map(Number);
  const isKept = (a: string, b: string): boolean =>
    figures(a).every((figure) => figures(b).some((other) => other === figure || other % 100 === figure));
  return (
    (isKept(old, text) || isKept(text, old)) && (isLink || resemblance(old, text) >= 0.5 || figures(old).length > 1)
  );
}

function sameCurrency(old: Row, row: Row, name: string): boolean {
  const [a, b] = [old[name], row[name]].map(currencyOf);
  return !a || !b || a === b;
}

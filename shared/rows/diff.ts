import { createHash } from "node:crypto";
import { comparable } from "../values/compare.ts";
import { type Field, type Row, textOf } from "../values/value.ts";
import { fingerprint, type Layout } from "./key.ts";
import type { Pairing } from "./pair.ts";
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
  return { rows, differences: differencesBetween(before, rows, changed) };
}

/** The differences between two lists of tracked rows, given which of those in both have changed. */
export function differencesBetween(before: Tracked[], after: Tracked[], changed: string[]): Difference[] {
  const olds = new Map(before.map(({ id, row }) => [id, row]));
  const isChanged = new Set(changed);
  const differences: Difference[] = [];
  for (const { id, row } of after) {
    const old = olds.get(id);
    if (!old || isChanged.has(id))
      differences.push({ kind: old ? "changed" : "added", rowId: id, before: old ?? null, after: row });
    olds.delete(id);
  }
  for (const [id, row] of olds) differences.push({ kind: "removed", rowId: id, before: row, after: null });
  return differences;
}

/** Derived from the key, so that a row that comes back has the id, and so the history, that it had. */
function freshId(key: string, taken: Set<string>, copies: Map<string, number>): string {
  for (let copy = copies.get(key) ?? 0; ; copy++) {
    const id = createHash("sha256").update(`${copy} ${key}`).digest("hex").slice(0, 16);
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
  // A field that the wrapper has only just been taught has no earlier value to differ from.
  const differs = (old: Row, row: Row): boolean =>
    name in old && comparable(old[name], type) !== comparable(row[name], type);
  const isRespelled = (old: Row, row: Row): boolean =>
    spellingOf(old[name], type) === spellingOf(row[name], type) && sameCurrency(old, row, name);
  const changed = pairs.filter(([old, row]) => differs(old, row));
  const isMass = changed.length >= Math.max(2, pairs.length * 0.3);
  if (key.includes(field) && (isMass || redesigned) && pairs.length > 1) return () => false;
  if (!redesigned) return differs;
  // Every date rewritten as `2021-06-20`, or every link moved to a new folder, in the release that changed the markup.
  const both = pairs.filter(([old, row]) => old[name] && row[name]);
  const isRewritten = ([old, row]: [Row, Row]): boolean =>
    differs(old, row) && isRewrite(textOf(old[name]), textOf(row[name]), type === "link");
  const rewritten =
    (type === "text" || type === "link") && both.length > 1 && both.filter(isRewritten).length >= both.length * 0.8;
  return (old, row) =>
    differs(old, row) &&
    !isRespelled(old, row) &&
    !(rewritten && !!old[name] && !!row[name] && isRewritten([old, row]));
}

/** The same facts in another form: much of the text stays, and no figure gives way to another. */
function isRewrite(old: string, text: string, isLink: boolean): boolean {
  if (isLink) return true;
  const figures = (one: string): number[] => (one.match(/\d+/g) ?? []).map(Number);
  const isKept = (a: string, b: string): boolean =>
    figures(a).every((figure) => figures(b).some((other) => other === figure || other % 100 === figure));
  return (isKept(old, text) || isKept(text, old)) && (resemblance(old, text) >= 0.5 || figures(old).length > 1);
}

function sameCurrency(old: Row, row: Row, name: string): boolean {
  const [a, b] = [old[name], row[name]].map((value) =>
    typeof value === "object" && value && "currency" in value ? value.currency : null,
  );
  return !a || !b || a === b;
}

// What has become of the known rows: which were read again, and where the values of the others stand now.

import { leavesOf, placeText } from "../../data/leaves.ts";
import { type Item, listsIn, pathText } from "../../data/lists.ts";
import type { Progress } from "../../data/paging.ts";
import { placeHash } from "../../html/outline.ts";
import { once, spread } from "../../lists.ts";
import { fingerprint } from "../../rows/key.ts";
import { type Example, type Field, isMoney, type Row, textOf, type Value } from "../../values/value.ts";
import type { DataRow, Document } from "./extract.ts";
import { directSources, sourceText } from "./sources.ts";
import { matcherOf } from "./values.ts";
import type { Source } from "./wrapper.ts";

/** What data was like at its last healthy check. Paths are kept as hashes. */
export interface DataMemory {
  /** The lists that had entries, and the places that the rows had values in. */
  lists: number[];
  places: number[];
  /** By field, the other sources that gave the same values. */
  twins: Record<string, number[]>;
  endsLine?: boolean | undefined;
  /** How many entries had failed. */
  holes?: number | undefined;
  progress?: Progress | undefined;
}

export interface Survivor extends DataRow {
  old: Row;
}

const SAMPLE = 20;
const MOST_KEPT = 1000;

/** A value as it would be typed to find it again, however the data spells it. */
const typedOf = (value: Value | undefined): string => (isMoney(value) ? value.amount : textOf(value));

export const exampleOf = (row: Row, fields: Field[]): Example =>
  Object.fromEntries(fields.map(({ name }) => [name, typedOf(row[name])]));

export function sourcesOfValue(item: Item, value: Value | undefined, { type }: Field, { base }: Document): Source[] {
  const typed = typedOf(value);
  return typed ? directSources(item, { typed, matches: matcherOf(typed, type, base) }) : [];
}

export function remember(rows: DataRow[], fields: Field[], document: Document): DataMemory {
  const sample = spread(rows, SAMPLE);
  const twinsOf = (field: Field): number[] => {
    const texts = sample.flatMap(({ item, row }) =>
      sourcesOfValue(item, row[field.name], field, document).map(sourceText),
    );
    const least = sample.filter(({ row }) => row[field.name]).length / 2;
    return [...new Set(texts)]
      .filter((text) => texts.filter((one) => one === text).length >= least)
      .map((text) => placeHash(text));
  };
  const kept = (texts: string[]): number[] => [...new Set(texts)].slice(0, MOST_KEPT).map((text) => placeHash(text));
  return {
    endsLine: document.data.endsLine,
    lists: kept(listsIn(document.data).map(({ path }) => pathText(path))),
    places: kept(sample.flatMap(({ item }) => leavesOf(item).map(placeText))),
    twins: Object.fromEntries(fields.map((field) => [field.name, twinsOf(field)])),
  };
}

const indexOf = once((_: Row[]) => new Map<string, Row | null>());

/** The rows whose key is that of one known row. */
export function survivorsOf(rows: DataRow[], known: Row[], key: Field[]): Survivor[] {
  const index = indexOf(known);
  if (!index.size)
    for (const row of known) {
      const print = fingerprint(row, key);
      index.set(print, index.has(print) ? null : row);
    }
  return rows.flatMap((one) => {
    const old = index.get(fingerprint(one.row, key));
    return old ? { ...one, old } : [];
  });
}

const TIME_WITH_ZONE = /^.{8,20}\d\d:\d\d(?::[\d.]{2,12})? ?(?:Z|GMT|UTC?|[ECMP][SD]T|[+-]\d\d:?\d\d)$/;

const instantOf = (value: Value | undefined): number =>
  typeof value === "string" && TIME_WITH_ZONE.test(value) ? Date.parse(value) : Number.NaN;

/** The same moment in another zone or notation is no change, so its row keeps the known words. */
export function keepKnownTimes(survivors: Survivor[]): void {
  for (const { row, old } of survivors)
    for (const name in row)
      if (row[name] !== old[name] && instantOf(row[name]) === instantOf(old[name])) row[name] = old[name] as Value;
}

export function missingFrom(rows: DataRow[], known: Row[], key: Field[]): Row[] {
  const read = new Set(rows.map(({ row }) => fingerprint(row, key)));
  return known.filter((row) => !read.has(fingerprint(row, key)));
}

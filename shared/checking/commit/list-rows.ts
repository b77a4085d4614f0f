import { groupedBy } from "../../lists.ts";
import type { RowNote } from "../../model/reading.ts";
import type { Listed } from "../../model/snapshot.ts";
import { fingerprint } from "../../rows/key.ts";
import type { Row } from "../../values/value.ts";
import { type CheckContext, keyFieldsOf, reportedFieldsOf } from "../read/context.ts";
import type { ListPage, ListProgress } from "../read/list.ts";

export type FoundRow = Pick<Listed, "row" | "page" | "doubled"> & { note: RowNote | null | undefined };

/**
 * The rows of all pages as one list. A row that slid onto the next page while the list was read, or that heads every
 * page, is there once. So is a known row that was read before and after it changed, unless the last check met two as well.
 */
export function merged(parts: ListPage[], context: CheckContext): FoundRow[] {
  if (parts.length === 1)
    return parts.flatMap(({ rows, notes }) => rows.map((row, at) => ({ row, note: notes?.[at] })));
  const [key, told] = [keyFieldsOf(context), reportedFieldsOf(context)];
  const firstPage = new Map<string, number>();
  const found = parts.flatMap(({ rows, notes }, page) =>
    rows.flatMap((row, at): FoundRow[] => {
      const print = fingerprint(row, told);
      if (!firstPage.has(print)) firstPage.set(print, page);
      return firstPage.get(print) === page ? [{ row, page: page || undefined, note: notes?.[at] }] : [];
    }),
  );
  const keyOf = ({ row }: { row: Row }): string => fingerprint(row, key);
  const known = groupedBy(context.snapshot?.rows ?? [], keyOf);
  const dropped = new Set<FoundRow>();
  for (const [print, readings] of groupedBy(found, keyOf)) {
    const [old, other] = known.get(print) ?? [];
    if (!old || other || old.doubled || readings[0]?.page === readings.at(-1)?.page) continue;
    const isUnchanged = ({ row }: FoundRow): boolean => fingerprint(row, told) === fingerprint(old.row, told);
    const kept = readings.find(isUnchanged) ?? (readings.at(-1) as FoundRow);
    kept.doubled = true;
    for (const reading of readings) if (reading !== kept) dropped.add(reading);
  }
  return found.filter((one) => !dropped.has(one));
}

export interface Settled {
  /** Known rows that were not found, and are kept for now. */
  spared: Listed[];
  /** Rows whose coming or going is no news. */
  quiet: Listed[];
}

/**
 * Decides what a reading of several pages proves about the rows that it lacks, and those that are new to it.
 * `isCorrection` says that these very pages have been committed already, through the wrapper before it was taught.
 */
export function settle(rows: Listed[], list: ListProgress, { snapshot }: CheckContext, isCorrection: boolean): Settled {
  const count = list.parts.length;
  if (!snapshot || (count === 1 && !snapshot.pages)) return { spared: [], quiet: [] };
  const known = snapshot.rows;
  const [had, has] = [new Set(known.map(({ id }) => id)), new Set(rows.map(({ id }) => id))];
  const missing = known.filter(({ id }) => !has.has(id));
  const fresh = rows.filter(({ id }) => !had.has(id));
  // Below the last row that stayed, rows pass to and from the pages that a cut list does not read.
  const tailOf = (all: Listed[], other: Set<string>): Listed[] =>
    all
      .slice(all.findLastIndex(({ id, missed }) => !missed && other.has(id)) + 1)
      .filter(({ id, missed }) => !missed && !other.has(id));
  const pushedOut = new Set(
    list.end === "cut" ? [...tailOf(known, has), ...missing.filter(({ page = 0 }) => page >= count)] : [],
  );
  const cutAfter = snapshot.cutAfter ?? Infinity;
  const pulledIn = [
    ...(snapshot.cutAfter && fresh.length < rows.length ? tailOf(rows, had) : []),
    ...fresh.filter(({ page = 0 }) => page >= cutAfter),
  ];
  const isOnMissingPage = ({ page = 0 }: Listed): boolean => list.end === "open" && page >= count;
  // A row may slip from a page not yet read to one already read, so it must be missed in two checks.
  const spared = missing
    .filter((one) => !pushedOut.has(one) && (isCorrection ? one.missed : !one.missed || isOnMissingPage(one)))
    .map((one) => ({
      ...one,
      missed: true,
      page: isOnMissingPage(one) ? one.page : Math.min(one.page ?? 0, count - 1) || undefined,
    }));
  return { spared, quiet: [...spared, ...pushedOut, ...pulledIn] };
}

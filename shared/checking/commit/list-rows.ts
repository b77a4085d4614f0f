import { groupedBy, sumBy } from "../../lists.ts";
import type { RowNote } from "../../model/reading.ts";
import type { Listed } from "../../model/snapshot.ts";
import { fingerprint } from "../../rows/key.ts";
import type { Row } from "../../values/value.ts";
import { type CheckContext, keyFieldsOf, reportedFieldsOf } from "../read/context.ts";
import type { ListPage, ListProgress } from "../read/list.ts";

export type FoundRow = Pick<Listed, "row" | "page" | "doubled" | "repeated"> & { note: RowNote | null | undefined };

/**
 * The rows of all pages as one list. A row that slid onto the next page while the list was read, or that heads every
 * page, is there once. So is a known row that was read before and after it changed, unless the last check met two as well.
 */
export function merged(parts: ListPage[], context: CheckContext): FoundRow[] {
  if (parts.length === 1)
    return parts.flatMap(({ rows, notes }) => rows.map((row, at) => ({ row, note: notes?.[at] })));
  const [key, told] = [keyFieldsOf(context), reportedFieldsOf(context)];
  const read = parts.flatMap(({ rows, notes }, page) =>
    rows.map((row, at) => ({ row, page: page || undefined, note: notes?.[at], print: fingerprint(row, told) })),
  );
  const copies = groupedBy(read, ({ print }) => print);
  const found = read.flatMap(({ print, ...one }): FoundRow[] => {
    const [first, second] = copies.get(print) ?? [];
    return first?.page === one.page ? [{ ...one, repeated: !!second || undefined }] : [];
  });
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
  unseen?: number;
  isShuffled?: boolean;
}

const MISSES_WHEN_SHUFFLED = 8;

/** Whether the rows that stayed are in another order altogether. */
function isScrambled(known: Listed[], rows: Listed[]): boolean {
  const placed = (all: Listed[]): Listed[] => all.filter(({ missed, repeated }) => !missed && !repeated);
  const places = new Map(placed(known).map(({ id }, at) => [id, at]));
  const order = placed(rows).flatMap(({ id }) => places.get(id) ?? []);
  return order.filter((place, at) => place < (order[at - 1] ?? 0)).length > 0.2 * order.length;
}

/** A few rows that keep their very places while the list moves on are pinned, and say nothing of how far it has moved. */
function pinnedIn(known: Listed[], rows: Listed[]): Set<string> {
  const found = known.filter(({ missed }) => !missed);
  const still = rows.filter(({ id }, at) => found[at]?.id === id).map(({ id }) => id);
  return new Set(still.length <= 0.25 * rows.length ? still : []);
}

/**
 * Decides what a reading of several pages proves about the rows that it lacks, and those that are new to it.
 * `isCorrection` says that these very pages have been committed already, through the wrapper before it was taught.
 */
export function settle(
  rows: Listed[],
  list: ListProgress,
  { snapshot, watch }: CheckContext,
  isCorrection: boolean,
): Settled {
  const count = list.parts.length;
  const repeats = sumBy(list.parts, (part) => part.rows.length) - rows.length;
  if (!snapshot) return { spared: [], quiet: [], unseen: repeats };
  const isSingle = count === 1 && !snapshot.pages;
  const isWhole = isSingle && (watch.settings.maxPages === 1 || (list.end !== "cut" && !snapshot.cutAfter));
  if (list.isBelieved || isWhole) return { spared: [], quiet: [] };
  const known = snapshot.rows;
  const [had, has] = [new Set(known.map(({ id }) => id)), new Set(rows.map(({ id }) => id))];
  const missing = known.filter(({ id }) => !has.has(id));
  const fresh = rows.filter(({ id }) => !had.has(id));
  const pinned = pinnedIn(known, rows);
  // Below the last row that stayed, rows pass to and from the pages that a cut list does not read.
  const tailOf = (all: Listed[], other: Set<string>): Listed[] =>
    all
      .slice(all.findLastIndex(({ id, missed }) => !missed && other.has(id) && !pinned.has(id)) + 1)
      .filter(({ id, missed }) => !missed && !other.has(id));
  const pushedOut = new Set(
    list.end === "cut" ? [...tailOf(known, has), ...missing.filter(({ page = 0 }) => page >= count)] : [],
  );
  const cutAfter = snapshot.cutAfter ?? Infinity;
  const pulledIn = [
    ...(snapshot.cutAfter && fresh.length < rows.length - pinned.size ? tailOf(rows, had) : []),
    ...fresh.filter(({ page = 0 }) => page >= cutAfter),
  ];
  const isOnMissingPage = ({ page = 0 }: Listed): boolean => list.end === "open" && page >= count;
  const isShuffled = repeats > 0 && isScrambled(known, rows);
  // A row may slip from a page not yet read to one already read, so it must be missed in two checks. Where every page
  // is a new draw, it takes many more.
  const isSpared = (one: Listed): boolean =>
    isCorrection
      ? !!one.missed
      : !isSingle && (!one.missed || isOnMissingPage(one) || (isShuffled && (one.misses ?? 1) < MISSES_WHEN_SHUFFLED));
  const spared = missing
    .filter((one) => !pushedOut.has(one) && isSpared(one))
    .map((one) => ({
      ...one,
      missed: true,
      misses: isShuffled && one.missed && !isCorrection ? (one.misses ?? 1) + 1 : one.misses,
      page: isOnMissingPage(one) ? one.page : Math.min(one.page ?? 0, count - 1) || undefined,
    }));
  const drawn = isScrambled(known, rows) ? fresh.slice(0, snapshot.unseen ?? 0) : [];
  const unseen = isShuffled || isCorrection ? (snapshot.unseen ?? 0) - drawn.length : 0;
  return { spared, quiet: [...spared, ...pushedOut, ...pulledIn, ...drawn], unseen, isShuffled };
}

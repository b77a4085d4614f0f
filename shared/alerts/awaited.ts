import { isAwaited } from "../model/follow.ts";
import type { NextSnapshot } from "../model/snapshot.ts";
import type { Difference } from "../rows/diff.ts";
import { HOUR_MS } from "../time.ts";

// The alert for a new row waits for the fields of that row's own page, so that rules can use them.

/** Since when each row's alert has waited, by the row's id. */
export type Awaited = Record<string, number>;

export const LONGEST_WAIT_MS = HOUR_MS;

export const awaitedBefore = ({ before }: NextSnapshot): Awaited =>
  (before as { alerting?: { awaited?: Awaited } } | undefined)?.alerting?.awaited ?? {};

/** The rows whose alerts wait on after this check. */
export function awaitedAfter(result: NextSnapshot, atMs: number): Awaited {
  if (!result.snapshot.followed) return {};
  const earlier = awaitedBefore(result);
  const added = new Set(result.differences.flatMap(({ kind, rowId }) => (kind === "added" ? rowId : [])));
  const entries = result.snapshot.rows.flatMap(({ id, own }) => {
    const sinceMs = earlier[id] ?? (added.has(id) ? atMs : -Infinity);
    return isAwaited(own) && atMs - sinceMs < LONGEST_WAIT_MS ? [[id, sinceMs]] : [];
  });
  return Object.fromEntries(entries);
}

/** The rows whose wait ends with this check, as new rows. */
export function waitedFor(result: NextSnapshot, atMs: number): Difference[] {
  const still = awaitedAfter(result, atMs);
  const ids = Object.keys(awaitedBefore(result)).filter((id) => !(id in still));
  const rows = new Map(ids.length ? result.snapshot.rows.map(({ id, row }) => [id, row]) : []);
  return ids.flatMap((rowId): Difference[] => {
    const after = rows.get(rowId);
    return after ? [{ kind: "added", rowId, before: null, after }] : [];
  });
}

const unreadBefore = ({ before }: NextSnapshot): string[] =>
  (before as { alerting?: { unread?: string[] } } | undefined)?.alerting?.unread ?? [];

/** The ids of the new rows that were judged without their pages, and still lack them. */
export function unreadAfter(result: NextSnapshot, atMs: number): string[] {
  if (!result.snapshot.followed) return [];
  const added = withoutWaiting(result, atMs).flatMap(({ kind, rowId }) => (kind === "added" ? rowId : []));
  const judged = new Set([...unreadBefore(result), ...added]);
  return result.snapshot.rows.flatMap(({ id, own }) => (judged.has(id) && own && !own.read ? id : []));
}

/** Those whose pages have now been read, as new rows: `whole`, and `bare` as they were judged. */
export function readLate(result: NextSnapshot): { whole: Difference[]; bare: Difference[] } {
  const { rows, followed } = result.snapshot;
  const unread = new Set(unreadBefore(result));
  const whole = rows
    .filter(({ id, own }) => unread.has(id) && own?.read)
    .map(({ id, row }): Difference => ({ kind: "added", rowId: id, before: null, after: row }));
  const empty = Object.fromEntries((followed?.fields ?? []).map((name) => [name, null]));
  return { whole, bare: whole.map((one) => ({ ...one, after: { ...one.after, ...empty } })) };
}

/** A check's differences as rules are to see them. A row that came and went while it waited is never told. */
export function withoutWaiting(result: NextSnapshot, atMs: number): Difference[] {
  const { before, snapshot, differences } = result;
  if (!snapshot.followed && !before?.followed) return differences;
  const held = { ...awaitedBefore(result), ...awaitedAfter(result, atMs) };
  const isAlike = snapshot.followed?.id === before?.followed?.id;
  const known = new Set(isAlike ? before?.rows.filter(({ own }) => own?.read).map(({ id }) => id) : []);
  // Values that are read for the first time have not changed.
  const told = differences
    .filter(({ rowId }) => !(rowId in held))
    .map((one) => {
      if (!one.before || !one.after || known.has(one.rowId)) return one;
      const first = (snapshot.followed?.fields ?? []).map((name) => [name, one.after?.[name]]);
      return { ...one, before: { ...one.before, ...Object.fromEntries(first) } };
    });
  return [...told, ...waitedFor(result, atMs)];
}

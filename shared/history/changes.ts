import { InputError } from "../errors.ts";
import type { Change, Check } from "../model/check.ts";
import { inColumns } from "../model/columns.ts";
import type { Watch } from "../model/watch.ts";
import type { Range } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { changesOf, checksOf, historyOf } from "../store/addresses.ts";
import { OBSERVATION, partsOfObservation, refOf, rowIdOf, targetIdOf } from "../store/history-records.ts";
import { all, each, read } from "../store/table.ts";
import { mapped, mergeSorted } from "../streams.ts";
import { idsWithin, type Period } from "./period.ts";
import { matchingRows } from "./pick.ts";
import { finishAll, finishedTarget } from "./rows.ts";

export interface ChangeFilter extends Period {
  kinds?: Change["kind"][] | undefined;
  /** As `matchingRows` takes it. Every row that it fits is included. */
  row?: string | undefined;
}

export interface WatchChange {
  watch: Watch;
  change: Change;
}

export interface ChangePage {
  changes: WatchChange[];
  /** Gives the next page. Null on the last. */
  cursor: string | null;
}

type Direction = Pick<Range, "after" | "descending">;

/** Up to so many rows are each looked up in the history. For more, reading the period's changes is quicker. */
const MOST_LOOKED_UP = 50;
const CHANGE_ID = /^(\w{1,64})-(\d{14}-(\w{1,64})-\d{8,16})-(\w{1,64})$/;

export function partsOfChange(id: string): { watchId: string; checkId: string; ref: string } | undefined {
  const [, watchId, checkId = "", targetId = "", rowId = ""] = CHANGE_ID.exec(id) ?? [];
  return watchId ? { watchId, checkId, ref: refOf(targetId, rowId) } : undefined;
}

/** The id within its watch, which sorts by time. */
const placeOf = (id: string): string => id.slice(id.indexOf("-") + 1);
const checkOf = ({ id }: Change): string => id.slice(0, id.lastIndexOf("-"));

/** Oldest first; within a check, in the page's order, with removals last. It holds one check's changes at a time. */
export async function* changesIn(world: World, watch: Watch, filter: ChangeFilter = {}): AsyncIterable<Change> {
  if (filter.row === undefined) await finishAll(world, watch);
  let batch: Change[] = [];
  for await (const change of filtered(world, watch, filter, {})) {
    if (batch[0] && checkOf(batch[0]) !== checkOf(change)) {
      yield* batch.sort((a, b) => a.order - b.order);
      batch = [];
    }
    batch.push(change);
  }
  yield* batch.sort((a, b) => a.order - b.order);
}

/** Oldest first, as they are stored: a check that is still being written may be there in part. */
export const storedChangesIn = (world: World, watch: Watch, period: Period): AsyncIterable<Change> =>
  filtered(world, watch, period, {});

/** Oldest first. */
export function changesAcross(world: World, watches: Watch[], filter: ChangeFilter = {}): AsyncIterable<WatchChange> {
  const streams = watches.map((watch) => mapped(changesIn(world, watch, filter), (change) => ({ watch, change })));
  return mergeSorted(streams, (a, b) => a.change.at < b.change.at);
}

/** Newest first. A page costs what it holds, and later changes do not shift the pages after the first. */
export async function changePage(
  world: World,
  watches: Watch[],
  filter: ChangeFilter,
  { limit, cursor }: { limit: number; cursor?: string | null | undefined },
): Promise<ChangePage> {
  const last = cursor ? partsOfChange(cursor) : undefined;
  if (cursor && !last) throw new InputError("That is not a place in the list of changes. Start again from the newest.");
  const streams = watches
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((watch) => {
      // Two watches may have a change at the very same place, and then the one with the lower id comes first.
      const after = cursor ? placeOf(cursor) + (watch.id > (last?.watchId ?? "") ? "!" : "") : undefined;
      return mapped(filtered(world, watch, filter, { after, descending: true }), (change) => ({ watch, change }));
    });
  const changes: WatchChange[] = [];
  for await (const one of mergeSorted(streams, (a, b) => placeOf(a.change.id) > placeOf(b.change.id))) {
    if (changes.length >= limit) return { changes, cursor: changes.at(-1)?.change.id ?? null };
    changes.push(one);
  }
  return { changes, cursor: null };
}

async function* filtered(
  world: World,
  watch: Watch,
  filter: ChangeFilter,
  direction: Direction,
): AsyncIterable<Change> {
  const rows = filter.row === undefined ? undefined : await matchingRows(world, watch, filter.row);
  const refs = rows && new Set(rows.map(({ ref }) => ref));
  const changes =
    rows && rows.length <= MOST_LOOKED_UP
      ? mergeSorted(
          rows.map(({ ref }) => changesOfRow(world, watch, ref, filter, direction)),
          (a, b) => a.id < b.id !== !!direction.descending,
        )
      : mapped(
          each<Change>(world.table, changesOf(watch.id), { between: idsWithin(filter), ...direction }),
          ({ data }) => data,
        );
  for await (const stored of changes) {
    const change = inColumns(watch, stored);
    // Only a column that has since been dropped had changed.
    if (change !== stored && JSON.stringify(change.before) === JSON.stringify(change.after)) continue;
    const isOfKind = !filter.kinds?.length || filter.kinds.includes(change.kind);
    if (isOfKind && (!refs || refs.has(partsOfChange(change.id)?.ref ?? ""))) yield change;
  }
}

async function* changesOfRow(
  world: World,
  watch: Watch,
  ref: string,
  period: Period,
  { after, descending }: Direction,
): AsyncIterable<Change> {
  await finishedTarget(world, watch, targetIdOf(ref));
  const prefix = `${OBSERVATION}${ref}-`;
  const range = { between: idsWithin(period, prefix), after: after && prefix + after, descending };
  for await (const observation of each(world.table, historyOf(watch.id), range)) {
    const id = `${partsOfObservation(observation.id).checkId}-${rowIdOf(ref)}`;
    const change =
      after && id >= after ? undefined : await read<Change>(world.table, { partition: changesOf(watch.id), id });
    if (change) yield change.data;
  }
}

/** The checks that found a change, failed or recovered, newest first. `after` is the id of one to go on from. */
export async function recentChecks({ table }: World, watch: Watch, limit: number, after?: string): Promise<Check[]> {
  return (await all<Check>(table, checksOf(watch.id), { descending: true, limit, after })).map(({ data }) => data);
}

export async function changesOfChecks({ table }: World, watch: Watch, checks: Check[]): Promise<Change[]> {
  const changes: Change[][] = [];
  for (const { id } of checks.filter(({ added, removed, changed }) => added + removed + changed > 0)) {
    const items = await all<Change>(table, changesOf(watch.id), { prefix: `${id}-` });
    changes.push(items.map(({ data }) => inColumns(watch, data)).sort((a, b) => a.order - b.order));
  }
  return changes.flat();
}

/** A period's checks that found a change, failed or recovered, oldest first. */
export const checksIn = ({ table }: World, watch: Watch, period: Period = {}): AsyncIterable<Check> =>
  mapped(each<Check>(table, checksOf(watch.id), { between: idsWithin(period) }), ({ data }) => data);

import { finish } from "../checking/finish.ts";
import {
  rowsOf,
  type Status,
  type StoredRow,
  type Target,
  targetAddress,
  targetsOf,
  type Watch,
} from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import { refOf, targetIdOf } from "../store/history-records.ts";
import { each, read, targetRecordsOf } from "../store/table.ts";
import type { Row } from "../values/value.ts";

export interface ListedRow {
  ref: string;
  target: Target;
  row: Row;
}

/** A reader finishes what a dead worker left, so that it never sees half a check. */
export async function finishAll(world: World, watch: Watch): Promise<void> {
  for await (const head of each<Target>(world.table, targetsOf(watch.id))) await finish(world, watch, head);
}

/** The worse status of its targets' last checks, if any of them failed. */
export async function failingStatus({ table }: World, watch: Watch): Promise<Status | undefined> {
  let worst: Status | undefined;
  for await (const { data } of each<Target>(table, targetsOf(watch.id))) {
    if (data.last?.status === "broken") return "broken";
    if (data.last?.status === "unavailable") worst = "unavailable";
  }
  return worst;
}

/** Undefined if the target has been dropped. */
export async function finishedTarget(world: World, watch: Watch, id: string): Promise<Target | undefined> {
  const head = await read<Target>(world.table, targetAddress({ watchId: watch.id, id }));
  if (head) await finish(world, watch, head);
  return head?.data;
}

/** The rows of each target's last healthy check. Those of a single page come in the page's order. */
export async function* listedRows(world: World, watch: Watch): AsyncIterable<ListedRow> {
  await finishAll(world, watch);
  const [first, second] = await targetRecordsOf(world.table, watch.id, { limit: 2 });
  if (second) return yield* joinedRows(world, watch);
  if (!first) return;
  const snapshot = await new WatchArchive(world.archive, watch.id).snapshot(first.data.last?.snapshot);
  for (const { id, row } of snapshot?.rows ?? []) yield { ref: refOf(first.id, id), target: first.data, row };
}

/** Heads and rows are both in the order of their targets. A target may have been dropped since its rows were written. */
async function* joinedRows({ table }: World, watch: Watch): AsyncIterable<ListedRow> {
  const heads = each<Target>(table, targetsOf(watch.id))[Symbol.asyncIterator]();
  let head = await heads.next();
  for await (const { id: ref, data } of each<StoredRow>(table, rowsOf(watch.id))) {
    const targetId = targetIdOf(ref);
    while (!head.done && head.value.id < targetId) head = await heads.next();
    if (!head.done && head.value.id === targetId && data.row) yield { ref, target: head.value.data, row: data.row };
  }
}

export async function* currentRows(world: World, watch: Watch): AsyncIterable<{ url: string; row: Row }> {
  for await (const { target, row } of listedRows(world, watch)) yield { url: target.url, row };
}

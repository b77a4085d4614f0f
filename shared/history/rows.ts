import { finish } from "../checking/commit/finish.ts";
import { despiteDamage } from "../checking/damage.ts";
import { type Check, hasRows, type Status } from "../model/check.ts";
import { inColumns } from "../model/columns.ts";
import type { Target } from "../model/job.ts";
import { type Listed, termsOfRow } from "../model/snapshot.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { rowsOf, targetAddress, targetsOf } from "../store/addresses.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import { refOf, type StoredRow, targetIdOf } from "../store/history-records.ts";
import { eachJob, targetRecordsOf } from "../store/jobs.ts";
import { each, read } from "../store/table.ts";
import type { Row } from "../values/value.ts";

export interface ListedRow {
  ref: string;
  target: Target;
  row: Row;
  /** The fields whose values stand as they were last known. */
  unsure: string[] | undefined;
  terms: Listed["terms"];
  /** The last check did not find it, and it is not yet removed. Only a watch of one address tells this. */
  isMissed?: boolean | undefined;
}

/** A reader finishes what a dead worker left, so that it never sees half a check. */
export async function finishAll(world: World, watch: Watch): Promise<void> {
  for await (const record of eachJob(world.table, watch))
    await despiteDamage(world, watch, record, (sound) => finish(world, watch, sound));
}

/** The worse status of its targets' last checks, if any of them was not healthy. */
export async function failingStatus({ table }: World, watch: Watch): Promise<Status | undefined> {
  let worst: Status | undefined;
  for await (const { data } of eachJob(table, watch)) {
    if (data.last?.status === "broken") return "broken";
    if (data.last?.status === "unavailable") worst = "unavailable";
    if (data.last?.status === "partial") worst ??= "partial";
  }
  return worst;
}

export async function hasUnsureRows({ table }: World, watch: Watch): Promise<boolean> {
  for await (const { data } of eachJob(table, watch)) if (data.last?.unsure) return true;
  return false;
}

/** Its last check failed, so its rows stand as they were last known. */
export const isStale = ({ last }: Target): boolean => !!last && !hasRows(last.status);

export async function hasStaleRows({ table }: World, watch: Watch): Promise<boolean> {
  for await (const { data } of each<Target>(table, targetsOf(watch.id)))
    if (isStale(data) && data.last?.rows) return true;
  return false;
}

/** The first value that a check left unsure. */
export async function firstUnsure(
  world: World,
  watch: Watch,
  check: Check,
): Promise<{ ref: string; field: string } | undefined> {
  const snapshot = check.unsure ? await archiveOf(world, watch).snapshot(check.snapshot).catch(ifSwept) : undefined;
  const { id, unsure: [field] = [] } = snapshot?.rows.find(({ unsure }) => unsure) ?? {};
  return id && field ? { ref: refOf(check.targetId as string, id), field } : undefined;
}

/** Undefined if the target has been dropped. */
export async function finishedTarget(world: World, watch: Watch, id: string): Promise<Target | undefined> {
  const record = await read<Target>(world.table, targetAddress({ watchId: watch.id, id }));
  if (record) await finish(world, watch, record);
  return record?.data;
}

/** The rows of each target's last healthy check. Those of a single page come in the page's order. */
export async function* listedRows(world: World, watch: Watch): AsyncIterable<ListedRow> {
  await finishAll(world, watch);
  const [first, second] = await targetRecordsOf(world.table, watch.id, { limit: 2 });
  if (second || watch.site) return yield* joinedRows(world, watch);
  if (!first) return;
  const snapshot = await archiveOf(world, watch).snapshot(first.data.last?.snapshot).catch(ifSwept);
  if (!snapshot) return yield* joinedRows(world, watch);
  for (const one of snapshot.rows)
    yield {
      ref: refOf(first.id, one.id),
      target: first.data,
      row: one.row,
      unsure: one.unsure,
      isMissed: one.missed,
      terms: termsOfRow(one, snapshot),
    };
}

/** Targets and rows are both in the order of the targets' ids. A target may have been dropped since its rows were written. */
async function* joinedRows({ table }: World, watch: Watch): AsyncIterable<ListedRow> {
  const records = each<Target>(table, targetsOf(watch.id))[Symbol.asyncIterator]();
  let record = await records.next();
  for await (const { id: ref, data } of each<StoredRow>(table, rowsOf(watch.id))) {
    const targetId = targetIdOf(ref);
    while (!record.done && record.value.id < targetId) record = await records.next();
    if (!record.done && record.value.id === targetId && data.row)
      yield inColumns(watch, { ref, target: record.value.data, row: data.row, unsure: data.unsure, terms: data.terms });
  }
}

export async function* currentRows(
  world: World,
  watch: Watch,
): AsyncIterable<{ url: string } & Pick<ListedRow, "row" | "unsure">> {
  for await (const { target, row, unsure } of listedRows(world, watch)) yield { url: target.url, row, unsure };
}

/** How many of a watch's pages have had no check yet, as in a shop that is still being read. */
export async function unreadPages({ table }: World, watch: Watch): Promise<number> {
  let count = 0;
  for await (const { data } of each<Target>(table, targetsOf(watch.id))) if (!data.last) count++;
  return count;
}

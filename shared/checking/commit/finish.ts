import type { JudgedSnapshot } from "../../alerts/decide.ts";
import { changesMessage } from "../../alerts/messages/compose.ts";
import { enqueue } from "../../alerts/outbox/outbox.ts";
import { markIfTurning } from "../../alerts/roll-up.ts";
import { isShopsRule } from "../../alerts/rules/across-shops.ts";
import type { Change, Check } from "../../model/check.ts";
import { isTarget, type Job, type Writing } from "../../model/job.ts";
import { type Listed, type Snapshot, termsOfRow } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import { ABSENT, type Item, type Write } from "../../ports/storage.ts";
import { ALWAYS, type World } from "../../ports/world.ts";
import { keyOfRow } from "../../readers/traits.ts";
import { type Difference, differencesBetween } from "../../rows/diff.ts";
import { changesOf, checksOf, rowsOf } from "../../store/addresses.ts";
import { archiveOf } from "../../store/archive.ts";
import { notePriceNews, readCatalog } from "../../store/catalog.ts";
import { refOf, type StoredRow } from "../../store/history-records.ts";
import { type JobRecord, moveJob } from "../../store/jobs.ts";
import { discardIfRemoved } from "../../store/watches.ts";
import { isoOf } from "../../time.ts";
import { historyWrites } from "./history-writes.ts";
import { writeInInstalments } from "./instalments.ts";

/**
 * Writes what a committed check implies. Every write is safe to repeat, and to race with a later check's. The job is
 * still `writing` if there was no time for all, and undefined if someone else has moved it meanwhile.
 */
export async function finish<Own extends Job>(
  world: World,
  watch: Watch,
  record: JobRecord<Own>,
  hasTime = ALWAYS,
): Promise<JobRecord<Own> | undefined> {
  const { state, last: check } = record.data;
  if (state.is !== "writing" || !check) return record;
  const archive = archiveOf(world, watch);
  const after = check.snapshot === state.before ? undefined : await archive.snapshot(check.snapshot);
  const before = after && (await archive.snapshot(state.before));
  const written = await writeInInstalments(world, record, writesOf(watch, record, before, after), hasTime);
  const moved = written?.isWhole ? await conclude(world, watch, written.record, after) : written?.record;
  if (!moved) await discardIfRemoved(world, watch.id);
  return written?.isShared ? undefined : moved;
}

function writesOf(watch: Watch, record: JobRecord, before: Snapshot | undefined, after: Snapshot | undefined): Write[] {
  const check = record.data.last as Check;
  const differences = after ? differencesBetween(before?.rows ?? [], after.rows, after.news) : [];
  const item = { partition: checksOf(watch.id), id: check.id, version: 1, data: check };
  return [
    ...[item, ...changeItems(watch, check, differences)].map((one) => ({ item: one, condition: ABSENT })),
    ...(isTarget(record.data) ? historyWrites(watch, check, (record.data.state as Writing).isTurn, before, after) : []),
    ...(after ? rowWrites(record, before, after) : []),
  ];
}

async function conclude<Own extends Job>(
  world: World,
  watch: Watch,
  record: JobRecord<Own>,
  after?: Snapshot,
): Promise<JobRecord<Own> | undefined> {
  const { isTurn, waiting } = record.data.state as Writing;
  if (after) await alert(world, watch, record.data.last as Check, after);
  if (after?.news.length && (await hasRulesAcrossShops(world, watch)))
    await notePriceNews(world, (record.data.last as Check).atMs);
  if (isTurn) await markIfTurning(world, watch, record.data);
  return moveJob(world.table, record, { ...record.data, state: waiting }, { mayBeLost: true });
}

async function hasRulesAcrossShops({ table }: World, { settings }: Watch): Promise<boolean> {
  return settings.when.some(isShopsRule) || !!(await readCatalog(table))?.when.length;
}

async function alert(world: World, watch: Watch, check: Check, { alerting }: JudgedSnapshot): Promise<void> {
  if (!alerting?.alert) return;
  const stamp = { id: alerting.alert.id, at: isoOf(check.atMs) };
  await enqueue(world, watch, alerting.alert.to, changesMessage(stamp, watch.name, alerting.alert.news));
}

function rowWrites(
  { id: targetId, data: target, version }: JobRecord,
  before: Snapshot | undefined,
  after: Snapshot,
): Write[] {
  const storedOf = (one: Listed, snapshot = after): Omit<StoredRow, "url"> => ({
    row: one.row,
    unsure: one.unsure,
    terms: termsOfRow(one, snapshot),
  });
  const rows = new Map<string, Omit<StoredRow, "url">>(before?.rows.map(({ id }) => [id, { row: null }]));
  const written = new Map(before?.rows.map((one) => [one.id, JSON.stringify(storedOf(one, before))]));
  for (const one of after.rows) {
    if (written.get(one.id) === JSON.stringify(storedOf(one))) rows.delete(one.id);
    else rows.set(one.id, storedOf(one));
  }
  return [...rows].map(([id, stored]) => ({
    item: {
      partition: rowsOf(target.watchId),
      id: refOf(targetId, id),
      version,
      data: { url: target.url, ...stored } satisfies StoredRow,
    },
    condition: { versionBelow: version },
  }));
}

export function changeItems(watch: Watch, check: Check, differences: Difference[]): Item<Change>[] {
  const at = isoOf(check.atMs);
  return differences.map((difference, order) => {
    const id = `${check.id}-${difference.rowId}`;
    const key = keyOfRow(difference.after ?? difference.before ?? {}, watch);
    return {
      partition: changesOf(watch.id),
      id,
      version: 1,
      data: { ...difference, id: `${watch.id}-${id}`, at, key, url: check.url, order },
    };
  });
}

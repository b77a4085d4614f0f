import { hostOf } from "../model/address.ts";
import { checkDueMs, isTarget, type Job, type Target } from "../model/job.ts";
import { pausesAfter, type Watch } from "../model/watch.ts";
import type { Address, Item, PutOptions, Range, Table } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { collect } from "../streams.ts";
import { finderAddress, laneOf, targetAddress, targetsOf, watchIdOf } from "./addresses.ts";
import { wakeHostsOf } from "./hosts.ts";
import { all, each, read, update } from "./table.ts";
import { readWatch, updateWatch, watchNamed } from "./watches.ts";

/** Moving a job's record to its next version is what commits a check. */
export type JobRecord<Own extends Job = Job> = Item<Own>;
export type TargetRecord = JobRecord<Target>;

export const isTargetRecord = (record: JobRecord): record is TargetRecord => isTarget(record.data);

export const targetRecordsOf = (table: Table, watchId: string, range?: Range): Promise<TargetRecord[]> =>
  all<Target>(table, targetsOf(watchId), range);

export const finderRecordOf = async (table: Table, { id, site }: Watch): Promise<JobRecord | undefined> =>
  site ? read<Job>(table, finderAddress(id)) : undefined;

/** The finder's job comes first, if the watch has one. */
export async function* eachJob(table: Table, watch: Watch): AsyncIterable<JobRecord> {
  const finder = await finderRecordOf(table, watch);
  if (finder) yield finder;
  yield* each<Target>(table, targetsOf(watch.id));
}

/** In this order: an edit writes them in the other, so a job that it has moved never comes with the old settings. */
export async function jobAndWatch(table: Table, address: Address): Promise<[JobRecord | undefined, Watch | undefined]> {
  return [await read<Job>(table, address), await readWatch(table, watchIdOf(address))];
}

/** A job stays due until all that follows from its last check is written, so that whoever comes next writes it. */
export function jobRecord<Own extends Job>(job: Own, version: number): JobRecord<Own> {
  const atMs = job.state.is === "writing" ? job.last?.atMs : checkDueMs(job);
  const due = typeof atMs === "number" ? { lane: laneOf(hostOf(job.url)), atMs } : undefined;
  return { ...(isTarget(job) ? targetAddress(job) : finderAddress(job.watchId)), version, data: job, due };
}

/** The record at its next version, or undefined if someone else has moved or removed it. */
export async function moveJob<Own extends Job>(
  table: Table,
  record: JobRecord<Own>,
  job: Own,
  options?: PutOptions,
): Promise<JobRecord<Own> | undefined> {
  const next = jobRecord(job, record.version + 1);
  return (await table.put(next, { versionIs: record.version }, options)) ? next : undefined;
}

export async function updateJob<Own extends Job>(
  table: Table,
  record: JobRecord<Own>,
  change: (job: Own) => Own,
): Promise<JobRecord<Own> | undefined> {
  return update<Own>(table, record, (job) => {
    const item = job && jobRecord(change(job), 0);
    return item && { data: item.data, due: item.due };
  });
}

/** Moves all of a watch's jobs, so that a check in flight, made on the old terms, cannot commit. */
export async function reschedule(world: World, watch: Watch, nextCheckMs: number | null): Promise<void> {
  const moved: JobRecord[] = [];
  for (const record of await collect(eachJob(world.table, watch))) {
    const next = await updateJob(world.table, record, (job) => ({ ...job, nextCheckMs }));
    if (next) moved.push(next);
  }
  await wakeHostsOf(world, moved);
}

export async function setPaused(world: World, name: string, paused: boolean): Promise<void> {
  const watch = await watchNamed(world.table, name);
  await updateWatch(world.table, watch.id, (current) => ({
    ...current,
    paused,
    pauses: pausesAfter(current, paused, world.clock.nowMs()),
  }));
  await reschedule(world, watch, paused ? null : world.clock.nowMs());
}

/** A target by its id, or with none the finder's job. */
export async function jobOf({ table }: World, { id: watchId }: Watch, id: string | null): Promise<Job | undefined> {
  return (await read<Job>(table, id === null ? finderAddress(watchId) : targetAddress({ watchId, id })))?.data;
}

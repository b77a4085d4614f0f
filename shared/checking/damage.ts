import { type Check, FILE_LOST } from "../model/check.ts";
import { inColumns } from "../model/columns.ts";
import { type Job, type Target, waitingOf } from "../model/job.ts";
import type { Listed, Snapshot } from "../model/snapshot.ts";
import { WATCH_FORMAT, type Watch } from "../model/watch.ts";
import type { Address } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { reason } from "../reasons.ts";
import { historyOf, rowsOf } from "../store/addresses.ts";
import { archiveOf, ifSwept, MissingFile } from "../store/archive.ts";
import { OBSERVATION, rowIdOf, type StoredObservation, type StoredRow } from "../store/history-records.ts";
import { isTargetRecord, type JobRecord, moveJob, type TargetRecord } from "../store/jobs.ts";
import { all, each, read } from "../store/table.ts";
import { readWatch } from "../store/watches.ts";
import { commit } from "./commit/commit.ts";
import { keyHash, nextSnapshot } from "./commit/next-snapshot.ts";
import { lastRead } from "./corrections/reread.ts";
import { readerOfVersion } from "./corrections/version-reader.ts";
import { type CheckContext, keyFieldsOf } from "./read/context.ts";
import { archivedPages } from "./read/pages.ts";
import { readTarget } from "./read/read-target.ts";

// A file of the archive that is lost or damaged is made again, or else reported by its name.

/** Its last check found changes that the table may not have yet. */
const owesNews = ({ state, last }: Target): boolean =>
  state.is === "writing" && !!last && last.added + last.removed + last.changed > 0;

/** Some rows that it did not find were kept until the next check. */
const hasSpared = ({ recall, removed }: Check): boolean => !!recall && recall.known > recall.found + removed;

function areSame(rows: Listed[], others: Listed[]): boolean {
  const prints = new Map(others.map(({ id, row }) => [id, JSON.stringify(row)]));
  return rows.length === others.length && rows.every(({ id, row }) => prints.get(id) === JSON.stringify(row));
}

/** The rows as the table has them, with what the last good page was like if that is still in the archive. */
async function rebuiltSnapshot(world: World, given: Watch, target: Target): Promise<Snapshot> {
  const check = await lastRead(world, { watch: given, target });
  const { watch, wrapper } =
    (check && (await readerOfVersion(world, given, check.wrapperVersion).catch(ifSwept))) ??
    (await readerOfVersion(world, given, given.wrapperVersion));
  const stored = await all<StoredRow>(world.table, rowsOf(watch.id), { prefix: `${target.id}-` });
  const rows = stored.flatMap(({ id, data: { row, unsure } }) =>
    row ? inColumns(watch, { id: rowIdOf(id), row, unsure }) : [],
  );
  const { wrapperVersion } = watch;
  const bare: Snapshot = { format: WATCH_FORMAT, rows, news: [], memory: null, method: "", wrapperVersion };
  const context = { watch, target, wrapper, snapshot: bare };
  const read =
    check && (await readTarget(archivedPages(world, watch, check), context, { isVouched: true }).catch(ifSwept));
  const again = read?.end === "read" ? nextSnapshot(read.list, context, true).snapshot : bare;
  // The table's rows are what was reported, and the page only adds their order and their places in the list.
  const places = new Map(again.rows.map((one, at) => [one.id, { ...one, at }]));
  const absent = { at: Infinity, missed: (check && hasSpared(check) && !owesNews(target)) || undefined };
  const placed = rows.map((one) => ({ ...(places.get(one.id) ?? absent), ...one })).sort((a, b) => a.at - b.at);
  const seen = watch.settings.newOnly ? await keysEverSeen(world, context) : undefined;
  // Rows that their own page no longer gives were read by other rules, and the next check corrects them.
  const rules = owesNews(target) || areSame(rows, again.rows) ? again.rules : undefined;
  return { ...again, rows: placed.map(({ at, ...one }) => one), news: [], seen, rules };
}

async function keysEverSeen({ table }: World, context: CheckContext): Promise<string[]> {
  const seen = new Set<string>();
  const range = { prefix: `${OBSERVATION}${context.target.id}-` };
  for await (const { data } of each<StoredObservation>(table, historyOf(context.watch.id), range))
    if (data.row) seen.add(keyHash(inColumns(context.watch, { row: data.row }).row, keyFieldsOf(context)));
  return [...seen];
}

/** Gives a target a sound snapshot. What a check had yet to write from a lost one, the next check finds again. */
async function withSnapshotRebuilt(world: World, watch: Watch, address: Address): Promise<TargetRecord | undefined> {
  const record = await read<Target>(world.table, address);
  const last = record?.data.last;
  if (!last?.snapshot || !record) return record;
  const archive = archiveOf(world, watch);
  const { state } = record.data;
  const needed = [last.snapshot, state.is === "writing" ? state.before : null];
  const found = await Promise.all(needed.map((hash) => !hash || archive.snapshot(hash).catch(ifSwept)));
  if (found.every(Boolean)) return record;
  for (const [at, hash] of needed.entries()) if (hash && !found[at]) await archive.discard("snapshots", hash);
  const snapshot = await archive.putSnapshot(await rebuiltSnapshot(world, watch, record.data));
  return moveJob(world.table, record, { ...record.data, last: { ...last, snapshot }, state: waitingOf(record.data) });
}

/** Does `work` on a job, once more if it needed a snapshot that can be made again. Any other loss fails the job by name. */
export async function despiteDamage(
  world: World,
  watch: Watch,
  record: JobRecord,
  work: (record: JobRecord) => Promise<JobRecord | undefined>,
): Promise<JobRecord | undefined> {
  try {
    return await work(record).catch(async (error: unknown) => {
      if (!(error instanceof MissingFile) || !isTargetRecord(record) || !(await readWatch(world.table, watch.id)))
        throw error;
      const mended = await withSnapshotRebuilt(world, watch, record);
      return mended && work(mended);
    });
  } catch (error) {
    const now =
      error instanceof MissingFile &&
      (await readWatch(world.table, watch.id)) &&
      (await read<Job>(world.table, record));
    if (!now) throw error;
    const job = { ...now, data: { ...now.data, state: waitingOf(now.data) } };
    return commit(world, watch, job, {
      status: "broken",
      reasons: [reason(FILE_LOST, (error as Error).message)],
      capture: null,
    });
  }
}

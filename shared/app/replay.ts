import { changeItems } from "../checking/commit/finish.ts";
import { observationWrites } from "../checking/commit/history-writes.ts";
import { diffWithKnown, nextSnapshot } from "../checking/commit/next-snapshot.ts";
import type { CheckContext } from "../checking/read/context.ts";
import { archivedPages } from "../checking/read/pages.ts";
import { readTarget } from "../checking/read/read-target.ts";
import { InputError } from "../errors.ts";
import { checksIn } from "../history/changes.ts";
import { type FailedRun, failedRunsIn } from "../history/failed-runs.ts";
import { finishAll } from "../history/rows.ts";
import { type Capture, type Change, type Check, capturesOf, hasRows, isHealthy } from "../model/check.ts";
import { newJob, newTarget } from "../model/job.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { Listed, Snapshot } from "../model/snapshot.ts";
import { NEW_TERMS } from "../model/terms.ts";
import type { Watch } from "../model/watch.ts";
import type { Item, Table, Write } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import type { Difference } from "../rows/diff.ts";
import { changesOf } from "../store/addresses.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import { observationAddress, refOf } from "../store/history-records.ts";
import { all } from "../store/table.ts";
import { watchNamed } from "../store/watches.ts";

export interface Replayed {
  /** Archived pages of failed checks, and how many of them the wrapper could read. */
  pages: number;
  read: number;
  /** The changes that the history now has for the gaps that were filled. */
  changes: number;
  /** Pages of a gap that has not ended, which cannot be filled yet. */
  waiting: number;
}

/** What one check found, with the page that each of its differences was read from. */
interface ReplayedCheck {
  differences: (Difference & { page: number | undefined })[];
  captures: Capture[];
}

/**
 * Reads the archived pages of failed and partial checks with a wrapper, and spreads the changes that were reported at the end of
 * each gap over the times when they happened. Rows are not touched, and running it again gives the same history.
 */
export async function replay(world: World, name: string, version?: number): Promise<Replayed> {
  const found = await watchNamed(world.table, name);
  if (version !== undefined && !found.versions[version - 1])
    throw new InputError(`"${found.name}" has no version ${version}.`, { remedy: { do: "show", watch: found.name } });
  const watch = { ...found, wrapperVersion: version ?? found.wrapperVersion };
  await finishAll(world, found);
  const wrapper = await archiveOf(world, watch).wrapper(watch);
  const total: Replayed = { pages: 0, read: 0, changes: 0, waiting: 0 };
  const fillGap = async (gap: FailedRun<Check>): Promise<void> => {
    const pages = gap.failed.filter(({ capture }) => capture).length;
    const filled = gap.closing && pages ? await fill(world, watch, wrapper, gap, gap.closing) : undefined;
    // Where unsure values cannot be settled, the failures among those checks may still be.
    if (!filled && gap.failed.some(({ status }) => hasRows(status))) {
      for (const inner of await failedRunsIn([...gap.failed, ...(gap.closing ? [gap.closing] : [])]))
        await fillGap(inner);
      return;
    }
    total[gap.closing ? "pages" : "waiting"] += pages;
    total.read += filled?.read ?? 0;
    total.changes += filled?.changes ?? 0;
  };
  for (const gap of await failedRunsIn(checksIn(world, watch), isHealthy)) await fillGap(gap);
  return total;
}

async function fill(
  world: World,
  watch: Watch,
  wrapper: StoredWrapper,
  { before, failed }: FailedRun<Check>,
  closing: Check,
): Promise<{ read: number; changes: number } | undefined> {
  const archive = archiveOf(world, watch);
  // Prices on two sets of terms have no changes between them.
  if ([...failed, closing].some(({ reasons }) => reasons.some(({ rule }) => rule === NEW_TERMS.rule))) return undefined;
  const first = hasRows(failed[0].status) ? before : failed[0];
  if (!first) return undefined;
  const [start, end] = await Promise.all(
    [first, closing].map((check) => archive.snapshot(check?.snapshot).catch(ifSwept)),
  );
  if (!start || !end) return undefined;
  // What the owner taught at the end of the gap is not news to the health test.
  const informed = (memory: unknown, later: unknown): unknown => readerOf(watch).inHindsight?.(memory, later) ?? memory;
  let snapshot: Snapshot = {
    ...start,
    memory: informed(start.memory, end.memory),
    pages: start.pages?.map(({ url, memory }, at) => ({
      url,
      memory: informed(memory, end.pages?.[at]?.memory ?? end.memory),
    })),
  };
  const contextAt = (check: Check): CheckContext => {
    const target = newTarget(newJob(watch.id, check.url, null), check.targetId as string);
    return { watch, target, wrapper, snapshot };
  };
  // A row that the closing check missed only once is removed by the check after it, not by the replay.
  const undecided = new Set(end.rows.filter(({ missed }) => missed).map(({ id }) => id));
  const replayed = new Map<Check, ReplayedCheck>();
  for (const check of failed.filter(({ capture }) => capture)) {
    const context = contextAt(check);
    const read = await readTarget(archivedPages(world, watch, check), context).catch(ifSwept);
    // What a partial check or an earlier replay read from a page is not given up for a reading that fails.
    const isLost = read === undefined || (hasRows(check.status) && read.end !== "read");
    if (isLost && (await storedChanges(world, watch, check)).length) return undefined;
    if (read?.end !== "read") continue;
    const [next, { captures }] = [nextSnapshot(read.list, context), read.list];
    const rows = next.snapshot.rows.map((one) => (undecided.has(one.id) ? { ...one, missed: undefined } : one));
    replayed.set(check, replayedCheck(next.differences, [...snapshot.rows, ...rows], captures));
    snapshot = { ...next.snapshot, rows, news: [] };
  }
  if (!replayed.size) return undefined;
  const closed = diffWithKnown(
    end.rows.map(({ row }) => row),
    end,
    contextAt(closing),
  );
  const placed = closed.rows.map((one, at) => ({ ...one, page: end.rows[at]?.page }));
  replayed.set(closing, replayedCheck(closed.differences, [...snapshot.rows, ...placed], capturesOf(closing)));
  for (const check of [...failed, closing])
    await rewrite(world, watch, check, replayed.get(check) ?? replayedCheck([], [], []));
  return { read: replayed.size - 1, changes: [...replayed.values()].flatMap(({ differences }) => differences).length };
}

/** A row's page is that of its last entry in `rows`. */
function replayedCheck(differences: Difference[], rows: Listed[], captures: Capture[]): ReplayedCheck {
  const pages = new Map(rows.map(({ id, page }) => [id, page]));
  return { differences: differences.map((one) => ({ ...one, page: pages.get(one.rowId) })), captures };
}

const storedChanges = ({ table }: World, watch: Watch, check: Check): Promise<Item<Change>[]> =>
  all<Change>(table, changesOf(watch.id), { prefix: `${check.id}-` });

/** Makes a check's changes exactly these. New ones are written before old ones go, so an interruption loses none. */
async function rewrite(
  world: World,
  watch: Watch,
  check: Check,
  { differences, captures }: ReplayedCheck,
): Promise<void> {
  const { table } = world;
  const stored = new Map((await storedChanges(world, watch, check)).map((item) => [item.data.rowId, item]));
  const changes = changeItems(
    watch,
    check,
    differences.map(({ page: _, ...difference }) => difference),
  );
  const writes = observationWrites(watch, check, differences, captures);
  const isName = ({ condition }: (typeof writes)[number]): boolean => "versionBelow" in condition;
  await table.putEach(writes.filter(isName));
  await table.putEach([
    ...(await replacing(
      table,
      writes.filter((write) => !isName(write)).map(({ item }) => item),
    )),
    ...(await replacing(table, changes)),
  ]);
  for (const { rowId } of differences) stored.delete(rowId);
  await table.delete(
    [...stored.keys()].map((rowId) => observationAddress(watch.id, refOf(check.targetId as string, rowId), check.id)),
  );
  await table.delete([...stored.values()].map(({ partition, id }) => ({ partition, id })));
}

async function replacing(table: Table, items: Item[]): Promise<Write[]> {
  const writes = [];
  for (const item of items) {
    const { version = 0, data } = (await table.get(item)) ?? {};
    if (JSON.stringify(data) !== JSON.stringify(item.data))
      writes.push({ item: { ...item, version: version + 1 }, condition: { versionIs: version } });
  }
  return writes;
}

import { changeItems } from "../checking/commit/finish.ts";
import { observationWrites } from "../checking/commit/history-writes.ts";
import { ArchivedChecks, type PastCheck, replacing } from "../checking/corrections/archived-checks.ts";
import { settledRecord } from "../checking/corrections/withdraw.ts";
import { WithdrawnRows } from "../checking/corrections/withdrawn-rows.ts";
import { InputError } from "../errors.ts";
import { checksIn } from "../history/changes.ts";
import { type FailedRun, failedRunsIn } from "../history/failed-runs.ts";
import { groupedBy } from "../lists.ts";
import {
  type Capture,
  type Change,
  type Check,
  capturesOf,
  hasRows,
  isHealthy,
  isOnOtherTerms,
} from "../model/check.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { Listed } from "../model/snapshot.ts";
import { beginsNewTerms } from "../model/terms.ts";
import type { Watch } from "../model/watch.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import type { Difference } from "../rows/diff.ts";
import { changesOf } from "../store/addresses.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import { observationAddress, refOf } from "../store/history-records.ts";
import { targetRecordsOf } from "../store/jobs.ts";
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
  /** Why the other pages were not read, the commonest cause first. Each is whole sentences. */
  unread: { pages: number; why: string }[];
}

/** What came of one gap. `unread` has a cause for each page that was not read. */
interface Filled {
  read: number;
  changes: number;
  unread: string[];
}

const WHY_UNREAD = {
  otherTerms: "The prices were on other terms before or after, such as another currency, so they cannot be compared.",
  noStart: "No check passed before the gap, so there is nothing to compare with.",
  rowsSwept: "The rows from before or after the gap are no longer kept.",
  pageSwept: "The page is no longer kept.",
  later: "The page is newer than the one that ended the gap.",
  gone: "The page said that it was gone.",
  keptAsItIs: "Changes that were found in this gap before would be lost, so it stays as it is.",
};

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
  for (const record of await targetRecordsOf(world.table, found.id))
    if (record.data.withdrawing || record.data.state.is === "writing") await settledRecord(world, found, record);
  const wrapper = await archiveOf(world, watch).wrapper(watch);
  const withdrawnRows = new WithdrawnRows(world.table, watch.id);
  const total = { pages: 0, read: 0, changes: 0, waiting: 0 };
  const unread: string[] = [];
  const fillGap = async (gap: FailedRun<Check>): Promise<void> => {
    const pages = gap.failed.filter(({ capture }) => capture).length;
    const filled =
      gap.closing && pages ? await fill(world, watch, wrapper, gap, gap.closing, withdrawnRows) : undefined;
    // Where unsure values cannot be settled, the failures among those checks may still be.
    if (!filled?.read && gap.failed.some(({ status }) => hasRows(status))) {
      for (const inner of await failedRunsIn([gap.before ?? [], gap.failed, gap.closing ?? []].flat()))
        await fillGap(inner);
      return;
    }
    total[gap.closing ? "pages" : "waiting"] += pages;
    total.read += filled?.read ?? 0;
    total.changes += filled?.changes ?? 0;
    unread.push(...(filled?.unread ?? []));
  };
  for (const gap of await failedRunsIn(checksIn(world, watch), isHealthy)) await fillGap(gap);
  const causes = [...groupedBy(unread, String)].map(([why, { length }]) => ({ pages: length, why }));
  return { ...total, unread: causes.sort((a, b) => b.pages - a.pages) };
}

async function fill(
  world: World,
  watch: Watch,
  wrapper: StoredWrapper,
  { before, failed }: FailedRun<Check>,
  closing: Check,
  withdrawnRows: WithdrawnRows,
): Promise<Filled> {
  const archive = archiveOf(world, watch);
  const withPages = failed.filter(({ capture }) => capture);
  const none = (why: string): Filled => ({ read: 0, changes: 0, unread: withPages.map(() => why) });
  // Prices on two sets of terms have no changes between them.
  if ([...failed, closing].some(beginsNewTerms)) return none(WHY_UNREAD.otherTerms);
  const first = hasRows(failed[0].status) ? before : failed[0];
  if (!first) return none(WHY_UNREAD.noStart);
  const [start, end] = await Promise.all(
    [first, closing].map((check) => archive.snapshot(check?.snapshot).catch(ifSwept)),
  );
  if (!start || !end) return none(WHY_UNREAD.rowsSwept);
  const archived = new ArchivedChecks(world, { watch, wrapper }, start, end, before?.capture);
  const replayed = new Map<Check, ReplayedCheck>();
  // A page that was taught on may be older than one that a check fetched meanwhile.
  const isEarlier = ({ capture }: Check): boolean => !!capture && capture.atMs <= (closing.capture?.atMs ?? Infinity);
  const unread = withPages.filter((check) => !isEarlier(check)).map(() => WHY_UNREAD.later);
  for (const check of failed.filter(isEarlier)) {
    const past = await archived.read(check);
    const { next, captures, isSwept } = past;
    if (!next) unread.push(whyUnread(past));
    // What a partial check or an earlier replay read from a page is not given up for a reading that fails.
    const isLost = isSwept || (hasRows(check.status) && !next);
    if (isLost && (await storedChanges(world, watch, check)).length) return none(WHY_UNREAD.keptAsItIs);
    if (next)
      replayed.set(
        check,
        replayedCheck(next.differences, [...(next.before?.rows ?? []), ...next.snapshot.rows], captures),
      );
  }
  if (!replayed.size) return { read: 0, changes: 0, unread };
  const closed = archived.closing(closing);
  const placed = closed.rows.map((one, at) => ({ ...one, page: end.rows[at]?.page }));
  replayed.set(
    closing,
    replayedCheck(closed.differences, [...(archived.snapshot?.rows ?? []), ...placed], capturesOf(closing)),
  );
  // Their history over the gap has been read again already, and the rows that stood at its end are not to be trusted.
  const withdrawn = await withdrawnRows.at(closing);
  for (const check of [...failed, closing])
    await rewrite(world, watch, check, replayed.get(check) ?? replayedCheck([], [], []), withdrawn);
  const changes = [...replayed.values()].flatMap(({ differences }) => differences).length;
  return { read: replayed.size - 1, changes, unread };
}

function whyUnread({ check, isSwept, fault }: PastCheck): string {
  if (isSwept) return WHY_UNREAD.pageSwept;
  return fault?.evidence ?? (isOnOtherTerms(check) ? WHY_UNREAD.otherTerms : WHY_UNREAD.gone);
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
  { differences: found, captures }: ReplayedCheck,
  withdrawn: Set<string>,
): Promise<void> {
  const { table } = world;
  const differences = found.filter(({ rowId }) => !withdrawn.has(rowId));
  const stored = new Map((await storedChanges(world, watch, check)).map((item) => [item.data.rowId, item]));
  for (const rowId of withdrawn) stored.delete(rowId);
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

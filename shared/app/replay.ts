import { diffWithKnown, type NextSnapshot, nextSnapshot, reported } from "../checking/advance.ts";
import { changeItems } from "../checking/finish.ts";
import { observationWrites } from "../checking/history-writes.ts";
import type { CheckContext } from "../checking/judge.ts";
import { listFrom } from "../checking/list/pass.ts";
import { walk } from "../checking/list/walk.ts";
import { advanceOffers } from "../checking/offers/advance-offers.ts";
import { lookAtOffers } from "../checking/offers/look-at-offers.ts";
import { archivedPages } from "../checking/sources.ts";
import { InputError } from "../errors.ts";
import { finishAll } from "../history/rows.ts";
import {
  type Capture,
  type Change,
  type Check,
  capturesOf,
  changesOf,
  checksOf,
  isHealthy,
  type Listed,
  type Snapshot,
  type Watch,
} from "../model/records.ts";
import type { Item, Table, Write } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import type { Memory } from "../readers/examples/health/memory.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import type { Diff, Difference } from "../rows/diff.ts";
import { pairOffers } from "../rows/pair.ts";
import { ifSwept, WatchArchive } from "../store/archive.ts";
import { observationAddress, refOf } from "../store/history-records.ts";
import { all, each, watchNamed } from "../store/table.ts";

export interface Replayed {
  /** Archived pages of failed checks, and how many of them the wrapper could read. */
  pages: number;
  read: number;
  /** The changes that the history now has for the gaps that were filled. */
  changes: number;
  /** Pages of a gap that has not ended, which cannot be filled yet. */
  waiting: number;
}

/** Failed checks of one target, and the healthy one that followed them. */
interface Gap {
  failed: Check[];
  closing: Check | undefined;
}

/** What one check found, with the page that each of its differences was read from. */
interface ReplayedCheck {
  differences: (Difference & { page: number | undefined })[];
  captures: Capture[];
}

/**
 * Reads the archived pages of failed checks with a wrapper, and spreads the changes that were reported at the end of
 * each gap over the times when they happened. Rows are not touched, and running it again gives the same history.
 */
export async function replay(world: World, name: string, version?: number): Promise<Replayed> {
  const found = await watchNamed(world.table, name);
  if (version !== undefined && !found.versions[version - 1])
    throw new InputError(`"${found.name}" has no version ${version}. "wrapwatch show ${found.name}" lists them.`);
  const watch = { ...found, wrapperVersion: version ?? found.wrapperVersion };
  await finishAll(world, found);
  const wrapper = await new WatchArchive(world.archive, watch.id).wrapper(watch);
  const total: Replayed = { pages: 0, read: 0, changes: 0, waiting: 0 };
  for (const gap of await gapsOf(world, watch)) {
    const pages = gap.failed.filter(({ capture }) => capture).length;
    const filled = gap.closing && pages ? await fill(world, watch, wrapper, gap.failed, gap.closing) : undefined;
    total[gap.closing ? "pages" : "waiting"] += pages;
    total.read += filled?.read ?? 0;
    total.changes += filled?.changes ?? 0;
  }
  return total;
}

async function gapsOf({ table }: World, watch: Watch): Promise<Gap[]> {
  const gaps: Gap[] = [];
  const open = new Map<string, Gap>();
  for await (const { data: check } of each<Check>(table, checksOf(watch.id))) {
    const gap = open.get(check.targetId);
    if (isHealthy(check.status)) {
      if (gap) gap.closing = check;
      open.delete(check.targetId);
    } else if (gap) gap.failed.push(check);
    else {
      const begun = { failed: [check], closing: undefined };
      open.set(check.targetId, begun);
      gaps.push(begun);
    }
  }
  return gaps;
}

async function fill(
  world: World,
  watch: Watch,
  wrapper: Wrapper,
  failed: Check[],
  closing: Check,
): Promise<{ read: number; changes: number } | undefined> {
  const archive = new WatchArchive(world.archive, watch.id);
  const [start, end] = await Promise.all(
    [failed[0], closing].map((check) => archive.snapshot(check?.snapshot).catch(ifSwept)),
  );
  if (!start || !end) return undefined;
  // What the owner taught at the end of the gap is not news to the health test.
  const informed = (memory: Memory, later: Memory): Memory => ({
    ...later,
    places: [...memory.places, ...later.places],
  });
  let snapshot: Snapshot = {
    ...start,
    memory: informed(start.memory, end.memory),
    pages: start.pages?.map(({ url, memory }, at) => ({
      url,
      memory: informed(memory, end.pages?.[at]?.memory ?? end.memory),
    })),
  };
  // A row that the closing check missed only once is removed by the check after it, not by the replay.
  const undecided = new Set(end.rows.filter(({ missed }) => missed).map(({ id }) => id));
  const steps = new Map<Check, ReplayedCheck>();
  for (const check of failed.filter(({ capture }) => capture)) {
    const standard = { watch, wrapper, snapshot };
    const read = await readArchived(world, check, standard).catch(ifSwept);
    // What an earlier replay read from a page that has been swept since could not be read again.
    if (read === undefined && (await storedChanges(world, watch, check)).length) return undefined;
    if (!read) continue;
    const { next, captures } = read;
    const rows = next.snapshot.rows.map((one) => (undecided.has(one.id) ? { ...one, missed: undefined } : one));
    steps.set(check, replayedCheck(next.differences, [...snapshot.rows, ...rows], captures));
    snapshot = { ...next.snapshot, rows, news: [] };
  }
  if (!steps.size) return undefined;
  const closed = differencesTo(end, { watch, wrapper, snapshot });
  const placed = closed.rows.map((one, at) => ({ ...one, page: end.rows[at]?.page }));
  steps.set(closing, replayedCheck(closed.differences, [...snapshot.rows, ...placed], capturesOf(closing)));
  for (const check of [...failed, closing])
    await rewrite(world, watch, check, steps.get(check) ?? replayedCheck([], [], []));
  return { read: steps.size - 1, changes: [...steps.values()].flatMap(({ differences }) => differences).length };
}

/** Null if the check's pages fail the health test with this wrapper too. */
async function readArchived(
  world: World,
  check: Check,
  standard: CheckContext,
): Promise<{ next: NextSnapshot; captures: Capture[] } | null> {
  const source = archivedPages(world, standard.watch.id, check);
  if (standard.watch.readsOffers) {
    const { judgement, fault } = lookAtOffers(await source.get(check.url, 0), standard);
    return judgement && !fault ? { next: advanceOffers(judgement, {}, standard), captures: capturesOf(check) } : null;
  }
  const { end, pass } = await walk(source, standard, listFrom(check.url));
  return end === "read" ? { next: nextSnapshot(pass, standard), captures: pass.captures } : null;
}

function differencesTo(end: Snapshot, standard: CheckContext & { snapshot: Snapshot }): Diff {
  const { watch, snapshot } = standard;
  const rows = end.rows.map(({ row }) => row);
  if (watch.readsOffers) {
    const pairing = pairOffers(
      snapshot.rows.map(({ row }) => row),
      rows,
      watch.key,
    );
    const next = advanceOffers({ rows, pairing, memory: end.offer }, {}, standard);
    return { rows: next.snapshot.rows, differences: next.differences };
  }
  const diff = diffWithKnown(snapshot.rows, rows, standard, end.wrapperVersion !== watch.wrapperVersion);
  return { ...diff, differences: reported(diff.differences, standard) };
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
    [...stored.keys()].map((rowId) => observationAddress(watch.id, refOf(check.targetId, rowId), check.id)),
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

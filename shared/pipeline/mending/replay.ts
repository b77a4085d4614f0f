import { InputError } from "../../errors.ts";
import type { Memory } from "../../health/memory.ts";
import type { Difference } from "../../rows/diff.ts";
import type { Wrapper } from "../../wrapper/wrapper.ts";
import { advance, compare, reported } from "../advance.ts";
import { WatchArchive } from "../archive.ts";
import { changeItems, finish } from "../commit.ts";
import { passFrom } from "../listing/pass.ts";
import { walk } from "../listing/walk.ts";
import { type Check, changesOf, checksOf, isHealthy, type Snapshot, type Watch } from "../records.ts";
import { archivedSource } from "../sources.ts";
import { all, each, headsOf, watchNamed } from "../store.ts";
import type { World } from "../world.ts";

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

/**
 * Reads the archived pages of failed checks with a wrapper, and spreads the changes that were reported at the end of
 * each gap over the times when they happened. Rows are not touched, and running it again gives the same history.
 */
export async function replay(world: World, name: string, version?: number): Promise<Replayed> {
  const found = await watchNamed(world.table, name);
  if (version !== undefined && !found.versions[version - 1])
    throw new InputError(`"${found.name}" has no version ${version}. "wrapwatch show ${found.name}" lists them.`);
  const watch = { ...found, wrapperVersion: version ?? found.wrapperVersion };
  for (const head of await headsOf(world.table, watch.id)) await finish(world, found, head);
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
  const [start, end] = await Promise.all([archive.snapshot(failed[0]?.snapshot), archive.snapshot(closing.snapshot)]);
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
  const steps = new Map<Check, Difference[]>();
  for (const check of failed.filter(({ capture }) => capture)) {
    const standard = { watch, wrapper, snapshot };
    const walked = await walk(archivedSource(world, watch.id, check), standard, passFrom(check.url));
    if (walked.end !== "read") continue;
    const next = advance(walked.pass, standard);
    const rows = next.snapshot.rows.map((one) => (undecided.has(one.id) ? { ...one, missed: undefined } : one));
    snapshot = { ...next.snapshot, rows, news: [] };
    steps.set(check, next.differences);
  }
  const read = steps.size;
  if (!read) return undefined;
  const standard = { watch, wrapper, snapshot };
  const closed = compare(
    snapshot.rows,
    end.rows.map(({ row }) => row),
    standard,
    end.wrapperVersion !== watch.wrapperVersion,
  );
  steps.set(closing, reported(closed.differences, standard));
  for (const check of [...failed, closing]) await rewrite(world, watch, check, steps.get(check) ?? []);
  return { read, changes: [...steps.values()].flat().length };
}

/** Makes a check's changes exactly these. New ones are written before old ones go, so an interruption loses none. */
async function rewrite({ table }: World, watch: Watch, check: Check, differences: Difference[]): Promise<void> {
  const stored = new Map(
    (await all(table, changesOf(watch.id), { prefix: `${check.id}-` })).map((item) => [item.id, item]),
  );
  const wanted = changeItems(watch, check, differences);
  const writes = wanted.flatMap((item) => {
    const old = stored.get(item.id);
    stored.delete(item.id);
    const version = old?.version ?? 0;
    return JSON.stringify(old?.data) === JSON.stringify(item.data)
      ? []
      : [{ item: { ...item, version: version + 1 }, condition: { versionIs: version } }];
  });
  await table.putEach(writes);
  await table.delete([...stored.values()].map(({ partition, id }) => ({ partition, id })));
}

import { finderOf } from "../finders/finders.ts";
import type { HostState } from "../model/host-state.ts";
import type { Site, Watch } from "../model/watch.ts";
import { ALWAYS, type World } from "../ports/world.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { type JobRecord, moveJob, targetRecordsOf } from "../store/jobs.ts";
import { updateWatch } from "../store/watches.ts";
import { DAY_MS } from "../time.ts";
import { shownAt } from "./catalogue.ts";
import { commit } from "./commit/commit.ts";
import { loadCursor, saveCursor } from "./cursor.ts";
import { fetchFor } from "./read/fetch.ts";
import { dropTarget, type Reconciled, reconcile } from "./reconcile.ts";

/** A search that has rested for longer is begun again. */
const LONGEST_REST_MS = DAY_MS;

/** Has a watch's finder search its site, and brings its targets into line. The caller holds the host's lease. */
export async function findTargets(
  world: World,
  watch: Watch,
  record: JobRecord,
  hostState: HostState,
  hasTime = ALWAYS,
): Promise<JobRecord | undefined> {
  const { url, memory } = watch.site as Site;
  const search = await finderOf(watch).find({
    url,
    settings: watch.settings,
    memory,
    progress: await loadCursor(world, watch, record.data, LONGEST_REST_MS),
    known: async () =>
      (await targetRecordsOf(world.table, watch.id)).map(({ data }) => ({ ...data.found, url: data.url })),
    failures: record.data.failures,
    lessons: watch.versions.filter(({ origin }) => origin === "taught").length + Number(watch.pinned),
    nowMs: world.clock.nowMs(),
    fetch: (file) => fetchFor(world, watch, { url: file, givenUrl: url, isFile: true }, hostState),
    read: (page) => shownAt(world, watch, page, hostState),
    hasTime,
  });
  if (search.kind === "paused") return saveCursor(world, watch, record, search.progress);
  if (search.kind === "failed")
    return commit(world, watch, record, { status: "unavailable", reasons: [search.reason], capture: null });

  const targets = await targetRecordsOf(world.table, watch.id);
  const reconciled = reconcile(watch, targets, search, record);
  const gone = await write(world, watch, reconciled, hasTime);
  if (gone === undefined) return saveCursor(world, watch, record, search.progress);
  const targetCount = targets.length + reconciled.added.size - gone;
  const site = { url, memory: search.memory, version: record.version, source: search.source };
  const updated = await updateWatch(world.table, watch.id, (current) =>
    (current.site?.version ?? 0) > record.version ? undefined : { ...current, site, targetCount },
  );
  return commit(world, updated ?? watch, record, { status: "ok", reasons: search.remarks, capture: null });
}

const BATCH = 1000;

/** How many targets were dropped. Undefined if there was no time for all, and the next attempt finds less to do. */
async function write(
  world: World,
  watch: Watch,
  { moved, added, dropped }: Reconciled,
  hasTime: () => Promise<boolean>,
): Promise<number | undefined> {
  for (let from = 0; from < moved.length; from += BATCH) {
    if (from && !(await hasTime())) return undefined;
    const batch = moved.slice(from, from + BATCH);
    // Also before the write, since a worker that dies after it would leave them due on a sleeping host.
    await wakeHostsOf(world, batch);
    await world.table.putEach(
      batch.map((item) => ({ item, condition: { versionIs: added.has(item) ? 0 : item.version - 1 } })),
    );
    await wakeHostsOf(world, batch);
  }
  let gone = 0;
  for (const [index, record] of dropped.entries()) {
    if (index % 100 === 99 && !(await hasTime())) return undefined;
    // A deletion has no condition, so the record is moved first: it may have come to life since it was read.
    const fenced = await moveJob(world.table, record, record.data);
    if (!fenced) continue;
    await dropTarget(world, watch, fenced);
    gone++;
  }
  return gone;
}

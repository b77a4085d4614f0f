import { savedCursor } from "../checking/cursor.ts";
import { recentChecks } from "../history/changes.ts";
import { capturesOf } from "../model/check.ts";
import { cursorOf, type Target } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { historyOf, targetAddress, targetsOf } from "../store/addresses.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import {
  checkOfTurn,
  OBSERVATION,
  partsOfObservation,
  type StoredObservation,
  type StoredTurn,
  TURN,
  targetIdOf,
  timeOfCheck,
} from "../store/history-records.ts";
import { finderRecordOf } from "../store/jobs.ts";
import { each } from "../store/table.ts";
import { readWatch } from "../store/watches.ts";

/** The files that one record needs. Its `id` serves as `after`, to go on from there. */
export interface Need {
  id: string;
  hashes: (string | null | undefined)[];
}

/** `oldestMs` is the start of the time whose pages are kept. */
type Needs = (world: World, watch: Watch, oldestMs: number, after: string | undefined) => AsyncIterable<Need>;

/** `apply` looks for a watch file's examples in the snapshots of so many recent checks. */
const RECENT_SNAPSHOTS = 200;

/** Jobs come first: what passes from a job to the history or to a wrapper version meanwhile is then met later. */
export const NEEDS: Needs[] = [ofJobs, ofGaps, ofObservations, ofWatch];

async function* ofJobs(world: World, watch: Watch, _: number, after?: string): AsyncIterable<Need> {
  const finder = await finderRecordOf(world.table, watch);
  const search = finder && cursorOf(finder.data);
  if (search) yield { id: after ?? "", hashes: [search] };
  for await (const { id, data } of each<Target>(world.table, targetsOf(watch.id), { after })) {
    const { last, healthy, state } = data;
    const saved = (await savedCursor(world, watch, data))?.pages ?? [];
    const captures = [healthy, last?.capture, ...(last ? capturesOf(last) : []), ...saved];
    const before = state.is === "writing" ? state.before : null;
    const own = watch.follow ? await ownFilesOf(world, watch, last?.snapshot) : [];
    yield { id, hashes: [last?.snapshot, before, cursorOf(data), ...captures.map((capture) => capture?.hash), ...own] };
  }
}

/** The pages that a list's rows link to, and what was read from each. */
async function ownFilesOf(world: World, watch: Watch, hash: string | null | undefined): Promise<string[]> {
  const snapshot = await archiveOf(world, watch).snapshot(hash).catch(ifSwept);
  return snapshot?.rows.flatMap(({ own }) => (own?.read ? [own.read.capture.hash, own.read.snapshot] : [])) ?? [];
}

async function* ofGaps({ table }: World, watch: Watch, oldestMs: number, after?: string): AsyncIterable<Need> {
  for await (const { id, data } of each<StoredTurn>(table, historyOf(watch.id), { prefix: TURN, after }))
    yield { id, hashes: timeOfCheck(checkOfTurn(id)) < oldestMs ? [] : [data.snapshot, ...data.pages] };
}

/** A page is needed while the values that it gave stand, and for the watch's keeping time after that. */
async function* ofObservations({ table }: World, watch: Watch, oldestMs: number, after?: string): AsyncIterable<Need> {
  const isWatched = async (ref: string): Promise<boolean> =>
    !!(await table.get(targetAddress({ watchId: watch.id, id: targetIdOf(ref) })));
  let later = after === undefined ? undefined : partsOfObservation(after);
  for await (const { id, data } of each<StoredObservation>(table, historyOf(watch.id), {
    prefix: OBSERVATION,
    after,
    descending: true,
  })) {
    const own = partsOfObservation(id);
    const next = data.row && later?.ref === own.ref ? later : undefined;
    const isNeeded =
      timeOfCheck((next ?? own).checkId) >= oldestMs || (!!data.row && !next && (await isWatched(own.ref)));
    yield { id, hashes: isNeeded ? [data.capture?.hash, data.ownPage] : [] };
    later = own;
  }
}

async function* ofWatch(world: World, watch: Watch, _: number, after?: string): AsyncIterable<Need> {
  if (after !== undefined) return;
  const { versions } = (await readWatch(world.table, watch.id)) ?? watch;
  const examplePages = versions.flatMap((version) => version.examplePages ?? []);
  const checks = await recentChecks(world, watch, RECENT_SNAPSHOTS);
  yield {
    id: watch.id,
    hashes: [...examplePages.map(({ hash }) => hash), ...checks.map(({ snapshot }) => snapshot)],
  };
}

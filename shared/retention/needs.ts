import type { ListProgress } from "../checking/list/pass.ts";
import { recentChecks } from "../history/checks.ts";
import { capturesOf, isSitemaps, type Target, targetAddress, targetsOf, type Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import {
  checkOfTurn,
  historyOf,
  OBSERVATION,
  partsOfObservation,
  type StoredObservation,
  type StoredTurn,
  TURN,
  targetIdOf,
  timeOfCheck,
} from "../store/history-records.ts";
import { each, readWatch } from "../store/table.ts";

/** The files that one record needs. Its `id` serves as `after`, to go on from there. */
export interface Need {
  id: string;
  hashes: (string | null | undefined)[];
}

/** `oldestMs` is the start of the time whose pages are kept. */
type Needs = (world: World, watch: Watch, oldestMs: number, after: string | undefined) => AsyncIterable<Need>;

/** `apply` looks for a watch file's examples in the snapshots of so many recent checks. */
const RECENT_SNAPSHOTS = 200;

/** Heads come first: what passes from a head to the history or to a wrapper version meanwhile is then met later. */
export const NEEDS: Needs[] = [ofHeads, ofGaps, ofObservations, ofWatch];

async function* ofHeads({ table, archive }: World, watch: Watch, _: number, after?: string): AsyncIterable<Need> {
  const files = new WatchArchive(archive, watch.id);
  for await (const { id, data } of each<Target>(table, targetsOf(watch.id), { after })) {
    const { last, healthy, cursor, unfinished } = data;
    const putAside =
      cursor && !isSitemaps(watch, data)
        ? (await files.json<{ pass: ListProgress }>("cursors", cursor)).pass.captures
        : [];
    const captures = [healthy, last?.capture, ...(last ? capturesOf(last) : []), ...putAside];
    yield { id, hashes: [last?.snapshot, unfinished?.before, cursor, ...captures.map((capture) => capture?.hash)] };
  }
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
    yield { id, hashes: isNeeded ? [data.capture?.hash] : [] };
    later = own;
  }
}

async function* ofWatch(world: World, watch: Watch, _: number, after?: string): AsyncIterable<Need> {
  if (after !== undefined) return;
  const { versions } = (await readWatch(world.table, watch.id)) ?? watch;
  const lessons = versions.flatMap((version) => version.lessons ?? []);
  const checks = await recentChecks(world, watch, RECENT_SNAPSHOTS);
  yield {
    id: watch.id,
    hashes: [...lessons.map(({ capture }) => capture.hash), ...checks.map(({ snapshot }) => snapshot)],
  };
}

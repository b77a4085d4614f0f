import pMap from "p-map";
import { restEndMs } from "../model/host-state.ts";
import type { World } from "../ports/world.ts";
import { laneOf } from "../store/addresses.ts";
import { hostStateOf, SHARDS, sleepingLane, wakeHost } from "../store/hosts.ts";
import { HOUR_MS } from "../time.ts";
import { HOSTS_AT_ONCE } from "./backlog.ts";

const EVERYTHING = Number.MAX_SAFE_INTEGER;

/** For a caller that comes hourly, and pays for each query: every shard has its turn in so many hours. */
export const shardOfHour = (nowMs: number): number => Math.floor(nowMs / HOUR_MS) % SHARDS;

/**
 * Wakes the hosts that would sleep past their work, as when whoever made it due died before waking them. A host that
 * sleeps rightly costs one query of the index, and no write. Gives the names of those that were woken.
 */
export async function wakeMissed(world: World, shards = [...Array(SHARDS).keys()]): Promise<string[]> {
  const { table, clock } = world;
  const nowMs = clock.nowMs();
  const wakeIfMissed = async ({ id: host, atMs }: { id: string; atMs: number }): Promise<string[]> => {
    const [work] = atMs > nowMs + HOUR_MS ? await table.due(laneOf(host), atMs - 1, 1) : [];
    if (!work || restEndMs(await hostStateOf(world, host), nowMs) >= atMs) return [];
    await wakeHost(world, host, work.atMs);
    return [host];
  };
  const sleeping = await Promise.all(shards.map((shard) => table.due(sleepingLane(shard), EVERYTHING, EVERYTHING)));
  return (await pMap(sleeping.flat(), wakeIfMissed, { concurrency: HOSTS_AT_ONCE })).flat();
}

import pMap from "p-map";
import { isFromFuture } from "../checking/wrong-clock.ts";
import type { Job } from "../model/job.ts";
import type { World } from "../ports/world.ts";
import { isJobAddress, laneOf } from "../store/addresses.ts";
import { type Host, hostAddress, inLanes, sleepingLane, wakeHost } from "../store/hosts.ts";
import { read, update } from "../store/table.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { HOSTS_AT_ONCE } from "./backlog.ts";

/** A host that wakes within this time is left to do so. */
const SHORT_SLEEP_MS = 13 * HOUR_MS;
/** No message waits for longer than a day's digest. */
const LONGEST_MESSAGE_WAIT_MS = 2 * DAY_MS;
const EVERYTHING = Number.MAX_SAFE_INTEGER;

/** The hosts that a run with a wrong clock has put to sleep. A long sleep is no sign of that, but one begun in the future is. */
async function oversleeping(world: World): Promise<string[]> {
  const nowMs = world.clock.nowMs();
  const ifOversleeping = async ({ id, atMs }: { id: string; atMs: number }): Promise<string[]> => {
    const host = atMs > nowMs + SHORT_SLEEP_MS ? (await read<Host>(world.table, hostAddress(id)))?.data : undefined;
    // A release that noted no time never gave a host so long a sleep.
    const sinceMs = Math.max(host?.releasedMs ?? 0, host?.wake?.askedMs ?? 0) || Infinity;
    return host && sinceMs > nowMs + HOUR_MS ? [id] : [];
  };
  const sleeping = await inLanes(world, sleepingLane, EVERYTHING, EVERYTHING);
  return (await pMap(sleeping, ifOversleeping, { concurrency: HOSTS_AT_ONCE })).flat();
}

/** Makes due now what was scheduled while the clock was far ahead. A check then dates its target's history anew. */
export async function wakeOversleepers(world: World, startMs: number): Promise<void> {
  const { table } = world;
  const nowMs = Math.min(startMs, world.clock.nowMs());
  for (const host of await oversleeping(world)) {
    for (const { atMs, ...address } of await table.due(laneOf(host), EVERYTHING, EVERYTHING)) {
      if (atMs <= nowMs) continue;
      await update<object>(table, address, (data, due) => {
        if (!data || !due) return undefined;
        if (!isJobAddress(address) && atMs < nowMs + LONGEST_MESSAGE_WAIT_MS) return undefined;
        if (isJobAddress(address) && !isFromFuture(data as Job, nowMs)) return undefined;
        return { data: isJobAddress(address) ? { ...data, nextCheckMs: nowMs } : data, due: { ...due, atMs: nowMs } };
      });
    }
    await wakeHost(world, host, nowMs);
  }
}

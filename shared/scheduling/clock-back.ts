import { isFromFuture } from "../checking/wrong-clock.ts";
import { MAX_RETRY_AFTER_MS } from "../model/host-state.ts";
import type { Job } from "../model/job.ts";
import type { World } from "../ports/world.ts";
import { isJobAddress, laneOf } from "../store/addresses.ts";
import { inLanes, sleepingLane, wakeHost } from "../store/hosts.ts";
import { update } from "../store/table.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";

/** No host sleeps for longer than a site may ask it to, and no message waits for longer than a day's digest. */
const LONGEST_HOST_SLEEP_MS = 2 * MAX_RETRY_AFTER_MS + HOUR_MS;
const LONGEST_MESSAGE_WAIT_MS = 2 * DAY_MS;
const EVERYTHING = Number.MAX_SAFE_INTEGER;

/** The hosts that a run with a wrong clock has put to sleep. */
async function oversleeping(world: World): Promise<string[]> {
  const latestMs = world.clock.nowMs() + LONGEST_HOST_SLEEP_MS;
  return (await inLanes(world, sleepingLane, EVERYTHING, EVERYTHING)).flatMap(({ id, atMs }) =>
    atMs > latestMs ? id : [],
  );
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

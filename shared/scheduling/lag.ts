import type { World } from "../ports/world.ts";
import { inLanes, sleepingLane } from "../store/hosts.ts";

/** Enough to see past the hosts that are due at 0. */
const LOOKED_AT = 20;

/** How long the most overdue host that nobody holds has waited. A host that is backing off is not due. */
export async function unclaimedMs(world: World): Promise<number> {
  const nowMs = world.clock.nowMs();
  return longestWaitMs(await inLanes(world, sleepingLane, nowMs, LOOKED_AT), nowMs);
}

/** Of what is due, earliest first. Work that a repair made due at 0, to go first, has no time to be late for. */
export const longestWaitMs = (due: { atMs: number }[], nowMs: number): number =>
  nowMs - (due.find(({ atMs }) => atMs > 0)?.atMs ?? nowMs);

import type { Queue } from "../ports/storage.ts";
import type { HostMessage, World } from "../ports/world.ts";
import { claimHost, heldLane, inLanes, sleepingLane } from "../store/hosts.ts";

const BATCH = 50;

export interface DispatchLimits {
  /** Hosts that are due by then are sent. */
  dueByMs: number;
  /** The most to send from each lane. What is left stays due for the next tick. */
  mostPerLane?: number;
  hasTime?: () => boolean;
}

/** One tick: claims each due host and queues a message for it. Returns how many were queued. */
export async function dispatch(world: World, queue: Queue<HostMessage>, limits: DispatchLimits): Promise<number> {
  const { dueByMs, mostPerLane = 2500, hasTime = () => true } = limits;
  // Where a dead holder can be seen, every held host is worth a look, and not only those whose time has run out.
  const heldByMs = world.processes ? Number.MAX_SAFE_INTEGER : dueByMs;
  const lanes = [inLanes(world, heldLane, heldByMs, mostPerLane), inLanes(world, sleepingLane, dueByMs, mostPerLane)];
  const due = (await Promise.all(lanes)).flat().sort((a, b) => a.atMs - b.atMs);
  let sent = 0;
  for (let from = 0; from < due.length && hasTime(); from += BATCH) {
    const claims = await Promise.all(due.slice(from, from + BATCH).map(({ id }) => claimHost(world, id, dueByMs)));
    const messages = claims.filter((message) => message !== undefined);
    if (messages.length) await queue.send(messages);
    sent += messages.length;
  }
  return sent;
}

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

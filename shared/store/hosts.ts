import { createHash, randomUUID } from "node:crypto";
import { hostOf } from "../model/address.ts";
import type { HostState } from "../model/host-state.ts";
import type { Job } from "../model/job.ts";
import type { Address, Due, Item } from "../ports/storage.ts";
import { type HostMessage, isInForce, type World } from "../ports/world.ts";
import { StateKeeper, type StoredState } from "./robots.ts";
import { read, update } from "./table.ts";

/** A host's record. Its version counts wake-ups: a release that missed one fails, and is worked out again. */
export interface Host extends StoredState {
  name: string;
  /** Set by a claim or a lease, and void after `untilMs`. */
  hold?: { token: string; untilMs: number; leased: boolean; process?: number | undefined } | undefined;
  /** The earliest time that the host was asked to wake at, and when it was last asked. */
  wake?: { atMs: number; askedMs: number } | undefined;
  /** A command is waiting for the lease until then, and a worker makes way for it. */
  wantedUntilMs?: number | undefined;
  /** The last lease was not given back in good order. */
  crashed?: boolean | undefined;
  /** Since when the index has shown no work for it. */
  idleSinceMs?: number | undefined;
  /** Until then the index may lack some of its work, so it sleeps no longer. */
  lookAgainMs?: number | undefined;
  /** When it was last given back, by its holder's clock. */
  releasedMs?: number | undefined;
}

export const SHARDS = 4;
const CLAIM_MS = 10 * 60_000;
/** Longer than a worker's own timeout, so that no two workers ever hold a host. */
export const LEASE_MS = 6 * 60_000;

/** A hold ends with its process, and a host whose release is lost is only visited again. */
export const FLEETING = { mayBeLost: true };

export const hostAddress = (name: string): Address => ({ partition: `host#${name}`, id: name });
export const sleepingLane = (shard: number): string => `hosts#${shard}`;
export const heldLane = (shard: number): string => `held#${shard}`;

const shardOf = (name: string): number => (createHash("sha256").update(name).digest()[0] as number) % SHARDS;
export const asleep = (name: string, atMs: number): Due => ({ lane: sleepingLane(shardOf(name)), atMs });
const isAmongDue = ({ lane }: Due): boolean => lane.startsWith("hosts#");
/** From `lookMs` on, which must not be after the hold's end, the dispatcher looks whether the hold has ended. */
export const held = (data: Host, lookMs = data.hold?.untilMs ?? 0): { data: Host; due: Due } => ({
  data,
  due: { lane: heldLane(shardOf(data.name)), atMs: lookMs },
});

/** What was known of a host when its lease was last given back or renewed. */
export async function hostStateOf({ table }: World, name: string): Promise<HostState> {
  const host = (await read<Host>(table, hostAddress(name)))?.data;
  return host ? new StateKeeper(table, name).load(host) : {};
}

/** Whoever makes work due on a host calls this afterwards. */
export async function wakeHost(world: Pick<World, "table" | "clock">, name: string, atMs: number): Promise<void> {
  await update<Host>(world.table, hostAddress(name), (host = { name, state: {} }, due) => {
    const data = { ...host, wake: { atMs: Math.min(atMs, host.wake?.atMs ?? atMs), askedMs: world.clock.nowMs() } };
    return host.hold ? held(data) : { data, due: asleep(name, Math.min(atMs, due?.atMs ?? atMs)) };
  });
}

/** Wakes each host once, for the earliest of these jobs that is on it. */
export async function wakeHostsOf(world: Pick<World, "table" | "clock">, jobs: Item<Job>[]): Promise<void> {
  const earliest = new Map<string, number>();
  for (const { data, due } of jobs) {
    const host = hostOf(data.url);
    if (due) earliest.set(host, Math.min(due.atMs, earliest.get(host) ?? Infinity));
  }
  for (const [host, atMs] of earliest) await wakeHost(world, host, atMs);
}

/** Claims a due host for one message, which counts as lost when the claim ends. */
export async function claimHost(world: World, name: string, dueByMs: number): Promise<HostMessage | undefined> {
  const token = randomUUID();
  const claimed = await update<Host>(
    world.table,
    hostAddress(name),
    (host, due) => {
      const lookMs = world.clock.nowMs() + LEASE_MS;
      if (!host || !due || (!host.hold && due.atMs > dueByMs)) return undefined;
      if (host.hold && isInForce(world, host.hold))
        return isAmongDue(due) ? held(host, Math.min(host.hold.untilMs, lookMs)) : undefined;
      const hold = { token, untilMs: world.clock.nowMs() + CLAIM_MS, leased: false, process: world.processes?.self };
      const data = { ...host, hold, crashed: host.crashed || host.hold?.leased };
      // A stack pays for each move in the index, and most visits end before its next tick, which moves the others.
      return world.processes || host.hold ? held(data, lookMs) : { data, due };
    },
    FLEETING,
  );
  return claimed?.data.hold?.token === token ? { host: name, token } : undefined;
}

/** The hosts that are due in every shard, earliest first. `limit` is for each shard. */
export async function inLanes(
  { table }: World,
  laneOfShard: (shard: number) => string,
  untilMs: number,
  limit: number,
): Promise<{ id: string; atMs: number }[]> {
  const shards = Array.from({ length: SHARDS }, (_, shard) => table.due(laneOfShard(shard), untilMs, limit));
  return (await Promise.all(shards)).flat().sort((a, b) => a.atMs - b.atMs);
}

// What a monitor polls. Nothing here reads a watch's targets or rows, so a large shop costs as much as one page.
import { setImmediate } from "node:timers/promises";
import { type Undelivered, undeliveredAlerts } from "../alerts/outbox/undelivered.ts";
import { openIncidents } from "../alerts/roll-up.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { type Backlog, backlogOf, HOSTS_AT_ONCE, stalledWork } from "../scheduling/backlog.ts";
import { NAMES } from "../store/addresses.ts";
import { FLEETING } from "../store/hosts.ts";
import { all, update } from "../store/table.ts";
import { readWatch } from "../store/watches.ts";
import { batched } from "../streams.ts";
import { HOUR_MS, MINUTE_MS } from "../time.ts";
import { type ExportState, exportStates } from "./status.ts";

/** Throws unless the store can be read and written. */
export async function probeStore({ table, clock }: World): Promise<void> {
  await update(table, { partition: "scheduler", id: "probe" }, () => ({ data: clock.nowMs() }), FLEETING);
}

const MOST_UNCLAIMED_MS = 15 * MINUTE_MS;
const MOST_FAILING_MS = HOUR_MS;

/**
 * Whether due work is not being taken up, or its workers keep failing. A site that is down or slow, and a large shop
 * that is read at its pace, are neither. Time before `sinceMs` does not count, so that a restart can catch up.
 */
export async function isBadlyLate(world: World, sinceMs: number): Promise<boolean> {
  const upMs = world.clock.nowMs() - sinceMs;
  if (upMs <= MOST_UNCLAIMED_MS) return false;
  const { unclaimedMs, failingMs } = await stalledWork(world);
  return unclaimedMs > MOST_UNCLAIMED_MS || Math.min(upMs, failingMs) > MOST_FAILING_MS;
}

type WatchState = "ok" | "partial" | "broken" | "unavailable" | "paused";

export interface Figures {
  watches: Record<WatchState, number>;
  /** Of the watches that are not paused. */
  targets: number;
  backlog: Backlog;
  alerts: Undelivered;
  exports: ExportState[];
}

export async function figuresOf(world: World): Promise<Figures> {
  const [counts, backlog, alerts, exports] = await Promise.all([
    countWatches(world),
    backlogOf(world),
    undeliveredAlerts(world, world.clock.nowMs()),
    exportStates(world),
  ]);
  return { ...counts, backlog, alerts, exports };
}

async function countWatches(world: World): Promise<Pick<Figures, "watches" | "targets">> {
  const counts = { watches: { ok: 0, partial: 0, broken: 0, unavailable: 0, paused: 0 }, targets: 0 };
  const count = async (id: string): Promise<void> => {
    const watch = await readWatch(world.table, id);
    if (!watch) return;
    const state = await stateOf(world, watch);
    counts.watches[state]++;
    if (!watch.paused) counts.targets += watch.targetCount;
  };
  const ids = new Set((await all<string>(world.table, NAMES)).map(({ data }) => data));
  for await (const batch of batched(ids, HOSTS_AT_ONCE)) {
    await Promise.all(batch.map(count));
    // SQLite answers without a turn of the event loop, which has checks and requests to see to.
    await setImmediate();
  }
  return counts;
}

async function stateOf(world: World, { id, paused }: Watch): Promise<WatchState> {
  if (paused) return "paused";
  const { broken, outage, isPartial } = await openIncidents(world, id);
  return broken.length ? "broken" : outage !== "none" ? "unavailable" : isPartial ? "partial" : "ok";
}

export { SILENCE_MS } from "../store/heartbeat.ts";

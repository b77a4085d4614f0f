import type { World } from "../../ports/world.ts";
import { laneOf } from "../../store/addresses.ts";
import { each } from "../../store/table.ts";
import { failedDeliveries, type Outage, outages } from "./failures.ts";
import { CHANNEL_STATES, hostOfChannel } from "./outbox.ts";

export interface Undelivered {
  waiting: number;
  /** How long the oldest has been due. */
  lagMs: number;
  /** Given up, until their owner resends or dismisses them. */
  failed: number;
  outages: Outage[];
}

const MOST_PER_CHANNEL = 10_000;

/** A digest whose time is after `dueByMs` is not waiting. */
export async function undeliveredAlerts(world: World, dueByMs: number): Promise<Undelivered> {
  let [waiting, lagMs] = [0, 0];
  for await (const { id } of each(world.table, CHANNEL_STATES)) {
    const due = await world.table.due(laneOf(hostOfChannel(id)), dueByMs, MOST_PER_CHANNEL);
    waiting += due.length;
    lagMs = Math.max(lagMs, world.clock.nowMs() - (due[0]?.atMs ?? Infinity));
  }
  return { waiting, lagMs, failed: (await failedDeliveries(world)).length, outages: await outages(world) };
}

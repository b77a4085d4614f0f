import { discard, discardIfRemoved } from "../app/manage.ts";
import type { Message } from "../model/message.ts";
import { healthAddress, hostOf, laneOf, type Target, targetsOf, type Watch } from "../model/records.ts";
import type { Due } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { each, read, readWatch, update } from "../store/table.ts";
import { isoOf } from "../time.ts";
import { FAILURES_TO_ANNOUNCE, type Incidents, NO_INCIDENTS, turn } from "./incidents.ts";
import { healthMessage } from "./messages/compose.ts";
import { listenersOf } from "./outbox/named-channels.ts";
import { enqueue } from "./outbox/outbox.ts";

/** What a watch's owner was last told. */
interface Health {
  incidents: Incidents;
  notices: number;
  /** Heads have moved since they were last taken together. */
  isStale: boolean;
  /** Decided on, and not known to be in the outbox. */
  unsent: Message[];
}

const FRESH: Health = { incidents: NO_INCIDENTS, notices: 0, isStale: false, unsent: [] };

const stale = (world: World, health: Health, url: string): { data: Health; due: Due } => ({
  data: { ...health, isStale: true },
  due: { lane: laneOf(hostOf(url)), atMs: world.clock.nowMs() },
});

/** Puts the roll-up among the host's due work, where it is found even if this worker dies. */
export async function markForRollUp(world: World, watchId: string, url: string): Promise<void> {
  await update<Health>(world.table, healthAddress(watchId), (health = FRESH) => stale(world, health, url));
}

/** A roll-up reads every head of the watch, so only a check that may begin or end an incident asks for one. */
export async function markIfTurning(world: World, watch: Watch, target: Target): Promise<void> {
  await update<Health>(world.table, healthAddress(watch.id), (health = FRESH) =>
    health.isStale || mayTurn(health.incidents, watch, target) ? stale(world, health, target.url) : undefined,
  );
}

function mayTurn({ broken, isWidespread, outage, wrapperVersion }: Incidents, watch: Watch, target: Target): boolean {
  const { id, last, failures } = target;
  if (last?.status === "broken") return !isWidespread && !broken.includes(id);
  // Where some pages are down already, any other that fails may make it most of them.
  if (failures) return outage !== "most" && (failures >= FAILURES_TO_ANNOUNCE || outage !== "none");
  return outage !== "none" || (broken.length ? broken.includes(id) : wrapperVersion < watch.wrapperVersion);
}

/** Derives a watch's incidents from its targets, and announces each once when it begins and once when it ends. */
export async function rollUp(world: World, watchId: string): Promise<void> {
  const { table } = world;
  const address = healthAddress(watchId);
  for (;;) {
    const item = await read<Health>(table, address);
    if (!item?.due) return;
    const watch = await readWatch(table, watchId);
    if (!watch) return discard(world, watchId);
    for (const message of item.data.unsent)
      await enqueue(world, watch, await listenersOf(world, watch, "health"), message);
    const sent = { ...item.data, unsent: [] };
    const data = sent.isStale ? await turned(world, watch, sent) : sent;
    const due = data.unsent.length ? item.due : undefined;
    if (!(await table.put({ ...item, version: item.version + 1, data, due }, { versionIs: item.version })))
      await discardIfRemoved(world, watchId);
  }
}

async function turned({ table, clock }: World, watch: Watch, health: Health): Promise<Health> {
  const notable: Target[] = [];
  let count = 0;
  for await (const { data: target } of each<Target>(table, targetsOf(watch.id))) {
    // Breakage is announced only once its repair has failed. The check that settles it finds the record still stale.
    if (target.awaitsRepair || target.awaitsCheck) return health;
    if (target.failures || target.last?.status === "repaired") notable.push(target);
    count++;
  }
  const [incidents, notices] = turn(health.incidents, watch, notable, count, clock.nowMs());
  const at = isoOf(clock.nowMs());
  const idOf = (index: number): string => `${watch.id}-health-${String(health.notices + index + 1).padStart(6, "0")}`;
  const unsent = notices.map(({ event, reason }, index) =>
    healthMessage({ id: idOf(index), at }, watch.name, event, reason),
  );
  return { incidents, notices: health.notices + notices.length, isStale: false, unsent };
}

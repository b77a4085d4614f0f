import { hostOf } from "../model/address.ts";
import { isTarget, type Job, type Target, waitingOf } from "../model/job.ts";
import type { Message } from "../model/message.ts";
import { beginsNewTerms } from "../model/terms.ts";
import type { Watch } from "../model/watch.ts";
import type { Due } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { reasonText } from "../reasons.ts";
import { healthAddress, laneOf, targetsOf } from "../store/addresses.ts";
import { finderRecordOf } from "../store/jobs.ts";
import { each, read, update } from "../store/table.ts";
import { discard, discardIfRemoved, readWatch } from "../store/watches.ts";
import { isoOf } from "../time.ts";
import { FAILURES_TO_ANNOUNCE, type Incidents, isBelieving, NO_INCIDENTS, turn } from "./incidents.ts";
import { healthMessage } from "./messages/compose.ts";
import { listenersOf } from "./outbox/named-channels.ts";
import { enqueue } from "./outbox/outbox.ts";

/** What a watch's owner was last told. */
interface Health {
  incidents: Incidents;
  notices: number;
  /** Jobs have moved since they were last taken together. */
  isStale: boolean;
  /** Decided on, and not known to be in the outbox. */
  unsent: Message[];
}

const FRESH: Health = { incidents: NO_INCIDENTS, notices: 0, isStale: false, unsent: [] };

const stale = (world: World, health: Health, url: string): { data: Health; due: Due } => ({
  data: { ...health, isStale: true },
  due: { lane: laneOf(hostOf(url)), atMs: world.clock.nowMs() },
});

export const openIncidents = async ({ table }: World, watchId: string): Promise<Incidents> =>
  (await read<Health>(table, healthAddress(watchId)))?.data.incidents ?? NO_INCIDENTS;

/** Puts the roll-up among the host's due work, where it is found even if this worker dies. */
export async function markForRollUp(world: World, watchId: string, url: string): Promise<void> {
  await update<Health>(world.table, healthAddress(watchId), (health = FRESH) => stale(world, health, url));
}

/** A roll-up reads every record of the watch, so only a check that may begin or end an incident asks for one. */
export async function markIfTurning(world: World, watch: Watch, job: Job): Promise<void> {
  await update<Health>(world.table, healthAddress(watch.id), (health = FRESH) =>
    health.isStale || mayTurn(health.incidents, watch, job) ? stale(world, health, job.url) : undefined,
  );
}

function mayTurn(
  { broken, isWidespread, outage, isPartial, wrapperVersion }: Incidents,
  watch: Watch,
  job: Job,
): boolean {
  const { last, failures } = job;
  const hasBroken = isTarget(job) && broken.includes(job.id);
  if (isBelieving(last)) return true;
  if (last?.status === "broken") return !isWidespread && !hasBroken;
  if (!failures && (isPartial ? !last?.partials : last?.partials === FAILURES_TO_ANNOUNCE)) return true;
  // Where some pages are down already, any other that fails may make it most of them.
  if (failures) return outage !== "most" && (failures >= FAILURES_TO_ANNOUNCE || outage !== "none");
  return outage !== "none" || (broken.length ? hasBroken : wrapperVersion < watch.wrapperVersion);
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

async function turned({ table, clock, wording }: World, watch: Watch, health: Health): Promise<Health> {
  const notable: Target[] = [];
  let count = 0;
  for await (const { data: target } of each<Target>(table, targetsOf(watch.id))) {
    // Breakage is announced only once its repair has failed. The check that settles it finds the record still stale.
    if (waitingOf(target).is !== "scheduled") return health;
    const status = target.last?.status;
    const isSettled = isBelieving(target.last) || (!!target.last && beginsNewTerms(target.last));
    if (target.failures || status === "repaired" || status === "partial" || isSettled) notable.push(target);
    count++;
  }
  const finder = (await finderRecordOf(table, watch))?.data;
  const [incidents, notices] = turn(health.incidents, watch, { notable, count, finder }, clock.nowMs());
  const at = isoOf(clock.nowMs());
  const idOf = (index: number): string => `${watch.id}-health-${String(health.notices + index + 1).padStart(6, "0")}`;
  const unsent = notices.map(({ event, reasons }, index) =>
    healthMessage({ id: idOf(index), at }, watch.name, event, reasonText(wording, ...reasons)),
  );
  return { incidents, notices: health.notices + notices.length, isStale: false, unsent };
}

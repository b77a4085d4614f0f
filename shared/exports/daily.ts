import { createHash } from "node:crypto";
import { selectWatches } from "../history/select.ts";
import type { Watch } from "../model/watch.ts";
import type { Destination } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import { type Swept, sweepDue } from "../retention/sweep.ts";
import { readWatch } from "../store/watches.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { startOfDay } from "./days.ts";
import { readManifest } from "./manifest.ts";
import { exportPartitions, MOST_AUDITED } from "./partitions.ts";

export interface DailyResult {
  /** Watches that this run brought up to date, and that it had no time for. */
  exported: number;
  left: number;
}

/** The sweep comes second, since it removes the past rows that an export reads most cheaply. It runs even if that failed. */
export async function closeDay(
  world: World,
  destination: Destination,
  timeLeftMs: () => number,
  onSweep: (swept: Swept) => void,
  /** Exports what belongs to no watch, under the day that has just ended. */
  exportRest: (atMs: number) => Promise<unknown> = async () => {},
): Promise<DailyResult> {
  const hasTime = (): boolean => timeLeftMs() > 0;
  const exporting = exportDaily(world, destination, hasTime);
  await Promise.allSettled([exporting]);
  const rest = hasTime() ? exportRest(startOfDay(world.clock.nowMs()) - 1) : undefined;
  await Promise.allSettled([rest]);
  const swept = hasTime() ? await sweepDue(world, { budgetMs: timeLeftMs() }) : undefined;
  if (swept) onSweep(swept);
  return (await Promise.all([exporting, rest]))[0];
}

/**
 * Exports every watch up to last midnight, UTC. Meant to be called hourly: it passes over the watches that are done.
 * One watch's fault stops no other, and is thrown at the end.
 */
export async function exportDaily(
  world: World,
  destination: Destination,
  hasTime: () => boolean,
): Promise<DailyResult> {
  const nowMs = world.clock.nowMs();
  const untilMs = startOfDay(nowMs);
  const [result, faults] = [{ exported: 0, left: 0 }, [] as Error[]];
  const watches = (await selectWatches(world, { all: true })).filter(({ createdAtMs }) => createdAtMs < untilMs);
  for (const watch of shuffled(watches, nowMs)) {
    try {
      const outcome = hasTime() ? await exportOnce(world, watch, destination, untilMs, hasTime) : "left";
      if (outcome) result[outcome]++;
    } catch (cause) {
      const isRemoved = !(await readWatch(world.table, watch.id));
      if (!isRemoved)
        faults.push(new Error(`"${watch.name}" was not exported: ${(cause as Error).message}`, { cause }));
    }
  }
  if (result.left && nowMs - untilMs >= DAY_MS - HOUR_MS)
    faults.push(new Error("A day's runs were not enough to export every watch."));
  if (faults.length) throw new AggregateError(faults, faults.map(({ message }) => message).join("\n"));
  return result;
}

async function exportOnce(
  world: World,
  watch: Watch,
  destination: Destination,
  untilMs: number,
  hasTime: () => boolean,
): Promise<keyof DailyResult | undefined> {
  const doneUntil = (await readManifest(destination, watch.id))?.until;
  if (doneUntil && Date.parse(doneUntil) >= untilMs) return undefined;
  const options = { untilMs, hasTime, mostAudited: MOST_AUDITED };
  return (await exportPartitions(world, watch, destination, options)).isComplete ? "exported" : "left";
}

/** In another order each time, so that a watch that stops the function does not starve those after it. */
function shuffled(watches: Watch[], seed: number): Watch[] {
  const ranked = watches.map((watch) => ({
    watch,
    rank: createHash("sha256").update(`${seed} ${watch.id}`).digest().readUInt32BE(),
  }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ watch }) => watch);
}

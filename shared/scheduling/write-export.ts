import { ExpectedError } from "../errors.ts";
import { exportFiles } from "../exports/files.ts";
import { exportPartitions, MOST_AUDITED } from "../exports/partitions.ts";
import { type ExportPlan, planOf } from "../exports/plan.ts";
import { exportable } from "../exports/stream.ts";
import { failingStatus, unreadPages } from "../history/rows.ts";
import { selectWatches } from "../history/select.ts";
import type { ScheduledExport } from "../model/export.ts";
import type { Watch } from "../model/watch.ts";
import type { Destination } from "../ports/destination.ts";
import { atPlace, type World } from "../ports/world.ts";
import { exportCatalog } from "../products/daily.ts";
import { currentChoices } from "../store/exports.ts";

export interface Written {
  /** The folder or the file. */
  place: string;
  files: number;
  /** Not counted for partitioned tables. */
  records: number;
  /** The watches whose last check was not healthy, or that have pages yet to read. */
  stale: string[];
}

export interface Pace {
  /** Awaited before each piece of a file. It throws to stop the export, which then leaves no part of a file. */
  goOn(): Promise<void>;
  /** Partitioned tables stop in good order when this is false, and the next run goes on from there. */
  hasTime(): boolean;
}

export const outOfTime = (): ExpectedError =>
  new ExpectedError(
    "It did not end in the time that a stack's function has. Export fewer watches or a shorter period.",
  );

export async function writeExport(world: World, scheduled: ScheduledExport, pace: Pace): Promise<Written> {
  const plan = planOf(await currentChoices(world.table, scheduled), world.clock.nowMs(), scheduled.timezone);
  const watches = await exportable(world, await selectWatches(world, plan.selection), plan);
  if (!watches.length) throw new ExpectedError("There are no watches to export.");
  return atPlace(world, plan.folder, async (place) => {
    const destination: Destination = { ...place, write: (name, bytes) => place.write(name, paced(bytes, pace)) };
    const counts = await (plan.partitioned ? writeTables : writeFiles)(world, watches, destination, plan, pace);
    const stale: string[] = [];
    for (const watch of watches)
      if ((await failingStatus(world, watch)) || (await unreadPages(world, watch))) stale.push(watch.name);
    return { place: plan.file ? place.locate(plan.file) : plan.folder, ...counts, stale };
  });
}

async function* paced(bytes: Parameters<Destination["write"]>[1], { goOn }: Pace): AsyncIterable<Uint8Array> {
  for await (const piece of bytes) {
    await goOn();
    yield piece;
  }
}

type Counts = Pick<Written, "files" | "records">;

async function writeFiles(world: World, watches: Watch[], to: Destination, plan: ExportPlan): Promise<Counts> {
  const counts = { files: 0, records: 0 };
  for await (const { records } of exportFiles(world, watches, to, plan)) {
    counts.files++;
    counts.records += records;
  }
  return counts;
}

async function writeTables(
  world: World,
  watches: Watch[],
  to: Destination,
  { selection }: ExportPlan,
  { hasTime }: Pace,
): Promise<Counts> {
  let files = 0;
  for (const watch of watches) {
    const done = await exportPartitions(world, watch, to, { hasTime, mostAudited: MOST_AUDITED });
    if (!done.isComplete) throw outOfTime();
    files += done.files;
  }
  if (selection.all) await exportCatalog(world, to, world.clock.nowMs());
  return { files, records: 0 };
}

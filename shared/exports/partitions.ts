import type { Watch } from "../model/watch.ts";
import type { Destination } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import { columnsOf } from "../store/archive.ts";
import { DAY_MS, isoOf } from "../time.ts";
import { reconcileChanges } from "./change-days.ts";
import { dayOf } from "./days.ts";
import { highlightsOf } from "./formats/highlights.ts";
import { TABLES, watchFile } from "./formats/tables.ts";
import { emptyManifest, FIRST_DAY, type Manifest, readManifest, writeManifest } from "./manifest.ts";
import { type ExportRun, type Totals, writeParquet } from "./run.ts";
import { writeSnapshots } from "./snapshot-days.ts";

export interface PartitionOptions {
  /** Exclusive. By default now, and the next run completes today. */
  untilMs?: number;
  /** Asked before each day's file. What there is no time for is left to the next run. */
  hasTime?: () => boolean;
  /** How many older changes to compare with the store. By default all. */
  mostAudited?: number;
}

export interface Partitioned extends Totals {
  manifest: Manifest;
  isComplete: boolean;
}

/** What a run that comes again on a schedule compares of a watch's older changes. */
export const MOST_AUDITED = 250_000;

/** A check has the time of its first page, and may commit hours later: after a long listing, or a repair. */
const UNSETTLED_MS = 2 * DAY_MS;

/** Brings one watch's partitions up to date. Every file has one name, so a second run doubles nothing. */
export async function exportPartitions(
  world: World,
  watch: Watch,
  destination: Destination,
  { untilMs = world.clock.nowMs() + 1, hasTime = () => true, mostAudited }: PartitionOptions = {},
): Promise<Partitioned> {
  const firstSnapshot = dayOf(Math.max(watch.createdAtMs, untilMs - DAY_MS));
  const manifest = (await readManifest(destination, watch.id)) ?? emptyManifest(watch.name, firstSnapshot);
  const owner = { id: watch.id, name: watch.name, highlights: highlightsOf(await columnsOf(world, watch)) };
  const totals = { files: 0, inexactAmounts: 0 };
  const job: ExportRun = { world, watch, owner, destination, manifest, untilMs, hasTime, totals };
  const auditedMs = Date.parse(manifest.next.changes);
  const isComplete = await catchUp(job);
  if (isComplete) {
    manifest.next.audit = await audit(job, auditedMs, mostAudited);
    await conclude(job);
  }
  await writeManifest(destination, watch.id, { ...manifest, watch: watch.name });
  return { ...totals, manifest, isComplete };
}

async function catchUp(job: ExportRun): Promise<boolean> {
  const { next, snapshots } = job.manifest;
  const unsettled = dayOf(job.untilMs - UNSETTLED_MS);
  const changesLeft = await reconcileChanges(job, next.changes, job.untilMs);
  next.changes = changesLeft ?? unsettled;
  if (changesLeft) return false;
  const snapshotsLeft = await writeSnapshots(job, next.snapshots);
  const [first = next.snapshots] = Object.keys(snapshots).sort();
  next.snapshots = snapshotsLeft ?? dayOf(Math.max(Date.parse(unsettled), Date.parse(first)));
  return !snapshotsLeft;
}

/** A replay rewrites past days. A long history is gone through in turns, so that a run's cost does not grow with it. */
async function audit(job: ExportRun, untilMs: number, most: number | undefined): Promise<string> {
  const from = most === undefined ? FIRST_DAY : job.manifest.next.audit;
  return (await reconcileChanges(job, from, untilMs, most)) ?? FIRST_DAY;
}

async function conclude(job: ExportRun): Promise<void> {
  const { owner, watch, manifest } = job;
  const until = isoOf(job.untilMs);
  await writeParquet(job, watchFile(watch.id), TABLES.watches, [
    { owner, tags: watch.settings.tags, paused: watch.paused, until },
  ]);
  manifest.until = until;
}

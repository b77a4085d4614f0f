import type { Watch } from "../model/watch.ts";
import type { ArchivedFile } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { baseOf, type FileKind, WatchArchive } from "../store/archive.ts";
import { batched } from "../streams.ts";
import { HOUR_MS } from "../time.ts";
import { NeededFiles, type SavedMarks } from "./marks.ts";
import { NEEDS } from "./needs.ts";

export interface Tally {
  files: number;
  bytes: number;
}

export type Tallies = Record<"kept" | "setAside" | "restored" | "deleted", Tally>;

/** How far the sweep of one watch has come. */
export interface SweepProgress {
  watchId: string;
  begunAtMs: number;
  step: number;
  after?: string | undefined;
  marks: SavedMarks;
}

export interface SweepRun {
  world: World;
  tallies: Tallies;
  hasTime(): Promise<boolean>;
}

interface WatchSweep extends SweepRun {
  watch: Watch;
  marks: NeededFiles;
  begunAtMs: number;
}

/** Yields, after each piece of work, the place to go on from. */
type SweepStage = (job: WatchSweep, after: string | undefined) => AsyncIterable<string>;

/** Far longer than a check may take from archiving a page to committing it, or to putting its cursor aside. */
export const GRACE_MS = 12 * HOUR_MS;
/** A file younger than this is left where it is. */
const YOUNG_MS = HOUR_MS;
const FILES_AT_ONCE = 32;
const KINDS: FileKind[] = ["pages", "snapshots", "cursors"];

/**
 * A check may archive a page again, under the same name, just as a sweep has found it unneeded. So a file is first
 * set aside, where it can still be read, and deleted only if marks begun `GRACE_MS` later do not have it either.
 */
const STAGES: SweepStage[] = [...NEEDS.map(marking), ...KINDS.map(settling), ...KINDS.map(settingAside)];

/** Returns how far it came, or undefined once it is done. */
export async function sweepWatch(
  run: SweepRun,
  watch: Watch,
  begun?: SweepProgress,
): Promise<SweepProgress | undefined> {
  const begunAtMs = begun?.begunAtMs ?? run.world.clock.nowMs();
  const job: WatchSweep = { ...run, watch, begunAtMs, marks: new NeededFiles(begun?.marks) };
  for (const [step, stage] of STAGES.entries()) {
    if (step < (begun?.step ?? 0)) continue;
    for await (const after of stage(job, step === begun?.step ? begun.after : undefined))
      if (!(await run.hasTime())) return { watchId: watch.id, begunAtMs, step, after, marks: job.marks.saved() };
  }
  return undefined;
}

function marking(needsOf: (typeof NEEDS)[number]): SweepStage {
  return async function* ({ world, watch, marks, begunAtMs }, after) {
    for await (const { id, hashes } of needsOf(world, watch, begunAtMs - (watch.settings.keepMs ?? Infinity), after)) {
      for (const hash of hashes) if (hash) marks.add(hash);
      yield id;
    }
  };
}

/** Deletes what an earlier sweep set aside, or puts it back. */
function settling(kind: FileKind): SweepStage {
  return async function* ({ world: { archive }, watch, marks, begunAtMs, tallies }, after) {
    const folders = new WatchArchive(archive, watch.id);
    for await (const files of batched(archive.list(folders.asideFolderOf(kind), after), FILES_AT_ONCE)) {
      const needed = files.filter((file) => marks.has(baseOf(file)));
      const dead = files.filter((file) => !needed.includes(file) && file.writtenAtMs <= begunAtMs - GRACE_MS);
      await archive.delete(dead.map(({ name }) => name));
      await Promise.all(needed.map((file) => archive.move(file.name, folders.folderOf(kind) + baseOf(file))));
      count(tallies.deleted, dead);
      count(tallies.restored, needed);
      count(
        tallies.setAside,
        files.filter((file) => !needed.includes(file) && !dead.includes(file)),
      );
      yield files.at(-1)?.name as string;
    }
  };
}

function settingAside(kind: FileKind): SweepStage {
  return async function* ({ world: { archive }, watch, marks, begunAtMs, tallies }, after) {
    const folders = new WatchArchive(archive, watch.id);
    for await (const files of batched(archive.list(folders.folderOf(kind), after), FILES_AT_ONCE)) {
      const unneeded = files.filter((file) => !marks.has(baseOf(file)) && file.writtenAtMs <= begunAtMs - YOUNG_MS);
      await Promise.all(unneeded.map((file) => archive.move(file.name, folders.asideFolderOf(kind) + baseOf(file))));
      count(tallies.setAside, unneeded);
      count(
        tallies.kept,
        files.filter((file) => !unneeded.includes(file)),
      );
      yield files.at(-1)?.name as string;
    }
  };
}

export function count(tally: Tally, files: ArchivedFile[]): void {
  tally.files += files.length;
  for (const { bytes } of files) tally.bytes += bytes;
}

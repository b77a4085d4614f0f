import { gzipSync } from "node:zlib";
import pMap from "p-map";
import { InputError } from "../errors.ts";
import type { Archive } from "../ports/storage.ts";
import { archiveOf, baseOf, contentOf, FILE_KINDS, WatchArchive } from "../store/archive.ts";
import { paired } from "../streams.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { CopyJob } from "./stage.ts";

export interface CopiedFiles {
  files: number;
  bytes: number;
  /** Files of the source whose content does not fit their name. They are not copied. */
  damaged: string[];
}

const FILES_AT_ONCE = 8;
const MOST_DAMAGED = 20;

/** Copies the files that the destination lacks, or has in another size. None is deleted, or replaced but by a sound one. */
export async function copyFiles(
  from: Archive,
  to: Archive,
  watchId: string,
  tick: () => Promise<void>,
): Promise<CopiedFiles> {
  const copied: CopiedFiles = { files: 0, bytes: 0, damaged: [] };
  const folders = new WatchArchive(from, watchId);
  for (const kind of FILE_KINDS) {
    const [main, aside] = [folders.folderOf(kind), folders.asideFolderOf(kind)];
    const copy = async (base: string): Promise<void> => {
      const bytes = (await from.get(main + base)) ?? (await from.get(aside + base)) ?? (await from.get(main + base));
      if (bytes) await put(to, main, base, bytes, copied);
    };
    // A sweep may move a file either way meanwhile, and it is then in one of the three listings.
    for (const folder of [aside, main, aside]) {
      if ((await from.list(folder)[Symbol.asyncIterator]().next()).done) continue;
      const batch: string[] = [];
      for await (const [ours, theirs] of paired(from.list(folder), to.list(main), baseOf)) {
        await tick();
        if (ours && ours.bytes !== theirs?.bytes && batch.push(baseOf(ours)) === FILES_AT_ONCE)
          await Promise.all(batch.splice(0).map(copy));
      }
      await Promise.all(batch.map(copy));
    }
  }
  return copied;
}

async function put(to: Archive, folder: string, base: string, bytes: Uint8Array, copied: CopiedFiles): Promise<void> {
  if (contentOf(bytes, base.replace(/\.gz$/, ""))) {
    await to.put(folder + base, bytes);
    copied.files++;
    copied.bytes += bytes.length;
  } else if (copied.damaged.length < MOST_DAMAGED) copied.damaged.push(folder + base);
}

/**
 * Refuses a copy whose records need a file that the destination does not have whole: a wrapper, or a target's rows.
 * One that has rotted there is first copied again.
 */
export async function verifyFiles(
  { from, to, tick }: CopyJob,
  { watch: { data: watch }, jobs }: Checkpoint,
): Promise<void> {
  const [ours, theirs] = [archiveOf(from, watch), archiveOf(to, watch)];
  const needed = [
    ...[...watch.versions, ...(watch.follow?.versions ?? [])].map(({ hash }) => ["wrappers", hash] as const),
    ...[...jobs.values()].flatMap(({ data: { last } }) =>
      last?.snapshot ? [["snapshots", last.snapshot] as const] : [],
    ),
  ];
  const verify = async ([kind, hash]: (typeof needed)[number]): Promise<void> => {
    await tick();
    if (await theirs.find(kind, hash)) return;
    const name = `${ours.folderOf(kind)}${hash}.gz`;
    const content = await ours.find(kind, hash);
    if (content) return to.archive.put(name, gzipSync(content));
    const advice = kind === "snapshots" ? "A check of the watch makes it again." : "Restore it from an earlier backup.";
    throw new InputError(`The source's ${name} is lost or damaged, so the destination is left as it was. ${advice}`);
  };
  await pMap(needed, verify, { concurrency: FILES_AT_ONCE });
}

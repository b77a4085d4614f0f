import { gunzipSync } from "node:zlib";
import type { Archive } from "../ports/storage.ts";
import { baseOf, FILE_KINDS, hashOf, WatchArchive } from "../store/archive.ts";
import { paired } from "../streams.ts";

export interface CopiedFiles {
  files: number;
  bytes: number;
  /** Files of the source whose content does not fit their name. They are not copied. */
  damaged: string[];
}

const FILES_AT_ONCE = 8;
const MOST_DAMAGED = 20;

/** Copies the files that the destination lacks. None is ever deleted or replaced there. */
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
        if (ours && !theirs && batch.push(baseOf(ours)) === FILES_AT_ONCE) await Promise.all(batch.splice(0).map(copy));
      }
      await Promise.all(batch.map(copy));
    }
  }
  return copied;
}

async function put(to: Archive, folder: string, base: string, bytes: Uint8Array, copied: CopiedFiles): Promise<void> {
  if (isSound(base, bytes)) {
    await to.put(folder + base, bytes);
    copied.files++;
    copied.bytes += bytes.length;
  } else if (copied.damaged.length < MOST_DAMAGED) copied.damaged.push(folder + base);
}

function isSound(base: string, bytes: Uint8Array): boolean {
  try {
    return base === `${hashOf(gunzipSync(bytes))}.gz`;
  } catch {
    return false;
  }
}

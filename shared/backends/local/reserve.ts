import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const RESERVE_BYTES = 512 * 1024;

function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** Even to read, SQLite needs some room, and so does a sweep. A file holds that back until the disk is full. */
export function keepReserve(folder: string): void {
  const file = join(folder, "reserve");
  // Random, since a file system may compress it.
  if (!existsSync(file) && freeBytes(folder) > 3 * RESERVE_BYTES)
    writeFileSync(file, randomBytes(RESERVE_BYTES), { mode: 0o600 });
}

export function releaseReserve(folder: string): void {
  if (freeBytes(folder) < RESERVE_BYTES / 2) rmSync(join(folder, "reserve"), { force: true });
}

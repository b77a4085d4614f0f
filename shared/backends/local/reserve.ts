import { randomBytes } from "node:crypto";
import { existsSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const RESERVE_BYTES = 512 * 1024;

/** Even to read, SQLite needs some room, and so does a sweep. A file holds that back until the disk is full. */
export function keepReserve(folder: string): void {
  const file = join(folder, "reserve");
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize < RESERVE_BYTES / 2) rmSync(file, { force: true });
  // Random, since a file system may compress it.
  else if (bavail * bsize > 3 * RESERVE_BYTES && !existsSync(file))
    writeFileSync(file, randomBytes(RESERVE_BYTES), { mode: 0o600 });
}

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, opendir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Archive, ArchivedFile } from "../../ports/storage.ts";
import { DAY_MS } from "../../time.ts";
import { checkedFolder, checkedName, isName } from "../names/archive-names.ts";

const NAMES_AT_ONCE = 100_000;
const DRAFT = /^\.[0-9a-f-]{36}\.tmp$/;
const ABANDONED_AFTER_MS = DAY_MS;

/** `root` is an absolute path. */
export function fileArchive(root: string): Archive {
  return {
    put: async (name, bytes) => writeDurably(join(root, checkedName(name)), bytes),
    get: async (name) => ifPresent(readFile(join(root, checkedName(name)))),
    list: (folder, after) => list(root, folder, after),
    delete: async (names) => {
      for (const name of names.map(checkedName)) await rm(join(root, name), { force: true });
    },
    move: async (from, to) => move(join(root, checkedName(from)), join(root, checkedName(to))),
    // The retries cover another process that is still writing into the folder.
    deleteFolder: async (folder) =>
      rm(join(root, checkedFolder(folder)), { recursive: true, force: true, maxRetries: 3 }),
  };
}

/** A reader sees the whole file or none, and a power cut after this resolves loses neither its content nor its name. */
async function writeDurably(file: string, bytes: Uint8Array): Promise<void> {
  const folder = dirname(file);
  const firstCreated = existsSync(folder) ? undefined : await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = join(folder, `.${randomUUID()}.tmp`);
  try {
    await writeFile(draft, bytes, { mode: 0o600, flush: true });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await syncFolders(folder, firstCreated === undefined ? folder : dirname(firstCreated));
}

async function syncFolders(folder: string, topmost: string): Promise<void> {
  // Windows cannot flush a folder.
  if (process.platform === "win32") return;
  await syncSoon(folder);
  if (folder.length > topmost.length) await syncFolders(dirname(folder), topmost);
}

/** By folder, the flush that has not begun yet, and so will serve every file that is renamed until it does. */
const comingSyncs = new Map<string, Promise<void>>();

function syncSoon(folder: string): Promise<void> {
  const sync =
    comingSyncs.get(folder) ??
    open(folder, "r")
      .finally(() => comingSyncs.delete(folder))
      .then((handle) => handle.sync().finally(() => handle.close()));
  comingSyncs.set(folder, sync);
  return sync;
}

async function move(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true, mode: 0o700 });
  const now = new Date();
  await ifPresent(utimes(from, now, now).then(() => rename(from, to)));
}

async function* list(root: string, folder: string, after = ""): AsyncIterable<ArchivedFile> {
  for (let last: string | undefined = after; last !== undefined; ) {
    const names = await firstNames(root, checkedFolder(folder), last);
    for (const name of names) {
      const stats = await ifPresent(stat(join(root, name)));
      if (stats) yield { name, bytes: stats.size, writtenAtMs: stats.mtimeMs };
    }
    last = names[NAMES_AT_ONCE - 1];
  }
}

/** A folder is read in no order, and may hold more names than memory should. Hidden files are drafts. */
async function firstNames(root: string, folder: string, after: string): Promise<string[]> {
  let names: string[] = [];
  for await (const entry of (await ifPresent(opendir(join(root, folder), { bufferSize: 1024 }))) ?? []) {
    if (entry.isFile() && isName(entry.name) && folder + entry.name > after) names.push(folder + entry.name);
    if (DRAFT.test(entry.name)) await removeIfAbandoned(join(root, folder, entry.name));
    if (names.length === 2 * NAMES_AT_ONCE) names = names.sort().slice(0, NAMES_AT_ONCE);
  }
  return names.sort().slice(0, NAMES_AT_ONCE);
}

/** A process that is killed while it writes leaves its draft, and only a sweep's listing ever meets it. */
async function removeIfAbandoned(draft: string): Promise<void> {
  const stats = await ifPresent(stat(draft));
  if (stats && stats.mtimeMs < Date.now() - ABANDONED_AFTER_MS) await rm(draft, { force: true });
}

async function ifPresent<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

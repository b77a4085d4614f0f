import { randomUUID } from "node:crypto";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Archive } from "../../pipeline/ports.ts";
import { checkedFolder, checkedName } from "../archive-names.ts";

/** `root` is an absolute path. */
export function fileArchive(root: string): Archive {
  return {
    put: async (name, bytes) => writeDurably(join(root, checkedName(name)), bytes),
    get: async (name) => readIfPresent(join(root, checkedName(name))),
    // The retries cover another process that is still writing into the folder.
    deleteFolder: async (folder) =>
      rm(join(root, checkedFolder(folder)), { recursive: true, force: true, maxRetries: 3 }),
  };
}

/** A reader sees the whole file or none, and a power cut after this resolves loses neither its content nor its name. */
async function writeDurably(file: string, bytes: Uint8Array): Promise<void> {
  const folder = dirname(file);
  const firstCreated = await mkdir(folder, { recursive: true, mode: 0o700 });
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
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
  if (folder.length > topmost.length) await syncFolders(dirname(folder), topmost);
}

async function readIfPresent(file: string): Promise<Uint8Array | undefined> {
  try {
    return await readFile(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

// The files of a backup that hold settings. Its snapshots and screenshots are never opened.

import { readdir, readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { InputError } from "../../errors.ts";
import { refusalAt } from "../../files/source.ts";
import { MOST_JOBS } from "../carry/import.ts";

/** By their paths in the data folder. */
export type BackupFiles = Map<string, Uint8Array>;

export const OLD_INDEX = "url-watches.json";
export const NEW_INDEX = "changedetection.json";

/** A backup has a file for every change that was ever seen. */
const MOST_ENTRIES = 1_000_000;
/** A watch takes about 3 kB, and the old layout has them all in one file. */
const MOST_MEGABYTES = 100;
const MOST_FILES = 4 * MOST_JOBS;

const SETTINGS_FILE =
  /(?:^|\/)(?:(?:url-watches|changedetection|watch|tag|restock_diff|proxies)\.json|headers(?:-[^/]*)?\.txt)$/;

/** Refuses a file before it is read, if it would pass a limit. */
function limits(fileName: string): (bytes: number) => void {
  let [files, total] = [0, 0];
  return (bytes) => {
    total += bytes;
    if (total > MOST_MEGABYTES * 1e6)
      throw refusalAt(fileName, undefined, `its settings unpack to over ${MOST_MEGABYTES} MB, which is the limit.`);
    if (++files > MOST_FILES)
      throw refusalAt(fileName, undefined, `it has over ${MOST_FILES} files of settings, which is the limit.`);
  };
}

export function loneFile(bytes: Uint8Array, fileName: string): BackupFiles {
  limits(fileName)(bytes.length);
  return new Map([[OLD_INDEX, bytes]]);
}

/** Takes a zip's bytes, or its path, so that one of any size is read without being held. */
export async function filesInZip(source: Uint8Array | string, fileName: string): Promise<BackupFiles> {
  // Names are never used as paths, and so need no checking. An entry that outgrows its stated size fails as it is read.
  const options = { decodeStrings: false, validateEntrySizes: true };
  try {
    const zip = await (typeof source === "string"
      ? yauzl.openPromise(source, options)
      : yauzl.fromBufferPromise(Buffer.from(source), options));
    return await settingsIn(zip, fileName).finally(() => zip.close());
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw refusalAt(fileName, undefined, "the zip is cut short or damaged. Download the backup again.");
  }
}

async function settingsIn(zip: yauzl.ZipFile, fileName: string): Promise<BackupFiles> {
  if (zip.entryCount > MOST_ENTRIES)
    throw refusalAt(fileName, undefined, `it has over ${MOST_ENTRIES} files. Unpack it, and give the folder.`);
  const [files, count] = [new Map<string, Uint8Array>(), limits(fileName)];
  for await (const entry of zip.eachEntry()) {
    const path = String(entry.fileName).replaceAll("\\", "/");
    if (!SETTINGS_FILE.test(path)) continue;
    if (entry.isEncrypted()) throw refusalAt(fileName, undefined, "it has a password. Unpack it, and give the folder.");
    count(entry.uncompressedSize);
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) !== entry.crc32) throw new Error("A file is not as it was packed.");
    files.set(path, bytes);
  }
  return fromDataFolder(files);
}

/** A backup that was unpacked and packed again has a folder around it. */
function fromDataFolder(files: BackupFiles): BackupFiles {
  const indexes = [...files.keys()].filter((path) => [OLD_INDEX, NEW_INDEX].includes(path.split("/").at(-1) as string));
  const [root = ""] = indexes.map((path) => path.replace(/[^/]+$/, "")).sort((a, b) => a.length - b.length);
  return new Map(
    [...files].flatMap(([path, bytes]) => (path.startsWith(root) ? [[path.slice(root.length), bytes]] : [])),
  );
}

/** An unpacked backup, or the data folder itself. */
export async function filesInFolder(folder: string): Promise<BackupFiles> {
  const [files, count] = [new Map<string, Uint8Array>(), limits(folder)];
  const entries = await readdir(folder, { withFileTypes: true });
  if (!entries.some(({ name }) => name === OLD_INDEX || name === NEW_INDEX)) return files;
  const own = ["watch.json", "tag.json", "restock_diff.json", "headers.txt"];
  const paths = entries.flatMap((entry) =>
    entry.isDirectory() ? own.map((name) => `${entry.name}/${name}`) : entry.name,
  );
  for (const path of paths.filter((one) => SETTINGS_FILE.test(one))) {
    const found = await stat(join(folder, path)).catch((error) =>
      error.code === "ENOENT" ? undefined : Promise.reject(error),
    );
    if (!found?.isFile()) continue;
    count(found.size);
    files.set(path, await readFile(join(folder, path)));
  }
  return files;
}

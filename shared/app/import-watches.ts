// Watch files from the jobs of urlwatch and changedetection.io. No store and no network is needed.

import { open, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isZip } from "../files/source.ts";
import { backupIn } from "../importing/changedetection/backup.ts";
import { type BackupFiles, filesInFolder, filesInZip, loneFile } from "../importing/changedetection/files.ts";
import { draftsOfChangedetection } from "../importing/changedetection/watches.ts";
import { convert, type Imported, type ImportOptions, type Source } from "../importing/convert.ts";
import { draftsOfUrlwatch } from "../importing/urlwatch/jobs.ts";
import { readConfig, readJobs } from "../importing/urlwatch/read.ts";

export { envFileKeeper } from "../backends/local/env-file.ts";
export type { Imported, LeftOut } from "../importing/convert.ts";

export interface ImportRequest extends ImportOptions {
  /** A urlwatch.yaml, with the reporters and `job_defaults`. */
  config?: Uint8Array | undefined;
}

const CONFIG = "urlwatch.yaml";
/** A backup's JSON is indented, or begins with one of its keys. A job in YAML may have braces too. */
const JSON_OBJECT = /^\W*\{\s*"(?!(?:url|name|navigate|command|kind|filter)")/;

/** Takes urlwatch's jobs, or changedetection.io's zip or url-watches.json. */
export async function importWatches(bytes: Uint8Array, request: ImportRequest = {}): Promise<Imported> {
  const { fileName = "The file", config } = request;
  if (isZip(bytes)) return convert(backupSource(await filesInZip(bytes, fileName), fileName), request);
  if (JSON_OBJECT.test(Buffer.from(bytes.subarray(0, 200)).toString("latin1").replaceAll("\0", "")))
    return convert(backupSource(loneFile(bytes, fileName), fileName), request);
  const [jobs, settings] = [readJobs(bytes, fileName), config && readConfig(config, CONFIG)];
  const draftsIn: Source["draftsIn"] = (shared) => draftsOfUrlwatch(jobs, settings, shared);
  return convert({ tool: "urlwatch", jobs: jobs.length, draftsIn }, request);
}

function backupSource(files: BackupFiles, fileName: string): Source {
  const backup = backupIn(files, fileName);
  const draftsIn: Source["draftsIn"] = (shared) => draftsOfChangedetection(backup, shared);
  return { tool: "changedetection.io", jobs: backup.watches.length, draftsIn };
}

/**
 * The same for a path, which may also be a backup's folder or a zip of any size. The urlwatch.yaml beside it is read
 * unless another is given. `read` reads any other file, or a pipe.
 */
export async function importWatchesAt(
  path: string,
  read: (path: string) => Promise<Uint8Array>,
  given: ImportRequest = {},
): Promise<Imported> {
  const request = { ...given, fileName: path };
  const found = await stat(path).catch(() => undefined);
  if (found?.isDirectory()) return convert(backupSource(await filesInFolder(path), path), request);
  if (!found?.isFile()) return importWatches(await read(path), request);
  if (isZip(await startOf(path))) return convert(backupSource(await filesInZip(path, path), path), request);
  const beside = join(dirname(path), CONFIG);
  const config = given.config ?? ((await stat(beside).catch(() => undefined)) && (await read(beside)));
  return importWatches(await read(path), { ...request, config });
}

async function startOf(path: string): Promise<Uint8Array> {
  const file = await open(path);
  return (await file.read(Buffer.alloc(4), 0, 4, 0).finally(() => file.close())).buffer;
}

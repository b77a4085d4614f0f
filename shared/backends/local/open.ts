import { accessSync, chmodSync, constants, copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { InputError } from "../../errors.ts";
import type { Archive, Table } from "../../ports/storage.ts";
import { systemClock } from "../../ports/system-clock.ts";
import { migrating } from "../../store/migrations.ts";
import { openDatabase } from "./database.ts";
import { fileArchive } from "./file-archive.ts";
import { keepReserve, releaseReserve } from "./reserve.ts";
import { sqliteTable } from "./sqlite-table.ts";

export interface LocalBackend {
  table: Table;
  archive: Archive;
  close(): void;
}

const DATABASE_FILE = "wrapwatch.db";

const PROBLEM_BY_CODE: Record<string, string> = {
  EEXIST: "it is a file, not a folder",
  ENOTDIR: "a part of that path is a file",
  EACCES: "you may not write there",
  EPERM: "you may not write there",
  EROFS: "its disk is read-only",
  ENOSPC: "its disk is full",
  SQLITE_FULL: "its disk is full",
  SQLITE_IOERR_SHMSIZE: "its disk is full",
  SQLITE_NOTADB: `${DATABASE_FILE} in it is not a database`,
  SQLITE_CORRUPT: `${DATABASE_FILE} in it is damaged`,
  SQLITE_BUSY: `another program keeps ${DATABASE_FILE} locked`,
};

/**
 * Opens the store in the folder `home`, creating it if need be. Several processes may use it at once. For a caller that
 * `onlyReads`, a store that cannot be written to opens too.
 */
export function openLocal(home: string, onlyReads = false): LocalBackend {
  const folder = resolve(home);
  const file = join(folder, DATABASE_FILE);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // SQLite would open a read-only store without complaint, and fail at the first write.
    for (const path of [folder, file].filter(existsSync)) accessSync(path, constants.R_OK | constants.W_OK);
    releaseReserve(folder);
    const backend = backendOn(file, folder);
    keepReserve(folder);
    return backend;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error as NodeJS.ErrnoException;
    if (onlyReads && UNWRITABLE.includes(cause.code ?? "") && isReadable(file)) return onCopyOf(file, folder);
    throw unusableHome(folder, cause);
  }
}

const UNWRITABLE = ["EACCES", "EPERM", "EROFS", "ENOSPC", "SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"];

function isReadable(file: string): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function backendOn(file: string, folder: string, afterClose?: () => void): LocalBackend {
  const db = openDatabase(file);
  return {
    table: migrating(sqliteTable(db), systemClock),
    archive: fileArchive(join(folder, "archive")),
    close() {
      db.close();
      afterClose?.();
    },
  };
}

/** A reader too may write: it migrates, and finishes what a dead worker left. So it gets a database of its own. */
function onCopyOf(file: string, folder: string): LocalBackend {
  const scratch = mkdtempSync(join(tmpdir(), "wrapwatch-"));
  const remove = (): void => rmSync(scratch, { recursive: true, force: true });
  try {
    for (const suffix of ["", "-wal"].filter((one) => existsSync(file + one))) {
      copyFileSync(file + suffix, join(scratch, DATABASE_FILE + suffix));
      chmodSync(join(scratch, DATABASE_FILE + suffix), 0o600);
    }
    return backendOn(join(scratch, DATABASE_FILE), folder, remove);
  } catch (error) {
    remove();
    throw error instanceof InputError ? error : unusableHome(scratch, error as NodeJS.ErrnoException);
  }
}

function unusableHome(folder: string, cause: NodeJS.ErrnoException): InputError {
  const problem = PROBLEM_BY_CODE[cause.code ?? ""] ?? cause.message;
  const advice = "Put that right, or set WRAPWATCH_HOME to another folder.";
  return new InputError(`Cannot keep data in ${folder}: ${problem}. ${advice}`, { cause });
}

import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../errors.ts";
import type { Archive, Table } from "../../ports/storage.ts";
import { systemClock } from "../../ports/system-clock.ts";
import { migrating } from "../../store/migrations.ts";
import { openDatabase } from "./database.ts";
import { fileArchive } from "./file-archive.ts";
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

/** Opens the store in the folder `home`, creating it if need be. Several processes may use it at once. */
export function openLocal(home: string): LocalBackend {
  const folder = resolve(home);
  const file = join(folder, DATABASE_FILE);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // SQLite would open a read-only store without complaint, and fail at the first write.
    for (const path of [folder, file].filter(existsSync)) accessSync(path, constants.R_OK | constants.W_OK);
    const db = openDatabase(file);
    return {
      table: migrating(sqliteTable(db), systemClock),
      archive: fileArchive(join(folder, "archive")),
      close: () => void db.close(),
    };
  } catch (error) {
    throw error instanceof InputError ? error : unusableHome(folder, error as NodeJS.ErrnoException);
  }
}

function unusableHome(folder: string, cause: NodeJS.ErrnoException): InputError {
  const problem = PROBLEM_BY_CODE[cause.code ?? ""] ?? cause.message;
  const advice = "Put that right, or set WRAPWATCH_HOME to another folder.";
  return new InputError(`Cannot keep data in ${folder}: ${problem}. ${advice}`, { cause });
}

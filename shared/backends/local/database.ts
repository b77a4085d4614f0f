import { closeSync, openSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import Database from "libsql";
import { InputError } from "../../errors.ts";

export type Connection = Database.Database;

/** It stands for the records that have no format of their own. Those of an earlier one are migrated as they are read. */
const FORMAT = 2;
const BUSY_TIMEOUT_MS = 30_000;
const BUSY_RETRY_MS = 10;
/** SQLite waits for a lock by blocking the thread. */
const MOST_BLOCKED_MS = 50;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS records (
    pk TEXT NOT NULL,
    id TEXT NOT NULL,
    version INTEGER NOT NULL,
    lane TEXT,
    due_at INTEGER,
    data TEXT NOT NULL,
    PRIMARY KEY (pk, id)
  );
  CREATE INDEX IF NOT EXISTS due ON records (lane, due_at) WHERE lane IS NOT NULL;
  PRAGMA user_version = ${FORMAT};
`;

/** Opens the database, creating it if need be. Any number of processes may do so at once. */
export function openDatabase(file: string): Connection {
  createPrivately(file);
  const db = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    const format = retryWhileBusy(() => readFormat(db));
    if (format > FORMAT) {
      throw new InputError(`${file} was written by a newer wrapwatch (format ${format}); upgrade wrapwatch to use it.`);
    }
    retryWhileBusy(() => db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"));
    if (format < FORMAT) write(db, () => db.exec(SCHEMA));
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/**
 * Runs `work` under the write lock. Every write goes through here: libsql does not reset a prepared statement that
 * failed as busy, and no later transaction could then commit (tursodatabase/libsql-js, pull request 237).
 */
export function write<Result>(db: Connection, work: () => Result): Result {
  db.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    db.exec("COMMIT");
    return result;
  } catch (error) {
    // After some errors, such as a full disk, SQLite has rolled back already.
    if (db.inTransaction) db.exec("ROLLBACK");
    throw error;
  }
}

/** Runs `attempt`, which writes, again until it gets the lock. The thread is free in between, to answer a monitor. */
export async function whenUnlocked<Result>(db: Connection, attempt: () => Result): Promise<Result> {
  const deadlineMs = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    db.exec(`PRAGMA busy_timeout = ${MOST_BLOCKED_MS}`);
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadlineMs) throw error;
    } finally {
      db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
    await setTimeout(BUSY_RETRY_MS);
  }
}

const isBusy = (error: unknown): boolean => !!(error as { code?: string }).code?.startsWith("SQLITE_BUSY");

/**
 * SQLite gives its side files the mode of the database. An existing file is never opened here, because closing it
 * would drop the POSIX locks of this process's other connections.
 */
function createPrivately(file: string): void {
  try {
    closeSync(openSync(file, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

function readFormat(db: Connection): number {
  const [row] = db.prepare("PRAGMA user_version").all() as { user_version: number }[];
  return row?.user_version ?? 0;
}

/** The switch to WAL upgrades a read lock, and for that SQLite fails at once instead of using its busy timeout. */
function retryWhileBusy<Result>(work: () => Result): Result {
  const deadlineMs = performance.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadlineMs) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_RETRY_MS);
    }
  }
}

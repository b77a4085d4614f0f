import { setImmediate } from "node:timers/promises";
import { type Connection, whenUnlocked, write } from "./database.ts";

export type Commit = <Result>(work: () => Result, mayBeLost?: boolean) => Promise<Result>;

/** It takes writes until it has the lock, so none overtakes another while it waits. */
interface Group {
  works: (() => unknown)[];
  needsFlush: boolean;
  results: Promise<unknown[]>;
}

/**
 * The writes of one turn of the event loop share a transaction, and so one flush to disk. Each resolves once that is
 * durable, and all fail together. Where all `mayBeLost`, the flush is left to the next group, which keeps their order.
 * libsql frees the memory of its results only between turns, which this also gives it.
 */
export function groupCommit(db: Connection): Commit {
  let open: Group | undefined;
  const commitSoon = async (): Promise<unknown[]> => {
    await setImmediate();
    const group = open as Group;
    try {
      return await whenUnlocked(db, () => {
        db.exec(`PRAGMA synchronous = ${group.needsFlush ? "FULL" : "NORMAL"}`);
        return write(db, () => {
          open = undefined;
          return group.works.map((work) => work());
        });
      });
    } finally {
      if (open === group) open = undefined;
    }
  };
  return async <Result>(work: () => Result, mayBeLost = false): Promise<Result> => {
    open ??= { works: [], needsFlush: false, results: commitSoon() };
    open.needsFlush ||= !mayBeLost;
    const index = open.works.push(work) - 1;
    return (await open.results)[index] as Result;
  };
}

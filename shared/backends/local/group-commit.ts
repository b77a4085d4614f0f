import { setImmediate } from "node:timers/promises";
import { type Connection, write } from "./database.ts";

export type Commit = <Result>(work: () => Result, mayBeLost?: boolean) => Promise<Result>;

/**
 * The writes of one turn of the event loop share a transaction, and so one flush to disk. Each resolves once that is
 * durable, and all fail together. Where all `mayBeLost`, the flush is left to the next group, which keeps their order.
 * libsql frees the memory of its results only between turns, which this also gives it.
 */
export function groupCommit(db: Connection): Commit {
  let works: (() => unknown)[] = [];
  let results: Promise<unknown[]>;
  let needsFlush = false;
  const commitSoon = async (): Promise<unknown[]> => {
    await setImmediate();
    const group = works;
    works = [];
    db.exec(`PRAGMA synchronous = ${needsFlush ? "FULL" : "NORMAL"}`);
    needsFlush = false;
    return write(db, () => group.map((work) => work()));
  };
  return async <Result>(work: () => Result, mayBeLost = false): Promise<Result> => {
    needsFlush ||= !mayBeLost;
    const index = works.push(work) - 1;
    if (index === 0) results = commitSoon();
    return (await results)[index] as Result;
  };
}

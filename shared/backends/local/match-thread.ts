import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { type Item, type Match, matchItems } from "../../matching/match.ts";
// This import is also what has the build include the worker.
import type { Tables } from "./match-worker.ts";

/** Fewer are matched in about the time that a thread takes to start. */
const LEAST_ITEMS = 1000;

/** Node runs no TypeScript, so the sources have no thread. */
const BUILT = import.meta.url.endsWith(".js") ? new URL("./match-worker.js", import.meta.url) : undefined;

/** Matches large tables in a thread, one at a time, so that a server goes on answering and checking meanwhile. */
export function threadedMatcher(file = BUILT): (left: Item[], right: Item[]) => Promise<Match[]> {
  const inTurn = pLimit(1);
  return async (left, right) => {
    if (!file || left.length + right.length < LEAST_ITEMS) return matchItems(left, right);
    return inTurn(async () => {
      const worker = new Worker(file, { workerData: [left, right] satisfies Tables });
      const answer = once(worker, "message");
      // A server that is told to stop does not wait for it.
      worker.unref();
      return (await answer)[0];
    });
  };
}

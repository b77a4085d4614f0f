import { setTimeout } from "node:timers/promises";

const MAX_ATTEMPTS = 8;
const FIRST_BACK_OFF_MS = 25;
/** Well below the SDK's 50 sockets a client, so that other work still gets a turn. */
const CONCURRENCY = 16;

/** Works on a few entries at a time. After a failure it starts no more, and rejects once those under way have ended. */
export async function forEachConcurrently<Entry>(
  entries: Entry[],
  work: (entry: Entry) => Promise<unknown>,
): Promise<void> {
  const pending = entries.values();
  const errors: unknown[] = [];
  const runWorker = async (): Promise<void> => {
    for (const entry of pending) {
      await work(entry).catch((error: unknown) => errors.push(error));
      if (errors.length > 0) return;
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, runWorker));
  if (errors.length > 0) throw errors[0];
}

/** Shared by the batches of one job, which compete for the same capacity. */
export interface Progress {
  taken: number;
}

/**
 * Batch calls report a partial failure with HTTP 200, so the SDK does not retry it. `send` returns the entries that
 * were not taken, and gets them again after a growing, jittered pause. A job is given up only when none of it moves.
 */
export async function sendUntilTaken<Entry>(
  service: string,
  entries: Entry[],
  send: (entries: Entry[]) => Promise<Entry[]>,
  progress: Progress = { taken: 0 },
): Promise<void> {
  for (let [left, round, idle, seen] = [entries, 0, 0, progress.taken]; ; round++) {
    const sent = left.length;
    left = await send(left);
    progress.taken += sent - left.length;
    if (!left.length) return;
    idle = progress.taken > seen ? 0 : idle + 1;
    seen = progress.taken;
    if (idle === MAX_ATTEMPTS)
      throw new Error(`${service} did not take ${left.length} of ${entries.length} entries in ${round + 1} attempts.`);
    await setTimeout(Math.random() * FIRST_BACK_OFF_MS * 2 ** Math.min(round, MAX_ATTEMPTS - 2));
  }
}

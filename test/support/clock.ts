import type { Clock } from "../../shared/ports/storage.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface FakeClock extends Clock {
  advance(ms: number): void;
}

/** A clock that stands still until it is advanced or slept on. */
export function fakeClock(startMs: number): FakeClock {
  let nowMs = startMs;
  return {
    nowMs: () => nowMs,
    advance(ms) {
      nowMs += ms;
    },
    async sleep(ms, signal) {
      if (!signal?.aborted) nowMs += Math.max(0, ms);
      // A loop that only sleeps must still let sockets and timers run.
      await new Promise((resolve) => setImmediate(resolve));
    },
  };
}

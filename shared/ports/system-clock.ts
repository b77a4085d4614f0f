import { setTimeout } from "node:timers/promises";
import type { Clock } from "./storage.ts";

/** Node fires a longer timer after one millisecond. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The real time. An aborted sleep resolves early, so a loop only has to test its signal. */
export const systemClock: Clock = {
  nowMs: (): number => Date.now(),

  async sleep(ms: number, signal?: AbortSignal): Promise<void> {
    try {
      for (let leftMs = ms; leftMs > 0; leftMs -= LONGEST_TIMER_MS) {
        await setTimeout(Math.min(leftMs, LONGEST_TIMER_MS), undefined, { signal });
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
  },
};

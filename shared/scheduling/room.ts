import { performance } from "node:perf_hooks";
import { setFlagsFromString } from "node:v8";

const USUAL_HOSTS = 64;
const MOST_HOSTS = 384;
const BUSY = 0.85;
const SAMPLE_MS = 250;

/**
 * Says how many more hosts a process may take on. A host is mostly paused, so the usual number would leave it idle. More
 * are taken only while it and its pool have time to spare, since a page that waits for the processor uses up its time limit.
 */
export function hostRoom(usage = performance.eventLoopUtilization): (running: number, isBackedUp?: boolean) => number {
  let [since, most] = [usage(), USUAL_HOSTS];
  return (running, isBackedUp) => {
    const { idle, active, utilization } = usage(since);
    if (idle + active >= SAMPLE_MS) {
      const step = utilization < BUSY && !isBackedUp ? USUAL_HOSTS : -USUAL_HOSTS / 8;
      [since, most] = [usage(), Math.max(USUAL_HOSTS, Math.min(running + step, MOST_HOSTS))];
    }
    return most - running;
  };
}

/** On a machine with much memory, V8 lets the heap grow to four times what is in use, and read pages soon fill that. */
export const keepHeapSmall = (): void => setFlagsFromString("--heap-growing-percent=50");

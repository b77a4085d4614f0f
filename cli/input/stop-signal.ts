import type { Log } from "../print/log.ts";
import { say } from "../print/terminal.ts";

const STOPPING = "Stopping after the checks in hand. Press Ctrl-C again to stop at once; nothing is lost.";

export function stopSignal(onStop: () => void): AbortSignal {
  const stopping = new AbortController();
  const stop = (): void => {
    onStop();
    stopping.abort();
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  return stopping.signal;
}

export const stopScheduler = (log: Log): AbortSignal => stopSignal(() => log.notice("stopping", STOPPING));

/** For work that writes files. Ctrl-C ends the one in hand cleanly, and leaves neither a draft nor the parts of an upload. */
export async function untilStopped(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    await work(stopping.signal);
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    say("Stopped. No file was left half written.");
    process.exitCode = 130;
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}

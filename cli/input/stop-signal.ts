import { say } from "../print/terminal.ts";

const STOPPING = "Stopping after the checks in hand. Press Ctrl-C again to stop at once; nothing is lost.";

export function stopSignal(notice = STOPPING): AbortSignal {
  const stopping = new AbortController();
  const stop = (): void => {
    say(notice);
    stopping.abort();
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  return stopping.signal;
}

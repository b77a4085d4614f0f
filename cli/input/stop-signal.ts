import { say } from "../print/terminal.ts";

export function stopSignal(): AbortSignal {
  const stopping = new AbortController();
  const stop = (): void => {
    say("Stopping after the checks in hand. Press Ctrl-C again to stop at once; nothing is lost.");
    stopping.abort();
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  return stopping.signal;
}

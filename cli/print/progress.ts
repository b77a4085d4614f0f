import { counted, roughly } from "../../shared/app/basics.ts";
import type { Progress } from "../../shared/app/check.ts";
import { say } from "./terminal.ts";

/** Without a terminal to rewrite, progress is a line in a log. */
const LOG_EVERY_MS = 30_000;
const WORTH_TELLING_MS = 10_000;

/** Counts a watch's pages as they are read, with the time left at the pace so far. */
export function pageProgress(advice = ""): Progress {
  let [startMs, loggedMs] = [Date.now(), Date.now()];
  const clear = (): unknown => process.stderr.isTTY && process.stderr.write("\r\u001b[K");
  return {
    onWait: (host) => say(`Waiting for another check on ${host} to make way.`),
    onFound({ pages, left, leastMs }) {
      [startMs, loggedMs] = [Date.now(), Date.now()];
      const share =
        left < pages ? `${left} of the shop's ${counted(pages, "page")}` : `the shop's ${counted(pages, "page")}`;
      if (leastMs >= WORTH_TELLING_MS)
        say(`Reading ${share} takes at least ${roughly(leastMs)} at this host's pace. ${advice}`.trim());
    },
    onPage(done, total) {
      const nowMs = Date.now();
      const line = `${done} of ${total} pages, about ${roughly(((nowMs - startMs) / done) * (total - done))} left`;
      clear();
      if (done === total) return;
      if (process.stderr.isTTY) process.stderr.write(line);
      else if (nowMs - loggedMs >= LOG_EVERY_MS) {
        loggedMs = nowMs;
        say(line);
      }
    },
    onRest(host, restMs) {
      clear();
      say(`${host} is failing, or has asked for a pause. Waiting ${roughly(restMs)}.`);
    },
  };
}

import { createHash } from "node:crypto";
import type { Fetched, HostState } from "../ports/fetcher.ts";
import { isAskedToWait, LONGEST_BACK_OFF_MS } from "../web/fetch/pacing.ts";

const FIRST_BACK_OFF_MS = 60_000;
/** Watches take turns, so a run of this many gives another watch the chance to show that the host is well. */
const FAILURES_PER_REST = 3;

/** Rests a host that said 429, or whose pages fail one after another. A single page has its own schedule of retries. */
export function noteOutcome(hostState: HostState, url: string, fetched: Fetched, nowMs: number): void {
  if (fetched.ok || !isHostsFault(fetched)) {
    if (fetched.ok || fetched.status !== undefined) delete hostState.backOff;
    return;
  }
  const page = createHash("sha256").update(url).digest("hex").slice(0, 16);
  const { failures = 0, rests = 0, untilMs = 0, lastPage } = hostState.backOff ?? {};
  const run = failures + (page === lastPage ? 0 : 1);
  const needsRest = (fetched.status === 429 || run >= FAILURES_PER_REST) && !isAskedToWait(hostState, nowMs);
  hostState.backOff = needsRest
    ? { failures: 0, rests: rests + 1, lastPage: page, untilMs: nowMs + restMs(rests) }
    : { failures: run, rests, lastPage: page, untilMs };
}

function isHostsFault({ failure, status = 0 }: Fetched & { ok: false }): boolean {
  return failure === "network" || failure === "limit" || status === 429 || status >= 500;
}

/** Between half and all of a doubling time, so that those who failed together do not come back together. */
function restMs(earlierRests: number): number {
  const fullMs = Math.min(FIRST_BACK_OFF_MS * 2 ** earlierRests, LONGEST_BACK_OFF_MS);
  return Math.round((fullMs * (1 + Math.random())) / 2);
}

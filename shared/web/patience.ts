import type { Fetched, HostState } from "../ports/fetcher.ts";
import type { Clock } from "../ports/storage.ts";

const LONGEST_WAIT_MS = 120_000;
const MAX_TRIES = 3;

/** For a command that has no later check to fall back on: sits out a short `Retry-After`, and asks again. */
export async function patiently(fetch: () => Promise<Fetched>, hostState: HostState, clock: Clock): Promise<Fetched> {
  for (let tries = 1; ; tries++) {
    const fetched = await fetch();
    const waitMs = (hostState.retryAfterMs ?? 0) - clock.nowMs();
    if (fetched.ok || tries === MAX_TRIES || waitMs <= 0 || waitMs > LONGEST_WAIT_MS) return fetched;
    await clock.sleep(waitMs);
  }
}

import type { HostState } from "../pipeline/fetch-ports.ts";
import { DAY_MS } from "../time.ts";

/** RFC 9309 2.4. */
const MAX_AGE_MS = DAY_MS;
/** The cache travels with the host's record, and redirects can bring in any number of origins. */
const MAX_ORIGINS = 8;
const MAX_TOTAL_LENGTH = 256 * 1024;

/** The rules of an origin, unless they are due to be read again. */
export function cachedRules(hostState: HostState, origin: string, nowMs: number): string | undefined {
  const entry = hostState.robots?.[origin];
  return entry && isFresh(entry.fetchedMs, nowMs) ? entry.text : undefined;
}

/** Always keeps the new rules, and of the others the latest that fit. */
export function cacheRules(hostState: HostState, origin: string, text: string, nowMs: number): void {
  const others = Object.entries(hostState.robots ?? {})
    .filter(([other, { fetchedMs }]) => other !== origin && isFresh(fetchedMs, nowMs))
    .sort(([, a], [, b]) => b.fetchedMs - a.fetchedMs)
    .slice(0, MAX_ORIGINS - 1);
  hostState.robots = { [origin]: { fetchedMs: nowMs, text } };
  let room = MAX_TOTAL_LENGTH - text.length;
  for (const [other, entry] of others) {
    if (entry.text.length > room) continue;
    room -= entry.text.length;
    hostState.robots[other] = entry;
  }
}

/** Another machine's clock may run a little ahead; one that was far ahead must not keep an entry for ever. */
function isFresh(fetchedMs: number, nowMs: number): boolean {
  return nowMs - fetchedMs < MAX_AGE_MS && fetchedMs - nowMs < 60_000;
}

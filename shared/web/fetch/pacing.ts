import { sha256 } from "../../hash.ts";
import { type HostState, isAskedToWait, LONGEST_BACK_OFF_MS, MAX_RETRY_AFTER_MS } from "../../model/host-state.ts";
import type { Fetched, FetchRequest } from "../../ports/fetcher.ts";
import { DAY_MS } from "../../time.ts";
import { crawlDelayMs } from "./robots-rules.ts";

/**
 * How long `fetchPage` would sleep if it were called at `nowMs`: the rest of the host's pause, and one more pause if
 * robots.txt has to be read first. Each redirect adds another. Zero under `Retry-After`, when it fails at once.
 */
export function minimumPauseMs(hostState: HostState, request: FetchRequest, nowMs: number): number {
  if (!URL.canParse(request.url) || isAskedToWait(hostState, nowMs)) return 0;
  const { origin } = new URL(request.url);
  const readsRobots = !request.ignoreRobots && cachedRules(hostState, origin, nowMs) === undefined;
  return pauseBeforeMs(origin, hostState, request, nowMs) + (readsRobots ? request.delayMs : 0);
}

/** What is left of the pause before the next request. Never more than one pause, whatever the clock did. */
export function pauseBeforeMs(origin: string, hostState: HostState, request: FetchRequest, nowMs: number): number {
  if (hostState.lastRequestEndMs === undefined) return 0;
  const rules = request.ignoreRobots ? "" : (hostState.robots?.[origin]?.text ?? "");
  const pauseMs = Math.max(request.delayMs, crawlDelayMs(rules));
  const elapsedMs = Math.max(0, nowMs - hostState.lastRequestEndMs);
  return Math.max(0, pauseMs - elapsedMs);
}

/** The time until which a `Retry-After` header asks us to stay away. RFC 9110 10.2.3: seconds, or a date. */
export function parseRetryAfter(header: string | undefined, nowMs: number): number | undefined {
  const text = header?.trim() ?? "";
  const untilMs = /^\d+(\.\d+)?$/.test(text) ? nowMs + Math.ceil(Number(text) * 1000) : parseHttpDate(text);
  return untilMs > nowMs ? Math.min(untilMs, nowMs + MAX_RETRY_AFTER_MS) : undefined;
}

/** `Date.parse` alone finds a date in almost anything, and reads one without a zone as local time. */
function parseHttpDate(text: string): number {
  if (!/\d\d:\d\d:\d\d/.test(text)) return Number.NaN;
  return Date.parse(/(GMT|UTC|Z|[+-]\d{4})$/.test(text) ? text : `${text} GMT`);
}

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

const FIRST_BACK_OFF_MS = 60_000;
/** Watches take turns, so a run of this many gives another watch the chance to show that the host is well. */
const FAILURES_PER_REST = 3;

/** Rests a host that said 429, or whose pages fail one after another. A single page has its own schedule of retries. */
export function noteOutcome(hostState: HostState, url: string, fetched: Fetched, nowMs: number): void {
  if (fetched.ok || !isHostsFault(fetched)) {
    if (fetched.ok || fetched.status !== undefined) delete hostState.backOff;
    return;
  }
  const page = sha256(url).slice(0, 16);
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

import type { FetchRequest, HostState } from "../../ports/fetcher.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import { crawlDelayMs } from "./robots-rules.ts";

const MAX_RETRY_AFTER_MS = 6 * HOUR_MS;
export const LONGEST_BACK_OFF_MS = 30 * 60 * 1000;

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

/** A time further off than we ever record comes from a clock that was wrong, and is passed over. */
export function isAskedToWait({ retryAfterMs = 0 }: HostState, nowMs: number): boolean {
  return retryAfterMs > nowMs && retryAfterMs - nowMs < 2 * MAX_RETRY_AFTER_MS;
}

/** Whether the scheduler should leave the host alone after its failures. A command goes ahead all the same. */
export function isBackingOff({ backOff }: HostState, nowMs: number): boolean {
  const leftMs = (backOff?.untilMs ?? 0) - nowMs;
  return leftMs > 0 && leftMs < 2 * LONGEST_BACK_OFF_MS;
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

/** The time until which the scheduler leaves a host alone, or 0. */
export function restEndMs(hostState: HostState, nowMs: number): number {
  const askedMs = isAskedToWait(hostState, nowMs) ? (hostState.retryAfterMs ?? 0) : 0;
  return Math.max(askedMs, isBackingOff(hostState, nowMs) ? (hostState.backOff?.untilMs ?? 0) : 0);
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

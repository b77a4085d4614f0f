import { HOUR_MS } from "../time.ts";

/** What is remembered of a host between requests. Plain JSON; it lives on the host's record. */
export interface HostState {
  lastRequestEndMs?: number;
  /** Set by a `Retry-After` header. */
  retryAfterMs?: number;
  /** Kept until the host next answers well: failures since its last rest, and the rests that it has had. */
  backOff?: { failures: number; rests: number; lastPage: string; untilMs: number };
  /** robots.txt by origin. Its text is cut down to the rules that concern us. */
  robots?: Record<string, { fetchedMs: number; text: string }>;
}

export const MAX_RETRY_AFTER_MS = 6 * HOUR_MS;

export const LONGEST_BACK_OFF_MS = 30 * 60 * 1000;

/** A time further off than we ever record comes from a clock that was wrong, and is passed over. */
export function isAskedToWait({ retryAfterMs = 0 }: HostState, nowMs: number): boolean {
  return retryAfterMs > nowMs && retryAfterMs - nowMs < 2 * MAX_RETRY_AFTER_MS;
}

/** Whether the scheduler should leave the host alone after its failures. A command goes ahead all the same. */
export function isBackingOff({ backOff }: HostState, nowMs: number): boolean {
  const leftMs = (backOff?.untilMs ?? 0) - nowMs;
  return leftMs > 0 && leftMs < 2 * LONGEST_BACK_OFF_MS;
}

/** The time until which the scheduler leaves a host alone, or 0. */
export function restEndMs(hostState: HostState, nowMs: number): number {
  const askedMs = isAskedToWait(hostState, nowMs) ? (hostState.retryAfterMs ?? 0) : 0;
  return Math.max(askedMs, isBackingOff(hostState, nowMs) ? (hostState.backOff?.untilMs ?? 0) : 0);
}

import { isSitemaps, type Target, type Watch } from "../model/records.ts";

/** Two fetches of a page at their time limit, and the work on them. */
const PAGE_RESERVE_MS = 75_000;
/** The same for a page that is rendered. */
const RENDER_RESERVE_MS = 155_000;
/** One sitemap at its time limit, and reading it. */
const SITEMAP_RESERVE_MS = 165_000;
/** One instalment of writes, the alert that may follow it, and giving the host back. */
export const WRITE_RESERVE_MS = 30_000;

/**
 * The time that a worker must have left to fetch a target's next page, after a pause of `pauseMs`. What would never
 * fit with every fetch at its limit is still tried at the start of a shift.
 */
export function reserveMs(watch: Watch, target: Target, pauseMs: number, shiftMs: number): number {
  const workMs = isSitemaps(watch, target) ? SITEMAP_RESERVE_MS : watch.render ? RENDER_RESERVE_MS : PAGE_RESERVE_MS;
  const secondPauseMs = Math.max(pauseMs, watch.delayMs);
  return Math.max(pauseMs + PAGE_RESERVE_MS, Math.min(pauseMs + secondPauseMs + workMs, 0.8 * shiftMs));
}

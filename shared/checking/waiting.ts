import { BELIEVED, type Check } from "../model/check.ts";
import type { Target } from "../model/job.ts";
import { NO_RESULTS } from "../model/reading.ts";
import { isMissing } from "../ports/fetcher.ts";
import { type Reason, reason } from "../reasons.ts";
import { DAY_MS } from "../time.ts";
import type { ListResult } from "./read/read-target.ts";

// Nothing waits for ever: what a page has kept showing for three days is believed.

const BELIEVED_AFTER_MS = 3 * DAY_MS;
const CHECKS_TO_BELIEVE = 3;

/** What a failed check may come to prove: that there are no rows, or that the list is as short as it looks. */
export type Lasting = "no-rows" | "short";

const BY_RULE: Record<string, Lasting> = {
  "list-missing": "no-rows",
  [NO_RESULTS]: "no-rows",
  "pages-lost": "short",
  "page-missing": "short",
  "text-missing": "short",
  "entries-failed": "short",
};

export function lastingOf({ finding, page, list }: ListResult & { end: "failed" }): Lasting | undefined {
  const isNotFound = page.fetched.ok ? page.reading.subject === "not-found" : isMissing(page.fetched);
  const shows = BY_RULE[finding.reason.rule] ?? (isNotFound ? "no-rows" : undefined);
  // What a later page lacks says nothing of the first.
  return shows === "no-rows" && list.parts.length ? undefined : shows;
}

/** Counts this check among those running that have shown the same. */
export function lastedBy({ last }: Target, shows: Lasting, nowMs: number): NonNullable<Check["lasting"]> {
  const earlier = last?.lasting?.shows === shows ? last.lasting : undefined;
  return { shows, sinceMs: earlier?.sinceMs ?? nowMs, checks: (earlier?.checks ?? 0) + 1 };
}

export const hasLasted = ({ sinceMs, checks }: NonNullable<Check["lasting"]>, nowMs: number): boolean =>
  nowMs - sinceMs >= BELIEVED_AFTER_MS && checks >= CHECKS_TO_BELIEVE;

export const believed = ({ evidence }: Reason): Reason =>
  reason(BELIEVED, `${evidence} That has lasted three days, and is believed.`);

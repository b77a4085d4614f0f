import { type Survey, surveyOf } from "../../../shared/checking/shop/survey.ts";
import { type Facts, factsOf, overviewOf } from "../../../shared/history/overview.ts";
import { idsWithin } from "../../../shared/history/period.ts";
import {
  type Check,
  checksOf,
  isHealthy,
  type Status,
  type Target,
  type Watch,
} from "../../../shared/model/records.ts";
import type { World } from "../../../shared/ports/world.ts";
import { each } from "../../../shared/store/table.ts";
import { DAY_MS } from "../../../shared/time.ts";

/** How a watch is doing. */
export interface WatchStatus extends Facts {
  kind: "rows" | "offers" | "shop";
  tags: string[];
  /** The first of the pages that have its status, if that is not healthy. */
  problem: { reason: string; url: string; pages: number } | null;
  /** The changes in each of the last spans of 24 hours, oldest first, and whether a check failed. */
  activity: { changes: number; hasFailed: boolean }[];
  /** How far a shop has been read. */
  survey: Survey | null;
}

const ACTIVITY_DAYS = 14;

export async function watchStatusOf(world: World, watch: Watch): Promise<WatchStatus> {
  const overview = await overviewOf(world, watch);
  const { targets, summary } = overview;
  return {
    ...factsOf(overview),
    kind: watch.shop ? "shop" : watch.readsOffers ? "offers" : "rows",
    tags: watch.tags ?? [],
    problem: problemOf(targets, summary.status),
    activity: await activityOf(world, watch),
    survey: watch.shop ? surveyOf(targets) : null,
  };
}

function problemOf(targets: Target[], status: Status | null): WatchStatus["problem"] {
  const failing = isHealthy(status) ? [] : targets.filter(({ last }) => last?.status === status);
  const check = failing[0]?.last;
  return check ? { reason: check.reason ?? "", url: check.url, pages: failing.length } : null;
}

async function activityOf({ table, clock }: World, watch: Watch): Promise<WatchStatus["activity"]> {
  const sinceMs = clock.nowMs() - ACTIVITY_DAYS * DAY_MS;
  const days = Array.from({ length: ACTIVITY_DAYS }, () => ({ changes: 0, hasFailed: false }));
  for await (const { data } of each<Check>(table, checksOf(watch.id), { between: idsWithin({ sinceMs }) })) {
    const day = days[Math.min(Math.floor((data.atMs - sinceMs) / DAY_MS), ACTIVITY_DAYS - 1)];
    if (!day) continue;
    day.changes += data.added + data.removed + data.changed;
    day.hasFailed ||= !isHealthy(data.status);
  }
  return days;
}

export const needsAttention = ({ problem, paused }: WatchStatus): boolean => !!problem && !paused;

/** Lowest for what most needs its owner. */
export const urgencyOf = ({ paused, status }: WatchStatus): number =>
  paused ? 3 : status === "broken" ? 0 : status === "unavailable" ? 1 : 2;

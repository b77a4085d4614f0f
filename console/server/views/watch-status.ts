import { z } from "zod";
import {
  DAY_MS,
  hasRows,
  isHealthy,
  type Job,
  type Status,
  sourceOf,
  type Watch,
  type World,
} from "../../../shared/app/basics.ts";
import { type Remedy, reasonText } from "../../../shared/app/errors.ts";
import {
  checksIn,
  factsOf,
  firstUnsure,
  isOfTerms,
  overviewOf,
  surveyOf,
  traitsOf,
} from "../../../shared/app/history.ts";
import { Count, Facts, ShopSource, Texts } from "../../../shared/app/use-cases/shapes.ts";
import { CONSOLE } from "../http/wording.ts";

const ACTIVITY_DAYS = 14;

const Problem = z.object({
  ...{ reason: z.string(), url: z.string(), pages: Count },
  remedy: (z.string() as z.ZodType<Remedy["do"]>).optional(),
  unsure: z
    .object({ ref: z.string(), field: z.string(), isOfTerms: z.boolean() })
    .optional()
    .describe("A value to settle."),
});

/** How a watch is doing. */
export const WatchStatus = Facts.extend({
  kind: z.enum(["rows", "offers", "shop"]),
  tags: Texts,
  problem: Problem.nullable().describe("The first of the pages that have its status, if that is not healthy."),
  shortfall: z
    .object({ reason: z.string(), firstPage: z.string().optional().describe("Where its list begins.") })
    .nullable()
    .describe("Why it has fewer rows than its site, though its checks pass."),
  activity: z
    .array(z.object({ changes: Count, hasFailed: z.boolean() }))
    .describe(`Each of the last ${ACTIVITY_DAYS} spans of 24 hours, oldest first.`),
  survey: z
    .object({ pages: Count, read: Count, withOffers: Count, failing: Count })
    .nullable()
    .describe("How far a shop has been read."),
  source: ShopSource,
});

export type WatchStatus = z.output<typeof WatchStatus>;

export async function watchStatusOf(world: World, watch: Watch): Promise<WatchStatus> {
  const overview = await overviewOf(world, watch);
  const { targets, jobs, summary } = overview;
  return {
    ...factsOf(overview),
    kind: watch.site ? "shop" : `${traitsOf(watch).noun}s`,
    tags: watch.settings.tags,
    problem: await problemOf(world, watch, jobs, summary.status),
    shortfall: shortfallOf(jobs),
    activity: await activityOf(world, watch),
    survey: watch.site ? surveyOf(targets) : null,
    source: sourceOf(watch),
  };
}

async function problemOf(
  world: World,
  watch: Watch,
  jobs: Job[],
  status: Status | null,
): Promise<WatchStatus["problem"]> {
  const failing = isHealthy(status) ? [] : jobs.filter(({ last }) => last?.status === status);
  const check = failing[0]?.last;
  if (!check) return null;
  const { reasons, url } = check;
  const unsure = status === "partial" ? await firstUnsure(world, watch, check) : undefined;
  return {
    ...{ reason: reasonText(CONSOLE, ...reasons), url, pages: failing.length },
    remedy: reasons.find(({ remedy }) => remedy)?.remedy?.do,
    unsure: unsure && { ...unsure, isOfTerms: reasons.some(({ rule }) => isOfTerms(rule)) },
  };
}

/** The rules that remark on rows which a healthy check did not reach. */
const SHORT_RULES = ["late-start", "most-pages", "most-loads", "script-pager", "pager-lost", "open-end"];

function shortfallOf(jobs: Job[]): WatchStatus["shortfall"] {
  const reasons = jobs
    .map(({ last }) =>
      last && hasRows(last.status) ? last.reasons.filter(({ rule }) => SHORT_RULES.includes(rule)) : [],
    )
    .find(({ length }) => length);
  if (!reasons) return null;
  const [firstPage] = reasons.flatMap(({ remedy }) => (remedy?.do === "start-at" ? remedy.url : []));
  return { reason: reasonText(CONSOLE, ...reasons), firstPage };
}

async function activityOf(world: World, watch: Watch): Promise<WatchStatus["activity"]> {
  const sinceMs = world.clock.nowMs() - ACTIVITY_DAYS * DAY_MS;
  const days = Array.from({ length: ACTIVITY_DAYS }, () => ({ changes: 0, hasFailed: false }));
  for await (const data of checksIn(world, watch, { sinceMs })) {
    const day = days[Math.min(Math.floor((data.atMs - sinceMs) / DAY_MS), ACTIVITY_DAYS - 1)];
    if (!day) continue;
    day.changes += data.added + data.removed + data.changed;
    day.hasFailed ||= !hasRows(data.status);
  }
  return days;
}

export const needsAttention = ({ problem, paused }: WatchStatus): boolean => !!problem && !paused;

/** Lowest for what most needs its owner. */
export const urgencyOf = ({ paused, status }: WatchStatus): number =>
  paused ? 3 : status === "broken" ? 0 : status === "unavailable" || status === "partial" ? 1 : 2;

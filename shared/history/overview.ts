import { type Summary, summarise } from "../alerts/summary.ts";
import type { Status } from "../model/check.ts";
import { isTarget, type Job, type Target } from "../model/job.ts";
import { describeSchedule } from "../model/schedule.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { eachJob } from "../store/jobs.ts";
import { eachWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { isoOf } from "../time.ts";

export interface Overview {
  watch: Watch;
  targets: Target[];
  /** The targets, after the finder's job if there is one. */
  jobs: Job[];
  summary: Summary;
  lastCheckMs: number | null;
  nextCheckMs: number | null;
}

export async function overviewOf({ table }: World, watch: Watch): Promise<Overview> {
  const jobs = (await collect(eachJob(table, watch))).map(({ data }) => data);
  const checks = jobs.flatMap(({ last }) => last ?? []);
  const nextCheckMs = jobs.reduce((soonest, job) => Math.min(soonest, job.nextCheckMs ?? Infinity), Infinity);
  return {
    watch,
    targets: jobs.filter(isTarget),
    jobs,
    summary: summarise(watch, checks),
    lastCheckMs: checks.reduce((latest, { atMs }) => Math.max(latest, atMs), 0) || null,
    nextCheckMs: nextCheckMs === Infinity ? null : nextCheckMs,
  };
}

export async function* listWatches(world: World): AsyncIterable<Overview> {
  for await (const watch of eachWatch(world)) yield await overviewOf(world, watch);
}

/** What both the command line and the console tell of every watch. */
export interface Facts {
  name: string;
  status: Status | null;
  paused: boolean;
  rows: number;
  /** The first of its addresses. */
  url: string;
  pages: number;
  schedule: string;
  lastCheck: string | null;
  nextCheck: string | null;
}

export function factsOf({ watch, targets, summary, lastCheckMs, nextCheckMs }: Overview): Facts {
  return {
    name: watch.name,
    status: summary.status,
    paused: watch.paused,
    rows: summary.rows,
    url: watch.site?.url ?? targets[0]?.url ?? "",
    pages: watch.targetCount,
    schedule: describeSchedule(watch.settings),
    lastCheck: lastCheckMs === null ? null : isoOf(lastCheckMs),
    nextCheck: nextCheckMs === null ? null : isoOf(nextCheckMs),
  };
}

/** How far a shop has been read. */
export interface Survey {
  pages: number;
  read: number;
  withOffers: number;
  failing: number;
}

export const surveyOf = (targets: Target[]): Survey => ({
  pages: targets.length,
  read: targets.filter(({ last }) => last).length,
  withOffers: targets.filter(({ last }) => last?.rows).length,
  failing: targets.filter(({ failures }) => failures).length,
});

import { pageCountOf, type Status, type Target, type Watch } from "../model/records.ts";
import { describeSchedule } from "../model/schedule.ts";
import { type Summary, summarise } from "../model/summary.ts";
import type { World } from "../ports/world.ts";
import { targetRecordsOf } from "../store/table.ts";
import { isoOf } from "../time.ts";
import { eachWatch } from "./select.ts";

export interface Overview {
  watch: Watch;
  targets: Target[];
  summary: Summary;
  lastCheckMs: number | null;
  nextCheckMs: number | null;
}

export async function overviewOf({ table }: World, watch: Watch): Promise<Overview> {
  const targets = (await targetRecordsOf(table, watch.id)).map(({ data }) => data);
  const checks = targets.flatMap(({ last }) => last ?? []);
  const nextCheckMs = targets.reduce((soonest, target) => Math.min(soonest, target.nextCheckMs ?? Infinity), Infinity);
  return {
    watch,
    targets,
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
    url: watch.shop?.url ?? targets[0]?.url ?? "",
    pages: pageCountOf(watch),
    schedule: describeSchedule(watch.schedule),
    lastCheck: lastCheckMs === null ? null : isoOf(lastCheckMs),
    nextCheck: nextCheckMs === null ? null : isoOf(nextCheckMs),
  };
}

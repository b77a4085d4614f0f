// What is stored, as the records that the command line prints for programs, and that the API and the library give.

import type { FailedDelivery } from "../alerts/outbox/failures.ts";
import { type Worded, worded } from "../alerts/summary.ts";
import { type ChangeFilter, changesAcross, recentChecks } from "../history/changes.ts";
import { eventOf, type Observation, type RowHistory } from "../history/history.ts";
import { type Facts, factsOf, listWatches, type Overview } from "../history/overview.ts";
import { matchingRows, noSuchRow } from "../history/pick.ts";
import { isStale, listedRows } from "../history/rows.ts";
import type { Change, Check } from "../model/check.ts";
import type { StoredWrapper } from "../model/reader.ts";
import type { ShownSettings } from "../model/settings.ts";
import { sourceOf } from "../model/source.ts";
import { typedOf } from "../model/typed-settings.ts";
import { hasManyTargets, type Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { reasonText, type Wording } from "../reasons.ts";
import { wrapperOf } from "../store/archive.ts";
import { mapped } from "../streams.ts";
import { isoOf } from "../time.ts";
import type { Row, Value } from "../values/value.ts";

export type ListedWatch = Facts & { reason: string | null };

export const listed = (wording: Wording, overview: Overview): ListedWatch => ({
  ...factsOf(overview),
  reason: reasonText(wording, ...overview.summary.reasons) || null,
});

/** `failedAlerts` counts its messages that were given up. */
export type WatchRecord = ListedWatch & { failedAlerts: number };

export const watchRecords = (world: World, wording: Wording, failed: FailedDelivery[]): AsyncIterable<WatchRecord> =>
  mapped(listWatches(world), (overview) => ({
    ...listed(wording, overview),
    failedAlerts: failed.filter(({ watches }) => watches.includes(overview.watch.name)).length,
  }));

export interface WatchDetails extends ListedWatch, Pick<Watch, "key" | "wrapperVersion" | "pinned" | "versions"> {
  urls: string[];
  source: ReturnType<typeof sourceOf>;
  settings: ShownSettings;
  wrapper: StoredWrapper;
  /** The last that found something. */
  checks: (Check & Worded<Check>)[];
}

const RECENT_CHECKS = 10;

export async function detailsOf(world: World, wording: Wording, overview: Overview): Promise<WatchDetails> {
  const { watch, jobs } = overview;
  const { key, wrapperVersion, pinned, versions } = watch;
  const [wrapper, checks] = await Promise.all([wrapperOf(world, watch), recentChecks(world, watch, RECENT_CHECKS)]);
  return {
    ...listed(wording, overview),
    ...{ urls: jobs.map(({ url }) => url), key, source: sourceOf(watch), settings: typedOf(watch.settings) },
    ...{ wrapperVersion, pinned, versions, wrapper },
    checks: checks.map((check) => ({ ...check, ...worded(wording, check) })),
  };
}

/** A row's values, beside members whose names no field can have. */
export type RowRecord = Record<string, Value | string[] | true>;

export interface RowMarks {
  /** Each row has its `_watch`. */
  namesWatch: boolean;
  /** A row has `_stale` if its page's last check failed. That is for a caller who is not told in another way. */
  marksStale?: boolean;
}

export async function* rowRecords(world: World, watches: Watch[], marks: RowMarks): AsyncIterable<RowRecord> {
  const hasPages = watches.some(hasManyTargets);
  for (const watch of watches)
    for await (const { target, row, unsure } of listedRows(world, watch))
      yield {
        ...(marks.namesWatch && { _watch: watch.name }),
        ...row,
        ...(hasPages && { _page: target.url }),
        ...(unsure && { _unsure: unsure }),
        ...(marks.marksStale && isStale(target) && { _stale: true as const }),
      };
}

export type ChangeRecord = Omit<Change, "order"> & { watch?: string | undefined };

/** A mistyped row must not pass for one that never changed. */
export async function checkRow(world: World, watches: Watch[], row: string | undefined): Promise<void> {
  if (row === undefined) return;
  for (const watch of watches) if ((await matchingRows(world, watch, row)).length) return;
  throw noSuchRow(watches, row);
}

/** Oldest first. */
export const changeRecords = (
  world: World,
  watches: Watch[],
  filter: ChangeFilter,
  namesWatch: boolean,
): AsyncIterable<ChangeRecord> =>
  mapped(changesAcross(world, watches, filter), ({ watch, change }) => {
    const { id, at, kind, key, before, after, rowId, url } = change;
    return { ...(namesWatch && { watch: watch.name }), id, at, kind, key, before, after, rowId, url };
  });

/** One line of a row's history. */
export interface Entry {
  at: string;
  kind: ReturnType<typeof eventOf> | "gap" | "withdrawn";
  /** The fields that stand as they were last known. */
  unsure?: string[] | undefined;
  row: Row | null;
  changeId: string | null;
  gap?: { until: string | null; status: string; reason: string | null; checks: number };
}

export function entriesOf(wording: Wording, { observations, gaps }: RowHistory, withdrawn: Observation[]): Entry[] {
  const entries: Entry[] = [
    ...withdrawn.map(({ at, row }) => ({ at, kind: "withdrawn" as const, row, changeId: null })),
    ...gaps.map(({ fromMs, toMs, status, reasons, checks }) => ({
      at: isoOf(fromMs),
      kind: "gap" as const,
      row: null,
      changeId: null,
      gap: {
        until: toMs === null ? null : isoOf(toMs),
        status: reasons[0]?.rule === "misread" ? "misread" : status,
        reason: reasonText(wording, ...reasons) || null,
        checks,
      },
    })),
    ...observations.map((one) => ({
      at: one.at,
      kind: eventOf(one),
      row: one.row,
      unsure: one.unsure,
      changeId: one.changeId,
    })),
  ];
  return entries.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

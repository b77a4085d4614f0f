import pMap from "p-map";
import type { Status } from "../model/check.ts";
import { inColumns } from "../model/columns.ts";
import type { Watch } from "../model/watch.ts";
import type { Item, Range } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { type Reason, reason } from "../reasons.ts";
import { historyOf } from "../store/addresses.ts";
import {
  checkOfTurn,
  OBSERVATION,
  partsOfObservation,
  rowIdOf,
  type StoredObservation,
  type StoredTurn,
  TURN,
  targetIdOf,
  timeOfCheck,
  WITHDRAWN,
  type WithdrawnObservation,
} from "../store/history-records.ts";
import { all, each } from "../store/table.ts";
import { isoOf } from "../time.ts";
import { failedRunsIn } from "./failed-runs.ts";
import { idsWithin, isWithin, type Period } from "./period.ts";
import { finishAll, finishedTarget } from "./rows.ts";

/** A row's values from this time until its next observation. */
export interface Observation extends StoredObservation {
  atMs: number;
  at: string;
  /** The row's identity in its watch. Rows of two targets may share a `rowId`. */
  ref: string;
  rowId: string;
  changeId: string | null;
}

/** A time in which a row's page could not be read, so that its values are not known. */
export interface Gap {
  fromMs: number;
  /** Null while it lasts. */
  toMs: number | null;
  /** Of the first check that failed. */
  status: Status;
  reasons: Reason[];
  checks: number;
}

export interface RowHistory {
  ref: string;
  /** Oldest first. The first may be from before the period: it gives the values that stood when that began. */
  observations: Observation[];
  gaps: Gap[];
  /** The part of the period from the row's first observation to its page's last check. */
  fromMs: number;
  toMs: number;
}

const MISREAD = reason(
  "misread",
  "A version that has been withdrawn made these checks, and their pages were not kept.",
);
const [MOST_RECENT, ROWS_AT_ONCE] = [200, 10];

/** What a person would call it: a change, or else what else there is to know. */
export const eventOf = ({ kind, unsure, isNewTerms }: Observation): Observation["kind"] | "unsure" | "new-terms" =>
  isNewTerms ? "new-terms" : unsure && kind === "seen" ? "unsure" : kind;

export function observationOf(watch: Watch, { id, data }: Item<StoredObservation>): Observation {
  const { ref, checkId } = partsOfObservation(id);
  const [atMs, rowId] = [timeOfCheck(checkId), rowIdOf(ref)];
  const changeId = data.kind === "seen" || data.kind === "unseen" ? null : `${watch.id}-${checkId}-${rowId}`;
  return { atMs, at: isoOf(atMs), ref, rowId, changeId, ...inColumns(watch, data) };
}

/** Every row's observations, baseline included: row after row, and each row's oldest first. */
export async function* valuesOverTime(world: World, watch: Watch, period: Period = {}): AsyncIterable<Observation> {
  await finishAll(world, watch);
  for await (const item of each<StoredObservation>(world.table, historyOf(watch.id), { prefix: OBSERVATION })) {
    const observation = observationOf(watch, item);
    if (isWithin(observation.atMs, period)) yield observation;
  }
}

/** It reads that row's records and no others. With `limit`, only so many of the newest observations. */
export async function rowHistory(
  world: World,
  watch: Watch,
  ref: string,
  period: Period = {},
  limit?: number,
): Promise<RowHistory> {
  const target = await finishedTarget(world, watch, targetIdOf(ref));
  const items = await reaching<StoredObservation>(world, watch, `${OBSERVATION}${ref}-`, period, limit);
  const stored = items.map((item) => observationOf(watch, item));
  const observations = stored.filter(({ isGap }, at) => !isGap || !at);
  const lastMs = Math.max(target?.last?.atMs ?? 0, observations.at(-1)?.atMs ?? 0);
  const toMs = Math.min(period.untilMs ?? Infinity, lastMs);
  const fromMs = Math.min(Math.max(period.sinceMs ?? 0, observations[0]?.atMs ?? toMs), toMs);
  const gaps = observations.length ? await gapsOf(world, watch, targetIdOf(ref), { ...period, sinceMs: fromMs }) : [];
  const unread = stored.flatMap(({ isGap, atMs }, at): Gap[] =>
    isGap
      ? [{ fromMs: atMs, toMs: stored[at + 1]?.atMs ?? null, status: "broken", reasons: [MISREAD], checks: 1 }]
      : [],
  );
  return { ref, observations, gaps: [...gaps, ...unread].sort((a, b) => a.fromMs - b.fromMs), fromMs, toMs };
}

/** What mistaken versions wrote of a row, oldest first. */
export async function withdrawnOf(
  { table }: World,
  watch: Watch,
  ref: string,
  period: Period = {},
): Promise<Observation[]> {
  const items = await all<WithdrawnObservation>(table, historyOf(watch.id), { prefix: `${WITHDRAWN}${ref}-` });
  return items
    .filter(({ data }) => data.isWrong)
    .map((item) => ({ ...observationOf(watch, item), changeId: null }))
    .filter(({ atMs }) => isWithin(atMs, period));
}

/** For a page of rows, each one's newest observations. */
export const recentHistories = (
  world: World,
  watch: Watch,
  refs: string[],
  period: Period = {},
): Promise<RowHistory[]> =>
  pMap(refs, (ref) => rowHistory(world, watch, ref, period, MOST_RECENT), { concurrency: ROWS_AT_ONCE });

/** The records of a period, oldest first, with the last one before it. */
async function reaching<Data>(
  { table }: World,
  watch: Watch,
  prefix: string,
  period: Period,
  limit = Infinity,
): Promise<Item<Data>[]> {
  const between = idsWithin(period, prefix);
  const newest = (range: Range): Promise<Item<Data>[]> =>
    all<Data>(table, historyOf(watch.id), { descending: true, ...range });
  const within = await newest({ between, limit });
  const standing =
    period.sinceMs !== undefined && within.length < limit ? await newest({ prefix, after: between[0], limit: 1 }) : [];
  return [...within, ...standing].reverse();
}

async function gapsOf(world: World, watch: Watch, targetId: string, period: Period): Promise<Gap[]> {
  const turns = await reaching<StoredTurn>(world, watch, `${TURN}${targetId}-`, period);
  const runs = await failedRunsIn(turns.map(({ id, data }) => ({ ...data, atMs: timeOfCheck(checkOfTurn(id)) })));
  const gaps = runs.map(({ failed, closing }): Gap => {
    const [{ atMs, status, reasons }] = failed;
    return { fromMs: atMs, toMs: closing?.atMs ?? null, status, reasons, checks: failed.length };
  });
  return gaps.filter(({ toMs }) => (toMs ?? Infinity) > (period.sinceMs ?? 0));
}

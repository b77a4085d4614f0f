// Why one value of one row is what it is: its archived page, read again as it was then.

import { readerOfVersion } from "../checking/corrections/version-reader.ts";
import { followerOf } from "../checking/follow/read.ts";
import { type CheckContext, readContextOf } from "../checking/read/context.ts";
import { finishedTarget } from "../history/rows.ts";
import { checkBehind, provenanceOfRow } from "../history/source.ts";
import { type Capture, type Check, capturesOf, hasRows, isOfTerms } from "../model/check.ts";
import { newJob, newTarget } from "../model/job.ts";
import type { RawPage } from "../model/reader.ts";
import type { Explanation } from "../model/reading.ts";
import type { Listed, Snapshot } from "../model/snapshot.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import { pairByOf } from "../readers/traits.ts";
import type { Reason } from "../reasons.ts";
import { layoutOf } from "../rows/key.ts";
import { pairRows } from "../rows/pair.ts";
import { archiveOf, ifSwept } from "../store/archive.ts";
import { rowIdOf, targetIdOf } from "../store/history-records.ts";
import { magnitudeOf, type Row, textOf, type Value } from "../values/value.ts";

export interface ExplainedValue {
  /** As the history has it. While it is unsure, that is the last known. */
  value: Value;
  row: Row;
  /** The row still stands so. */
  isLatest: boolean;
  /** The target's address. */
  url: string;
  capture: Capture | undefined;
  /** Absent once a sweep has taken it. */
  page?: RawPage | undefined;
  /** What that page gives for the value. Absent if it does not give the row. */
  read?: Value | undefined;
  explanation?: Explanation | undefined;
  /** It comes from the page that its row links to. */
  isFollowed: boolean;
  /** Why it is unsure. `isOpen` while it still is, and `others` counts the page's other unsure rows. */
  doubt?: { reason: Reason | undefined; isOpen: boolean; others: number } | undefined;
}

/** A way in which the value may have been read. */
interface Attempt {
  context: CheckContext;
  capture: Capture;
  /** The page's place in its list. */
  index: number;
}

type Reread = Pick<ExplainedValue, "capture" | "page" | "read" | "explanation"> & { unsure?: Reason | undefined };

export const isSameValue = (a: Value | undefined, b: Value | undefined): boolean =>
  (magnitudeOf(a) ?? textOf(a)) === (magnitudeOf(b) ?? textOf(b));

/** At a time, or now. Undefined if the row was not listed then. */
export async function explainValue(
  world: World,
  watch: Watch,
  { ref, field, atMs }: { ref: string; field: string; atMs?: number | undefined },
): Promise<ExplainedValue | undefined> {
  const { observation, before } = (await provenanceOfRow(world, watch, ref, atMs)) ?? {};
  const row = observation?.row;
  if (!observation || !row) return undefined;
  const target = await finishedTarget(world, watch, targetIdOf(ref));
  const isLatest = !!target && (await provenanceOfRow(world, watch, ref))?.observation.atMs === observation.atMs;
  const isUnsure = !!observation.unsure?.includes(field);
  // A doubt is settled on the page as it last was, not as it was when the doubt arose.
  const last = isLatest && isUnsure && hasRows(target?.last?.status) ? target?.last : undefined;
  const check = last ?? (await checkBehind(world, watch, observation));
  const snapshots = [await snapshotOf(world, watch, before && (await checkBehind(world, watch, before)))];
  snapshots.push(await snapshotOf(world, watch, check));
  const listed = snapshots[1]?.rows.find(({ id }) => id === rowIdOf(ref));
  const isFollowed = !!watch.follow?.fields.some(({ name }) => name === field);
  const own = capturesOf(check ?? { capture: null });
  const capture =
    (last ? own[listed?.page ?? 0] : own.find(({ hash }) => hash === observation.capture?.hash)) ?? observation.capture;
  const base = { watch, target: target ?? newTarget(newJob(watch.id, observation.url, null), "") };
  const attempts = isFollowed
    ? await attemptsOnOwnPage(world, base, listed)
    : await attemptsOn(world, base, { capture, index: listed?.page ?? 0 }, check?.wrapperVersion, snapshots);
  const { unsure, ...reread } = await likeliest(world, attempts, row, field, { isUnsure, isFollowed });
  const reason = (isFollowed ? listed?.own?.trouble?.reason : unsure) ?? reasonOf(check);
  const doubt = { reason, isOpen: isLatest, others: Math.max(0, (check?.unsure ?? 1) - 1) };
  return {
    value: row[field] ?? null,
    row,
    isLatest,
    url: observation.url,
    isFollowed,
    ...reread,
    doubt: isUnsure ? doubt : undefined,
  };
}

/** For a doubt that no reader raised. */
const reasonOf = (check: Check | undefined): Reason | undefined =>
  check?.reasons.find(({ rule }) => isOfTerms(rule)) ?? check?.reasons[0];

const snapshotOf = (world: World, watch: Watch, check: Check | undefined): Promise<Snapshot | undefined> =>
  archiveOf(world, watch).snapshot(check?.snapshot).catch(ifSwept);

type Base = Pick<CheckContext, "watch" | "target">;

/** A correction or a replay has read some pages with a later version than their check's. */
async function attemptsOn(
  world: World,
  { watch, target }: Base,
  { capture, index }: { capture: Capture | null | undefined; index: number },
  version: number | undefined,
  snapshots: (Snapshot | undefined)[],
): Promise<Attempt[]> {
  if (!capture) return [];
  const versions = [...new Set([version ?? watch.wrapperVersion, watch.wrapperVersion])];
  const readers = await Promise.all(versions.map((one) => readerOfVersion(world, watch, one)));
  return readers.flatMap((reader) =>
    snapshots.map((snapshot) => ({ context: { ...reader, target, snapshot }, capture, index })),
  );
}

async function attemptsOnOwnPage(
  world: World,
  { watch, target }: Base,
  listed: Listed | undefined,
): Promise<Attempt[]> {
  const read = listed?.own?.read;
  if (!read || !watch.follow) return [];
  const follower = followerOf(watch, watch.follow);
  const snapshot = await archiveOf(world, follower).snapshot(read.snapshot).catch(ifSwept);
  return attemptsOn(world, { watch: follower, target }, { ...read, index: 0 }, snapshot?.wrapperVersion, [snapshot]);
}

/** The first reading that gives the value which was stored, or else the first. */
async function likeliest(
  world: World,
  attempts: Attempt[],
  row: Row,
  field: string,
  { isUnsure, isFollowed }: { isUnsure: boolean; isFollowed: boolean },
): Promise<Reread> {
  const { capture, context } = attempts[0] ?? {};
  const page = capture && context && (await archiveOf(world, context.watch).page(capture).catch(ifSwept));
  let first: Reread | undefined;
  for (const attempt of page ? attempts : []) {
    const reread = readAgain(page as RawPage, attempt, row, field, isFollowed);
    if (isUnsure || isSameValue(reread.read, row[field])) return reread;
    first ??= reread;
  }
  return first ?? { capture };
}

/** The rows of a followed page have no key in common with the list's, so one is found by its value. */
function readAgain(
  page: RawPage,
  { context, capture, index }: Attempt,
  row: Row,
  field: string,
  isFollowed: boolean,
): Reread {
  const { watch, wrapper } = context;
  const [reader, told] = [readerOf(watch), readContextOf(context, index)];
  const { rows } = reader.read(page, told);
  const at = isFollowed
    ? Math.max(
        0,
        rows.findIndex((one) => isSameValue(one[field], row[field])),
      )
    : pairRows([row], rows, layoutOf(wrapper.fields, watch.key), pairByOf(watch, wrapper), false).indexOf(0);
  if (!rows[at]) return { capture, page };
  const reading = reader.read(page, { ...told, explains: true, explainsRow: at });
  const unsure = "notes" in reading ? reading.notes?.[at]?.unsure?.[field] : undefined;
  return { capture, page, read: rows[at][field] ?? null, explanation: reading.explanation, unsure };
}

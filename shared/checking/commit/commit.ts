import { awaitedAfter } from "../../alerts/awaited.ts";
import { type Checked, decideAlert, hasSettled, type JudgedSnapshot } from "../../alerts/decide.ts";
import { FAILURES_TO_ANNOUNCE } from "../../alerts/incidents.ts";
import { sha256 } from "../../hash.ts";
import { type Capture, type Check, capturesOf, hasRows, isHealthy } from "../../model/check.ts";
import { isHarmless } from "../../model/follow.ts";
import {
  awaitsRepair,
  isTarget,
  type Job,
  type JobState,
  SCHEDULED,
  type Shortcut,
  type Waiting,
} from "../../model/job.ts";
import { nextRunMs, retryMs } from "../../model/schedule.ts";
import type { NextSnapshot } from "../../model/snapshot.ts";
import type { Watch } from "../../model/watch.ts";
import type { HasTime, World } from "../../ports/world.ts";
import type { Difference } from "../../rows/diff.ts";
import { archiveOf } from "../../store/archive.ts";
import { type JobRecord, moveJob } from "../../store/jobs.ts";
import { discardIfRemoved } from "../../store/watches.ts";
import { MINUTE_MS } from "../../time.ts";
import type { PageSource } from "../read/pages.ts";
import { finish } from "./finish.ts";
import { asBaseline, placeAfter } from "./place.ts";

/** How a check ended. Only a healthy one has rows. */
export interface Outcome
  extends Pick<
    Check,
    | "status"
    | "reasons"
    | "tried"
    | "capture"
    | "pages"
    | "failedPage"
    | "recall"
    | "gone"
    | "lasting"
    | "withdraws"
    | "isOnNewLayout"
  > {
  result?: NextSnapshot | undefined;
  /** Holds its pages, if they are not archived yet. */
  source?: Pick<PageSource, "archive">;
  /** What the job waits for afterwards, if not its schedule. */
  waiting?: Waiting;
  /** The next check is not due before then. */
  restsUntilMs?: number;
  /** From `Taught.empty`. */
  empty?: unknown;
  /** Its pages were not read, since they would give what the last check's did. */
  isAsBefore?: boolean;
  isRegional?: boolean;
  shortcut?: Shortcut | undefined;
}

/** How soon a list is checked again while an alert waits for a row's own page. */
const WHILE_AWAITED_MS = 10 * MINUTE_MS;

/** Commits a check and writes its differences. Undefined if the job was checked, edited or removed meanwhile. */
export async function commit<Own extends Job>(
  world: World,
  watch: Watch,
  record: JobRecord<Own>,
  given: Outcome,
  hasTime?: HasTime,
): Promise<JobRecord<Own> | undefined> {
  const job = record.data;
  const outcome = asBaseline(world, job, given);
  const nowMs = world.clock.nowMs();
  const check = await checkOf(world, watch, record, outcome);
  const healthy = hasRows(check.status);
  // A repair's verdict on a page that was already counted is no second failure.
  const failures = healthy ? 0 : job.failures + (outcome.tried && awaitsRepair(job) ? 0 : 1);
  const plannedMs = healthy ? nextRunMs(watch.settings, nowMs) : retryMs(watch.settings, failures, nowMs);
  const { place, isDue } = healthy ? await placeAfter(world, job, check, outcome) : { place: job.place, isDue: false };
  const dueMs = isDue ? nowMs : check.awaits ? Math.min(plannedMs, nowMs + WHILE_AWAITED_MS) : plannedMs;
  const state = stateAfterCheck(job.last, check, outcome.waiting ?? SCHEDULED);
  const next = {
    ...job,
    ...(isTarget(job) && {
      healthy: (isHealthy(check.status) && check.rows > 0 && check.capture) || job.healthy,
      empty: outcome.empty ?? job.empty,
      shortcut: check.status === "ok" && check.snapshot === job.last?.snapshot ? outcome.shortcut : undefined,
      withdrawing: check.withdraws ? check.id : job.withdrawing,
    }),
    last: check,
    place,
    failures,
    nextCheckMs: job.nextCheckMs === null ? null : Math.max(dueMs, outcome.restsUntilMs ?? 0),
    state,
  };
  // A check that found nothing is only made again.
  const moved = await moveJob(world.table, record, next, { mayBeLost: healthy && state.is === "scheduled" });
  if (moved) return (await finish(world, watch, moved, hasTime)) ?? moved;
  await discardIfRemoved(world, watch.id);
  return undefined;
}

/** A check that awaits a repair is not recorded: the repair's verdict on it is. */
function stateAfterCheck(last: Check | null, check: Check, waiting: Waiting): JobState {
  // A doubt that lasts is recorded until it is announced.
  const isLasting = (check.partials ?? 0) > FAILURES_TO_ANNOUNCE;
  const isTurn = !isLasting && (!isHealthy(check.status) || (!!last && !isHealthy(last.status)));
  const hasWork = (isTurn || check.snapshot !== last?.snapshot) && waiting.is !== "awaiting-repair";
  return hasWork ? { is: "writing", before: last?.snapshot ?? null, isTurn, written: "", waiting } : waiting;
}

async function checkOf(world: World, watch: Watch, record: JobRecord, outcome: Outcome): Promise<Check> {
  const { status, reasons, tried, capture, failedPage, gone, result } = outcome;
  const { url, last } = record.data;
  const atMs = Math.max(Math.min(capture?.atMs ?? Infinity, world.clock.nowMs()), last?.atMs ?? 0);
  const isNew = result && (!isSame(result) || !hasRows(last?.status) || hasSettled(result, atMs));
  const isInDoubt = status === "partial" && !(result?.doubts.length && result.doubts.every(isHarmless));
  const count = (kind: Difference["kind"]): number =>
    result?.differences.filter((one) => one.kind === kind).length ?? 0;
  return {
    id: `${String(atMs).padStart(14, "0")}-${record.id}-${String(record.version + 1).padStart(8, "0")}`,
    targetId: isTarget(record.data) ? record.id : null,
    url,
    atMs,
    status,
    reasons,
    tried,
    ...(await pagesToKeep(outcome, (result ?? outcome.isAsBefore) && !isNew && status !== "partial" ? last : null)),
    failedPage,
    recall: result ? recallAcross(result) : tried ? last?.recall : outcome.recall,
    gone,
    lasting: outcome.lasting,
    withdraws: outcome.withdraws,
    isOnNewLayout: outcome.isOnNewLayout,
    wrapperVersion: watch.wrapperVersion,
    snapshot: isNew
      ? await putSnapshot(world, watch, result, { targetId: record.id, url, atMs })
      : (last?.snapshot ?? null),
    rows: result?.snapshot.rows.length ?? last?.rows ?? 0,
    unsure: (result ? result.snapshot.rows.filter(({ unsure }) => unsure).length : last?.unsure) || undefined,
    partials: isInDoubt ? (last?.partials ?? 0) + 1 : result ? undefined : last?.partials,
    awaits: (result && Object.keys(awaitedAfter(result, atMs)).length > 0) || undefined,
    added: count("added"),
    removed: count("removed"),
    changed: count("changed"),
  };
}

const isSame = ({ snapshot, before }: NextSnapshot): boolean =>
  snapshot.wrapperVersion === before?.wrapperVersion &&
  snapshot.method === before.method &&
  snapshot.rules === before.rules &&
  snapshot.switchedAtMs === before.switchedAtMs &&
  snapshot.overruns === before.overruns &&
  snapshot.cutAfter === before.cutAfter &&
  snapshot.pages?.length === before.pages?.length &&
  JSON.stringify(snapshot.rows) === JSON.stringify(before.rows);

/** Most pages differ at each fetch, if only by a token. With the rows of the check `alike`, they are not stored again. */
async function pagesToKeep({ capture, pages, source }: Outcome, alike: Check | null): Promise<Pages> {
  const standIns = source && alike && standInsFor({ capture, pages }, alike);
  if (standIns) return standIns;
  await source?.archive();
  return { capture, pages };
}

/** The health test has found no known row on these pages but those that the wrapper returned. */
function recallAcross({ before, snapshot }: NextSnapshot): Check["recall"] {
  const known = new Set(before?.rows.map(({ id }) => id));
  const found = snapshot.rows.filter(({ id, missed }) => !missed && known.has(id)).length;
  return known.size ? { known: known.size, present: found, found } : undefined;
}

async function putSnapshot(world: World, watch: Watch, result: NextSnapshot, check: Checked): Promise<string> {
  const snapshot: JudgedSnapshot = {
    ...result.snapshot,
    news: result.differences.map(({ rowId }) => rowId),
    alerting: await decideAlert(world, watch, result, check),
  };
  return archiveOf(world, watch).putSnapshot(snapshot);
}

type Pages = Pick<Check, "capture" | "pages" | "unarchived">;

const isSamePlace = (a: Capture, b: Capture | undefined): boolean => a.url === b?.url && a.askedUrl === b.askedUrl;

/**
 * For a check whose rows are those of the last: the archived pages that those rows were read from, to stand in for its
 * own. Undefined if its own must be archived. A page keeps its own validators, so a 304 never vouches for other bytes.
 */
function standInsFor(fresh: Pages, last: Check): Pages | undefined {
  const [own, archived] = [capturesOf(fresh), capturesOf(last)];
  if (!own.length || own.length !== archived.length || !own.every((one, at) => isSamePlace(one, archived[at])))
    return undefined;
  const isArchived = (one: Capture, at: number): boolean => one.hash === archived[at]?.hash;
  const unarchived = digestOf(own.filter((one, at) => one.validators && !isArchived(one, at)));
  // Validators that have come twice running are likely to hold, and with their pages archived the site can answer 304.
  if (unarchived && unarchived === last.unarchived) return undefined;
  const pages = own.map((one, at) => (isArchived(one, at) ? one : (archived[at] as Capture)));
  return { capture: pages[0] ?? null, pages: fresh.pages && pages, unarchived };
}

function digestOf(captures: Capture[]): string | undefined {
  const tags = captures.map(({ validators }) => validators?.etag ?? validators?.lastModified).join();
  return tags ? sha256(tags, "base64url").slice(0, 12) : undefined;
}

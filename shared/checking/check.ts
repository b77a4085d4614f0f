import { PageError } from "../errors.ts";
import type { Capture } from "../model/check.ts";
import type { HostState } from "../model/host-state.ts";
import { type Target, waitingOf } from "../model/job.ts";
import { hasManyTargets, type Watch } from "../model/watch.ts";
import { isMissing } from "../ports/fetcher.ts";
import type { HasTime, World } from "../ports/world.ts";
import { isTargetRecord, type JobRecord, type TargetRecord } from "../store/jobs.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { commit, type Outcome } from "./commit/commit.ts";
import { finish } from "./commit/finish.ts";
import { onOtherTerms, withoutRows } from "./commit/next-snapshot.ts";
import { rereadOf } from "./corrections/reread.ts";
import { commitCorrection, finishWithdrawal } from "./corrections/withdraw.ts";
import { loadCursor, saveCursor } from "./cursor.ts";
import { despiteDamage } from "./damage.ts";
import { findTargets } from "./find-targets.ts";
import { goneOutcome } from "./gone.ts";
import { healthyOutcome } from "./healthy.ts";
import { learnFromCheck } from "./learn.ts";
import { predecessorOf } from "./moved.ts";
import { type CheckContext, contextFor } from "./read/context.ts";
import type { ListProgress } from "./read/list.ts";
import { livePages, type PageSource } from "./read/pages.ts";
import type { PageResult } from "./read/read-page.ts";
import { followPager, type ListResult, readTarget } from "./read/read-target.ts";
import { hasSwitchLasted } from "./read/terms.ts";
import { successorOf, takeOver } from "./reconcile.ts";
import { believed, hasLasted, lastedBy, lastingOf } from "./waiting.ts";
import { isFromFuture, redate } from "./wrong-clock.ts";

export interface Budget {
  /** Asked between a list's pages. If not, what was read is saved and the job stays due. */
  hasTime?: HasTime;
  /** Asked while many differences are written. If not, the rest are left to the next worker. */
  hasTimeToWrite?: HasTime;
  /** Go on from the pages that were saved. */
  resumes?: boolean;
}

/** After a longer rest, such as a laptop's night, the pages already read are no longer the list. */
const LONGEST_REST_MS = HOUR_MS;
/** The shorter is for a page that once had rows, or was read only once and may have been a passing error. */
const BLANK_RESTS_MS = [3 * DAY_MS, 30 * DAY_MS];

/** Fetches, judges and commits one job. The caller holds the lease of the host whose state it gives. */
export async function checkJob(
  world: World,
  watch: Watch,
  given: JobRecord,
  hostState: HostState,
  budget: Budget = {},
): Promise<JobRecord | undefined> {
  return despiteDamage(world, watch, given, async (sound) => {
    const record = await (isFromFuture(sound.data, world.clock.nowMs()) ? redate : finish)(world, watch, sound);
    if (!record) return undefined;
    if (!isTargetRecord(record)) return findTargets(world, watch, record, hostState, budget.hasTime);
    return checkTarget(world, watch, record, hostState, budget);
  });
}

async function checkTarget(
  world: World,
  watch: Watch,
  given: TargetRecord,
  hostState: HostState,
  budget: Budget,
): Promise<TargetRecord | undefined> {
  let record = await finishWithdrawal(world, watch, given);
  if (!record) return undefined;
  const stored = await contextFor(world, watch, record.data);
  const reread = await rereadOf(world, stored);
  const context = reread?.context ?? stored;
  const source = livePages(world, context, hostState, budget.hasTime);
  const begun = budget.resumes ? await loadCursor<ListProgress>(world, watch, record.data, LONGEST_REST_MS) : undefined;
  const accepts = hasSwitchLasted(context, world.clock.nowMs()) ? "terms" : undefined;
  let result = await readTarget(source, context, { begun, accepts });
  if (hasExpiredLink(result, record.data)) result = await readTarget(source, context, { accepts });
  const nowMs = world.clock.nowMs();
  const shows = result.end === "failed" && (context.snapshot || hasManyTargets(watch)) && lastingOf(result);
  const lasting = shows ? lastedBy(record.data, shows, nowMs) : undefined;
  if (result.end === "failed" && lasting?.shows === "short" && hasLasted(lasting, nowMs)) {
    const why = believed(result.finding.reason);
    result = await readTarget(source, context, { accepts, believesEnd: true });
    Object.assign(result.list, { isBelieved: true, remarks: [why, ...result.list.remarks] });
  }
  if (reread && (result.end === "read" || !context.snapshot?.rows.length || result.page.reading.kind === "switched")) {
    const moved = await commitCorrection(world, watch, record, reread.outcome);
    if (!moved) return undefined;
    [record, context.target] = [moved, moved.data];
  }
  const current = record;
  const done = (outcome: Outcome): Promise<TargetRecord | undefined> =>
    commit(world, watch, current, { ...outcome, source }, budget.hasTimeToWrite);

  if (result.end === "paused") {
    await source.archive();
    return saveCursor(world, watch, record, result.list, result.list.captures);
  }
  const successor =
    result.page.reading.kind === "rows" ? await successorOf(world, context, result.page.fetched) : undefined;
  if (result.end === "gone" || successor?.data.last)
    return done(await goneOutcome(world, result.page, context, hostState));
  const predecessor =
    result.end === "read" ? await predecessorOf(world, context, result.page.reading.rows, hostState) : undefined;
  if (successor || predecessor) {
    const renamed = await takeOver(world, predecessor ?? record, successor ?? record);
    return renamed && checkTarget(world, watch, renamed, hostState, budget);
  }
  if (isBlank(result, context)) return done(blankOutcome(world, result.page, context));
  if (result.end === "failed") {
    const isEmpty = lasting?.shows === "no-rows" && (hasLasted(lasting, nowMs) || context.snapshot?.rows.length === 0);
    return done(
      isEmpty ? emptyOutcome(result, context) : { ...(await failedOutcome(source, result, context)), lasting },
    );
  }
  return commitRows(world, record, context, source, result, budget.hasTimeToWrite);
}

/** A page that was "not modified" may link onward with a cursor that has expired since. */
function hasExpiredLink({ end, list, page: { fetched } }: ListResult, { last, failures }: Target): boolean {
  const isRefused = end === "failed" && !fetched.ok && [400, 403, 404, 410].includes(fetched.status ?? 0);
  const wasArchived = ({ hash, validators }: Capture): boolean =>
    !!validators && !!last?.pages?.some((page) => page.hash === hash);
  return isRefused && !failures && list.captures.some(wasArchived);
}

/** Commits a list that was read to its end, after the wrapper has learned what its page can teach. */
export async function commitRows(
  world: World,
  record: TargetRecord,
  given: CheckContext,
  source: PageSource,
  read: ListResult,
  hasTime?: HasTime,
): Promise<TargetRecord | undefined> {
  const { context, list, account } = await learnFromCheck(world, given, source, read);
  const reread = context.watch === given.watch ? undefined : await rereadOf(world, context);
  const corrected = reread ? await commitCorrection(world, context.watch, record, reread.outcome) : record;
  if (!corrected) return undefined;
  const outcome = await healthyOutcome(
    world,
    list,
    { ...(reread?.context ?? context), target: corrected.data },
    account,
  );
  return commit(world, context.watch, corrected, { ...outcome, source }, hasTime);
}

/** A finder also finds articles, files, dead links and what robots.txt forbids. */
function isBlank({ page: { fetched, reading } }: ListResult, { target, snapshot }: CheckContext): boolean {
  if (!target.found || snapshot?.rows.length) return false;
  if (fetched.ok) return reading.kind === "rows" && !reading.rows.length;
  return isMissing(fetched) || fetched.failure === "not-html" || fetched.failure === "robots";
}

function blankOutcome({ clock }: World, { capture }: PageResult, context: CheckContext): Outcome {
  const restsUntilMs = clock.nowMs() + (BLANK_RESTS_MS[context.snapshot && !context.target.healthy ? 1 : 0] as number);
  return { status: "ok", reasons: [], capture, result: withoutRows(context), restsUntilMs };
}

function emptyOutcome({ finding, page: { capture } }: ListResult & { end: "failed" }, context: CheckContext): Outcome {
  const reasons = [context.snapshot?.rows.length ? believed(finding.reason) : finding.reason];
  return { status: "ok", reasons, capture, result: withoutRows(context) };
}

async function failedOutcome(
  source: PageSource,
  result: ListResult & { end: "failed" },
  context: CheckContext,
): Promise<Outcome> {
  const { finding, page, list } = result;
  const failure = {
    reasons: [finding.reason],
    capture: page.capture,
    failedPage: list.parts.length || undefined,
    recall: page.reading.recall,
  };
  if (finding.kind === "switched")
    return { ...failure, status: "partial", result: onOtherTerms(context, finding.reason, page.capture?.atMs ?? 0) };
  if (finding.kind !== "broken") return { ...failure, status: "unavailable" };
  const waited = waitingOf(context.target);
  const isSecondTry = waited.is === "awaiting-repair" ? waited.isSecondTry : waited.is === "awaiting-check";
  const pages = await wholeList(source, result, context);
  return { ...failure, status: "broken", pages, waiting: { is: "awaiting-repair", isSecondTry } };
}

/**
 * After a page that broke the wrapper, fetches the rest of the list unread, so that a repair or a replay finds all of it
 * in the archive. Undefined unless there are several pages and all of them came.
 */
async function wholeList(
  source: PageSource,
  { list, page }: ListResult,
  context: CheckContext,
): Promise<Capture[] | undefined> {
  if (!context.snapshot?.pages || !page.fetched.ok) return undefined;
  const asked = [...list.parts.map(({ url }) => url), list.next?.url as string];
  const rest = await followPager(source, context, asked, page.fetched).catch((error: unknown) => {
    if (!(error instanceof PageError)) throw error;
  });
  return rest?.isWhole ? [...list.captures, page.capture as Capture, ...rest.captures] : undefined;
}

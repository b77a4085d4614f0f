import type { HostState } from "../model/host-state.ts";
import { NO_RESULTS } from "../model/reading.ts";
import type { Watch } from "../model/watch.ts";
import type { HasTime, World } from "../ports/world.ts";
import { isTargetRecord, type JobRecord, type TargetRecord } from "../store/jobs.ts";
import { entrySourceFor, returnToEntry, withoutSwitch } from "./catalogue.ts";
import { commit, type Outcome } from "./commit/commit.ts";
import { finish } from "./commit/finish.ts";
import { LeftToStack } from "./commit/place.ts";
import { rereadOf } from "./corrections/reread.ts";
import { commitCorrection, finishWithdrawal } from "./corrections/withdraw.ts";
import { saveCursor } from "./cursor.ts";
import { despiteDamage } from "./damage.ts";
import { findTargets } from "./find-targets.ts";
import { followRows } from "./follow/follow.ts";
import { goneOutcome } from "./gone.ts";
import { healthyOutcome } from "./healthy.ts";
import { learnFromCheck } from "./learn.ts";
import { predecessorOf } from "./moved.ts";
import { blankOutcome, emptyOutcome, failedOutcome, isBlank } from "./outcomes.ts";
import { type CheckContext, contextFor } from "./read/context.ts";
import { livePages, type PageSource } from "./read/pages.ts";
import type { ListResult } from "./read/read-target.ts";
import { type ReadNow, readNow } from "./read-now.ts";
import { successorOf, takeOver } from "./reconcile.ts";
import { ShortcutMaker } from "./shortcut/make.ts";
import { type Tried, tryShortcut } from "./shortcut/take.ts";
import { hasLasted } from "./waiting.ts";
import { isFromFuture, redate } from "./wrong-clock.ts";

export interface Budget {
  /** Asked between a list's pages. If not, what was read is saved and the job stays due. */
  hasTime?: HasTime;
  /** Asked while many differences are written. If not, the rest are left to the next worker. */
  hasTimeToWrite?: HasTime;
  /** Go on from the pages that were saved. */
  resumes?: boolean;
}

/** A target that has been read, and is yet to be committed. */
interface Checked extends ReadNow {
  record: TargetRecord;
  context: CheckContext;
  source: PageSource;
  maker: ShortcutMaker | undefined;
}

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
  if (world.isAway && given.data.place === "regional") throw new LeftToStack(given.data.url);
  const record = await finishWithdrawal(world, watch, given);
  if (!record) return undefined;
  const tried = await tryShortcut(world, watch, record.data, hostState, budget.hasTime);
  if (tried.outcome) return commit(world, watch, record, tried.outcome);
  const checked = await readAndCorrect(world, watch, record, hostState, budget, tried);
  if (!checked) return undefined;
  const { result, source } = checked;
  if (result.end === "paused") {
    await source.archive();
    return saveCursor(world, watch, checked.record, result.list, result.list.captures);
  }
  const committed = await conclude(world, checked, hostState, budget);
  // What the page has shown is this check's result, whatever follows it.
  if (committed && source.isLive) await returnToEntry(world, committed);
  return committed;
}

/** Reads a target, and first commits what a new wrapper or release makes of its last good page. */
async function readAndCorrect(
  world: World,
  watch: Watch,
  record: TargetRecord,
  hostState: HostState,
  budget: Budget,
  { pages: begun, hasMissed }: Tried,
): Promise<Checked | undefined> {
  const stored = await contextFor(world, watch, record.data);
  const reread = await rereadOf(world, stored);
  const context = reread?.context ?? stored;
  const maker = reread ? undefined : new ShortcutMaker(watch, record.data, hasMissed, world.clock.nowMs());
  const live = { hasTime: budget.hasTime, begun, bringsEarlier: !!maker?.wantsPrints };
  const source = {
    ...(entrySourceFor(world, context) ?? livePages(world, context, hostState, live)),
    onRead: maker?.onRead,
  };
  const read = await readNow(world, source, context, budget.resumes);
  const { end, page } = read.result;
  const corrects = reread && (end === "read" || !context.snapshot?.rows.length || page.reading.kind === "switched");
  const moved = corrects ? await commitCorrection(world, watch, record, reread.outcome) : record;
  return moved && { ...read, source, maker, record: moved, context: { ...context, target: moved.data } };
}

/** Commits what was read, unless its product turns out to have moved to another address. */
async function conclude(
  world: World,
  checked: Checked,
  hostState: HostState,
  budget: Budget,
): Promise<TargetRecord | undefined> {
  const { record, context, source, result } = checked;
  const { end, page } = result;
  const done = (outcome: Outcome): Promise<TargetRecord | undefined> =>
    commit(world, context.watch, record, { ...outcome, source }, budget.hasTimeToWrite);
  const successor = page.reading.kind === "rows" ? await successorOf(world, context, page.fetched) : undefined;
  if (end === "gone" || successor?.data.last) return done(await goneOutcome(world, page, context, hostState));
  const predecessor = end === "read" ? await predecessorOf(world, context, page.reading.rows, hostState) : undefined;
  if (successor || predecessor) {
    const renamed = await takeOver(world, predecessor ?? record, successor ?? record);
    return renamed && checkTarget(world, context.watch, renamed, hostState, budget);
  }
  if (isBlank(result, context)) return done(blankOutcome(world, page, context));
  if (result.end === "failed") return done(await unreadOutcome(world, checked, result));
  const list = await followRows(world, result.list, context, hostState, budget.hasTime);
  return commitRows(world, record, context, source, { ...result, list }, budget.hasTimeToWrite, checked.maker);
}

async function unreadOutcome(
  { clock }: World,
  { context, source, lasting }: Checked,
  result: ListResult & { end: "failed" },
): Promise<Outcome> {
  const hadNone = context.snapshot ? !context.snapshot.rows.length : result.finding.reason.rule === NO_RESULTS;
  const isEmpty = lasting?.shows === "no-rows" && (hasLasted(lasting, clock.nowMs()) || hadNone);
  return isEmpty ? emptyOutcome(result, context) : { ...(await failedOutcome(source, result, context)), lasting };
}

/** Commits a list that was read to its end, after the wrapper has learned what its page can teach. */
export async function commitRows(
  world: World,
  record: TargetRecord,
  given: CheckContext,
  source: PageSource,
  read: ListResult,
  hasTime?: HasTime,
  maker?: ShortcutMaker,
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
  const shortcut = outcome.result && maker?.shortcutAfter(list, outcome.result);
  return commit(world, context.watch, corrected, { ...withoutSwitch(outcome, given), source, shortcut }, hasTime);
}

import { rollUp } from "../alerts/roll-up.ts";
import type { Capture, Check } from "../model/check.ts";
import { AWAITING_CHECK, awaitsCheck, awaitsRepair, type Target, waitingFor, waitingOf } from "../model/job.ts";
import type { Repair } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import { type HasTime, isInForce, type RepairMessage, type World } from "../ports/world.ts";
import { archiveOf, MissingFile } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { moveJob, type TargetRecord, targetRecordsOf } from "../store/jobs.ts";
import { LEASE_MS, WRITE_RESERVE_MS } from "../store/lease.ts";
import { discardIfRemoved, readWatch, updateWatch } from "../store/watches.ts";
import { commit, type Outcome } from "./commit/commit.ts";
import { healthyOutcome } from "./healthy.ts";
import { type FailedPage, runRepair } from "./jobs/run-job.ts";
import { contextFor, knownPage } from "./read/context.ts";
import { archivedPages } from "./read/pages.ts";
import { readTarget } from "./read/read-target.ts";
import { publishVersion } from "./versions.ts";

/** A shared wrapper is re-induced from this many of the pages that it failed on. */
export const PAGES_PER_REPAIR = 5;
const POLL_MS = 300;
const MOST_DEATHS = 3;
/** A repair's function is stopped a minute before its claim ends. */
const SHIFT_MS = LEASE_MS - 60_000;

type OnCheck = (watch: Watch, check: Check) => void;

/**
 * Re-induces a watch's wrapper from archived pages, and commits the checks that were waiting for it.
 * False when another repair holds the claim.
 */
export async function repairWatch(
  world: World,
  { watchId, wrapperVersion }: RepairMessage,
  onCheck?: OnCheck,
  endMs = world.clock.nowMs() + SHIFT_MS,
): Promise<boolean> {
  const untilMs = world.clock.nowMs() + LEASE_MS;
  const claimed = await updateWatch(world.table, watchId, (watch) => withClaim(watch, untilMs, world));
  if (!claimed) return !(await readWatch(world.table, watchId));
  const hasTime = async (): Promise<boolean> => world.clock.nowMs() + WRITE_RESERVE_MS <= endMs;
  let records: TargetRecord[] | undefined;
  try {
    records = await repairAndSettle(world, claimed, wrapperVersion, hasTime, onCheck);
  } catch (error) {
    if (error instanceof MissingFile && !(await readWatch(world.table, watchId))) return true;
    throw error;
  } finally {
    if (!(await updateWatch(world.table, watchId, (watch) => withoutClaim(watch, untilMs, !!records))))
      await discardIfRemoved(world, watchId);
  }
  // The targets that were held back for the repair can go on at once.
  await wakeHostsOf(world, records);
  await rollUp(world, watchId);
  return true;
}

function withClaim(watch: Watch, untilMs: number, world: World): Watch | undefined {
  if (isRepairing(watch, world)) return undefined;
  const repairsBegun = (watch.repairsBegun ?? 0) + 1;
  return { ...watch, repairingUntilMs: untilMs, repairingProcess: world.processes?.self, repairsBegun };
}

function withoutClaim(watch: Watch, untilMs: number, hasEnded: boolean): Watch | undefined {
  if (watch.repairingUntilMs !== untilMs) return undefined;
  const repairsBegun = hasEnded ? undefined : watch.repairsBegun;
  return { ...watch, repairingUntilMs: undefined, repairingProcess: undefined, repairsBegun };
}

/** For a caller that must see its pages settled: waits for a repair in hand, whose claim ends at the latest with its time. */
export async function repairInTurn(world: World, message: RepairMessage, onCheck?: OnCheck): Promise<void> {
  while (!(await repairWatch(world, message, onCheck, Infinity))) await world.clock.sleep(POLL_MS);
}

/** Returns the watch's records as they stand afterwards. */
async function repairAndSettle(
  world: World,
  claimed: Watch,
  wrapperVersion: number,
  hasTime: HasTime,
  onCheck?: OnCheck,
): Promise<TargetRecord[]> {
  const records = await targetRecordsOf(world.table, claimed.id);
  const waiting = records.filter(({ data }) => awaitsRepair(data));
  const isCurrent = waiting.length > 0 && claimed.wrapperVersion === wrapperVersion;
  const result = isCurrent ? await attempt(world, claimed, waiting) : undefined;
  const watch = await publish(world, claimed, result);
  if (!watch) return [];
  const after = records.filter(({ data }) => !awaitsRepair(data));
  for (const record of waiting) {
    const settled = await settle(world, watch, record, result, hasTime);
    if (settled) after.push(settled);
    if (settled?.data.last && !awaitsCheck(settled.data)) onCheck?.(watch, settled.data.last);
  }
  return after;
}

export const isRepairing = ({ repairingUntilMs = 0, repairingProcess }: Watch, world: World): boolean =>
  isInForce(world, { untilMs: repairingUntilMs, process: repairingProcess });

const hasDiedTooOften = ({ repairsBegun = 0 }: Watch): boolean => repairsBegun > MOST_DEATHS;

async function attempt(world: World, watch: Watch, waiting: TargetRecord[]): Promise<Repair> {
  if (hasDiedTooOften(watch))
    return { tried: `it was stopped ${MOST_DEATHS} times before its end, as when it runs out of time or memory` };
  if (watch.pinned) return { tried: `nothing, because version ${watch.wrapperVersion} is pinned by a rollback` };
  const archive = archiveOf(world, watch);
  const wrapper = await archive.wrapper(watch);
  const failed: FailedPage[] = [];
  for (const {
    data: { last },
  } of waiting.filter(({ data }) => data.last?.snapshot).slice(0, PAGES_PER_REPAIR)) {
    const known = knownPage({ watch, snapshot: await archive.snapshot(last?.snapshot) }, last?.failedPage ?? 0);
    if (known) failed.push({ page: await archive.page(last?.capture as Capture), known });
  }
  try {
    return await runRepair(world, { reader: watch.reader, wrapper, key: watch.key }, failed);
  } catch (error) {
    // It would fail on these pages in the same way every time, and the owner would never hear of the breakage.
    return { tried: `it stopped on an error (${(error as Error).message})` };
  }
}

/** The watch as it stands afterwards. A `teach` that came meanwhile is never overwritten. */
async function publish(world: World, claimed: Watch, result: Repair | undefined): Promise<Watch | undefined> {
  const published = result && "wrapper" in result && (await publishVersion(world, claimed, result, "repaired"));
  const repairFailedAtMs = world.clock.nowMs();
  const noted = (watch: Watch): Watch =>
    result && watch.wrapperVersion === claimed.wrapperVersion ? { ...watch, repairFailedAtMs } : watch;
  return published || updateWatch(world.table, claimed.id, noted);
}

/** Reads a waiting target's archived pages with the wrapper now in use. Its record has not moved, or nothing is written. */
async function settle(
  world: World,
  watch: Watch,
  record: TargetRecord,
  result: Repair | undefined,
  hasTime: HasTime,
): Promise<TargetRecord | undefined> {
  const target = record.data;
  const last = target.last as Check;
  const context = await contextFor(world, watch, target);
  const read =
    last.wrapperVersion === watch.wrapperVersion
      ? undefined
      : await readTarget(archivedPages(world, watch, last), context);
  if (read?.end === "read") {
    const account = result && "account" in result ? result.account : undefined;
    return commit(world, watch, record, await healthyOutcome(world, read.list, context, account), hasTime);
  }
  const finding = read?.end === "failed" ? read.finding : undefined;
  // Doubt is settled by fetching, which is a check's work. Only once, since a site may look new at every fetch.
  const isDoubt = !!read && (!finding || finding.kind === "doubtful" || read.page.capture?.hash !== last.capture?.hash);
  const waiting = waitingOf(target);
  if (!result || (isDoubt && !(waiting.is === "awaiting-repair" && waiting.isSecondTry))) {
    const nextCheckMs = target.nextCheckMs === null ? null : world.clock.nowMs();
    return moveJob(world.table, record, { ...waitingFor(target, AWAITING_CHECK), nextCheckMs });
  }
  const fault = finding?.reason.evidence.replace(/\.$/, "");
  const tried =
    "tried" in result
      ? result.tried
      : `a new wrapper was learned, but ${fault ? `failed on this page: ${fault}` : "is not in use"}`;
  return commit(world, watch, record, await unrepaired(world, watch, record.data, tried), hasTime);
}

/** What comes of a page that no repair can read whole: the columns that can be read go on, or else it is broken. */
export async function unrepaired(world: World, watch: Watch, target: Target, tried: string): Promise<Outcome> {
  const last = target.last as Check;
  const context = await contextFor(world, watch, target);
  // A page that has stopped every repair would stop this too.
  const isReadable = last.capture && !hasDiedTooOften(watch);
  const read = isReadable
    ? await readTarget(archivedPages(world, watch, last), context, { isBeyondRepair: true })
    : undefined;
  const outcome = read?.end === "read" ? await healthyOutcome(world, read.list, context) : undefined;
  const { reasons, capture, pages, failedPage } = last;
  return outcome?.status === "partial"
    ? { ...outcome, tried }
    : { status: "broken", reasons, tried, capture, pages, failedPage };
}

import { rollUp } from "../alerts/roll-up.ts";
import { discardIfRemoved } from "../app/manage.ts";
import type { Capture, Check, Watch, WrapperVersion } from "../model/records.ts";
import { isInForce, type RepairMessage, type World } from "../ports/world.ts";
import { viewOf } from "../readers/examples/health/view.ts";
import { type FailedPage, type Repair, repair } from "../readers/examples/repair/repair.ts";
import { isDetail, type Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { WRITE_RESERVE_MS } from "../scheduling/reserve.ts";
import { MissingFile, WatchArchive } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { LEASE_MS } from "../store/lease.ts";
import { moveTarget, readWatch, type TargetRecord, targetRecordsOf, updateWatch } from "../store/table.ts";
import { contextFor, healthyOutcome } from "./check.ts";
import { commit, type Outcome } from "./commit.ts";
import type { HasTime } from "./instalments.ts";
import { captionsIn, knownFrom } from "./judge.ts";
import { snapshotOfPage } from "./list/page-standard.ts";
import { listFrom } from "./list/pass.ts";
import { walk } from "./list/walk.ts";
import { offerOutcome } from "./offers/check-offers.ts";
import { lookAtOffers } from "./offers/look-at-offers.ts";
import { archivedPages } from "./sources.ts";
import { withVersion } from "./versions.ts";

/** A shared wrapper is re-induced from this many of the pages that it failed on. */
export const PAGES_PER_REPAIR = 5;
const POLL_MS = 300;
const MOST_DEATHS = 3;
/** A repair's function is stopped a minute before its claim ends. */
const SHIFT_MS = LEASE_MS - 60_000;

type Attempt = Repair & Pick<WrapperVersion, "captions">;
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
  let heads: TargetRecord[] | undefined;
  try {
    heads = await mend(world, claimed, wrapperVersion, hasTime, onCheck);
  } catch (error) {
    if (error instanceof MissingFile && !(await readWatch(world.table, watchId))) return true;
    throw error;
  } finally {
    if (!(await updateWatch(world.table, watchId, (watch) => withoutClaim(watch, untilMs, !!heads))))
      await discardIfRemoved(world, watchId);
  }
  // The targets that were held back for the repair can go on at once.
  await wakeHostsOf(world, heads);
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

/** Returns the watch's heads as they stand afterwards. */
async function mend(
  world: World,
  claimed: Watch,
  wrapperVersion: number,
  hasTime: HasTime,
  onCheck?: OnCheck,
): Promise<TargetRecord[]> {
  const heads = await targetRecordsOf(world.table, claimed.id);
  const waiting = heads.filter(({ data }) => data.awaitsRepair);
  const isCurrent = waiting.length > 0 && claimed.wrapperVersion === wrapperVersion;
  const result = isCurrent ? await attempt(world, claimed, waiting) : undefined;
  const watch = await publish(world, claimed, result);
  if (!watch) return [];
  const after = heads.filter(({ data }) => !data.awaitsRepair);
  for (const head of waiting) {
    const settled = await settle(world, watch, head, result, hasTime);
    if (settled) after.push(settled);
    if (settled?.data.last && !settled.data.awaitsCheck) onCheck?.(watch, settled.data.last);
  }
  return after;
}

export const isRepairing = ({ repairingUntilMs = 0, repairingProcess }: Watch, world: World): boolean =>
  isInForce(world, { untilMs: repairingUntilMs, process: repairingProcess });

async function attempt(world: World, watch: Watch, waiting: TargetRecord[]): Promise<Attempt> {
  if ((watch.repairsBegun ?? 0) > MOST_DEATHS)
    return { tried: `it was stopped ${MOST_DEATHS} times before its end, as when it runs out of time or memory` };
  if (watch.pinned) return { tried: `nothing, because version ${watch.wrapperVersion} is pinned by a rollback` };
  // The wrapper of offers is mended by the pages that pass, as they are checked.
  if (watch.readsOffers) return { tried: "no page since has had markup or a known price to learn the new layout from" };
  const archive = new WatchArchive(world.archive, watch.id);
  const wrapper = await archive.wrapper(watch);
  const failures: FailedPage[] = [];
  for (const { data } of waiting.filter(({ data }) => data.last?.snapshot).slice(0, PAGES_PER_REPAIR)) {
    const snapshot = await archive.snapshot(data.last?.snapshot);
    if (snapshot)
      failures.push({
        page: await archive.page(data.last?.capture as Capture),
        known: knownFrom(snapshotOfPage(snapshot, data.last?.failedPage ?? 0)),
      });
  }
  try {
    return firstRepair(wrapper, watch.key, failures);
  } catch (error) {
    // It would fail on these pages in the same way every time, and the owner would never hear of the breakage.
    return { tried: `it stopped on an error (${(error as Error).message})` };
  }
}

/** From all pages together if they are detail pages; else, or if one of them spoils it, from each alone. */
function firstRepair(wrapper: Wrapper, key: string[], failures: FailedPage[]): Attempt {
  const groups = [
    ...(isDetail(wrapper) && failures.length > 1 ? [failures] : []),
    ...failures.slice(0, 3).map((one) => [one]),
  ];
  let first: Repair | undefined;
  for (const group of groups) {
    const result = repair(wrapper, key, group);
    const { page, known } = group[0] as FailedPage;
    if ("wrapper" in result) return { ...result, captions: captionsIn(viewOf(page, result.wrapper, key, known.rows)) };
    first ??= result;
  }
  return first ?? { tried: "nothing, because no row of this page is known" };
}

/** Publishes the next version only if the one that broke is still in use, so that a `teach` is never overwritten. */
async function publish(world: World, claimed: Watch, result: Attempt | undefined): Promise<Watch | undefined> {
  const hash =
    result && "wrapper" in result
      ? await new WatchArchive(world.archive, claimed.id).putWrapper(result.wrapper)
      : undefined;
  const atMs = world.clock.nowMs();
  return updateWatch(world.table, claimed.id, (watch) => {
    if (!result || watch.wrapperVersion !== claimed.wrapperVersion) return watch;
    return hash && !watch.pinned
      ? withVersion(watch, { hash, atMs, origin: "repaired", captions: result.captions })
      : { ...watch, repairFailedAtMs: atMs };
  });
}

/** Judges a waiting target's archived page by the wrapper now in use. Its head has not moved, or nothing is written. */
async function settle(
  world: World,
  watch: Watch,
  head: TargetRecord,
  result: Repair | undefined,
  hasTime: HasTime,
): Promise<TargetRecord | undefined> {
  const target = head.data;
  const last = target.last as Check;
  const standard = await contextFor(world, watch, target);
  const isNewer = last.wrapperVersion !== watch.wrapperVersion;
  const source = archivedPages(world, watch.id, last);
  const look = isNewer && watch.readsOffers ? lookAtOffers(await source.get(target.url, 0), standard) : undefined;
  if (look && !look.fault) return commit(world, watch, head, await offerOutcome(world, look, target, standard));
  const walked = isNewer && !look ? await walk(source, standard, listFrom(target.url)) : undefined;
  if (walked?.end === "read") {
    const account = result && "account" in result ? result.account : undefined;
    return commit(world, watch, head, healthyOutcome(walked.pass, target, standard, account), hasTime);
  }
  // Doubt is settled by fetching, which is a check's work. Only once, since a site may look new at every fetch.
  const isDoubt = !!walked && (walked.fault?.kind === "doubt" || walked.look.capture?.hash !== last.capture?.hash);
  if (!result || (isDoubt && !target.awaitsCheck)) {
    const nextCheckMs = target.nextCheckMs === null ? null : world.clock.nowMs();
    return moveTarget(world.table, head, { ...target, awaitsRepair: undefined, awaitsCheck: true, nextCheckMs });
  }
  const fault = walked?.fault?.reason.replace(/\.$/, "");
  const tried =
    "tried" in result
      ? result.tried
      : `a new wrapper was learned, but ${fault ? `failed on this page: ${fault}` : "is not in use"}`;
  return commit(world, watch, head, stillBroken(last, tried));
}

export function stillBroken({ reason, capture, pages, failedPage }: Check, tried: string): Outcome {
  return { status: "broken", reason, tried, capture, pages, failedPage };
}

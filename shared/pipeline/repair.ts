import { type Failure, type Repair, repair } from "../health/repair.ts";
import { isDetail, type Wrapper } from "../wrapper/wrapper.ts";
import { WatchArchive } from "./archive.ts";
import { healthyOutcome, standardFor } from "./check.ts";
import { commit, finish, type Outcome } from "./commit.ts";
import { LEASE_MS, wakeHost } from "./hosts.ts";
import { judge, knownFrom } from "./judge.ts";
import { type Capture, type Check, hostOf, type Target, type Watch } from "./records.ts";
import { rollUp } from "./roll-up.ts";
import { type Head, headsOf, moveHead, readWatch, updateWatch } from "./store.ts";
import { withVersion } from "./versions.ts";
import type { RepairMessage, World } from "./world.ts";

/** A shared wrapper is re-induced from this many of the pages that it failed on. */
export const PAGES_PER_REPAIR = 5;

/**
 * Re-induces a watch's wrapper from archived pages, and commits the checks that were waiting for it.
 * False when another repair holds the claim.
 */
export async function repairWatch(
  world: World,
  { watchId, wrapperVersion }: RepairMessage,
  onCheck?: (watch: Watch, check: Check) => void,
): Promise<boolean> {
  const untilMs = world.clock.nowMs() + LEASE_MS;
  const claimed = await updateWatch(world.table, watchId, (watch) =>
    isRepairing(watch, world)
      ? undefined
      : { ...watch, repairingUntilMs: untilMs, repairingProcess: world.processes?.self },
  );
  if (!claimed) return !(await readWatch(world.table, watchId));
  try {
    const heads = await headsOf(world.table, watchId);
    for (const head of heads) await finish(world, claimed, head);
    const waiting = heads.filter(({ data }) => data.awaitsRepair);
    const result =
      waiting.length && claimed.wrapperVersion === wrapperVersion ? await attempt(world, claimed, waiting) : undefined;
    const watch = await publish(world, claimed, result);
    if (!watch) return true;
    for (const head of waiting) {
      const settled = await settle(world, watch, head, result);
      if (settled?.last && !settled.awaitsCheck) onCheck?.(watch, settled.last);
    }
  } finally {
    await updateWatch(world.table, watchId, (watch) =>
      watch.repairingUntilMs === untilMs
        ? { ...watch, repairingUntilMs: undefined, repairingProcess: undefined }
        : undefined,
    );
  }
  await rollUp(world, watchId);
  return true;
}

export function isRepairing({ repairingUntilMs = 0, repairingProcess }: Watch, { clock, processes }: World): boolean {
  return (
    repairingUntilMs > clock.nowMs() &&
    (!processes || repairingProcess === undefined || processes.isAlive(repairingProcess))
  );
}

async function attempt(world: World, watch: Watch, waiting: Head[]): Promise<Repair> {
  if (watch.pinned) return { tried: `nothing, because version ${watch.wrapperVersion} is pinned by a rollback` };
  const archive = new WatchArchive(world.archive, watch.id);
  const wrapper = await archive.wrapper(watch);
  const failures: Failure[] = [];
  for (const { data } of waiting.filter(({ data }) => data.last?.snapshot).slice(0, PAGES_PER_REPAIR)) {
    const snapshot = await archive.snapshot(data.last?.snapshot);
    if (snapshot)
      failures.push({ page: await archive.page(data.last?.capture as Capture), known: knownFrom(snapshot) });
  }
  return firstRepair(wrapper, watch.key, failures);
}

/** From all pages together if they are detail pages; else, or if one of them spoils it, from each alone. */
function firstRepair(wrapper: Wrapper, key: string[], failures: Failure[]): Repair {
  const groups = [
    ...(isDetail(wrapper) && failures.length > 1 ? [failures] : []),
    ...failures.slice(0, 3).map((one) => [one]),
  ];
  let first: Repair | undefined;
  for (const group of groups) {
    const result = repair(wrapper, key, group);
    if ("wrapper" in result) return result;
    first ??= result;
  }
  return first ?? { tried: "nothing, because no row of this page is known" };
}

/** Publishes the next version only if the one that broke is still in use, so that a `teach` is never overwritten. */
async function publish(world: World, claimed: Watch, result: Repair | undefined): Promise<Watch | undefined> {
  const hash =
    result && "wrapper" in result
      ? await new WatchArchive(world.archive, claimed.id).putWrapper(result.wrapper)
      : undefined;
  const atMs = world.clock.nowMs();
  return updateWatch(world.table, claimed.id, (watch) => {
    if (!result || watch.wrapperVersion !== claimed.wrapperVersion) return watch;
    return hash && !watch.pinned
      ? withVersion(watch, { hash, atMs, origin: "repaired" })
      : { ...watch, repairFailedAtMs: atMs };
  });
}

/** Judges a waiting target's archived page by the wrapper now in use. Its head has not moved, or nothing is written. */
async function settle(world: World, watch: Watch, head: Head, result: Repair | undefined): Promise<Target | undefined> {
  const target = head.data;
  const capture = target.last?.capture as Capture;
  const standard = await standardFor(world, watch, target);
  const isNewer = target.last?.wrapperVersion !== watch.wrapperVersion;
  const judgement = isNewer
    ? judge(await new WatchArchive(world.archive, watch.id).page(capture), standard)
    : undefined;
  const finding = judgement?.finding;
  let moved: Head | undefined;
  if (finding?.kind === "doubt" || (!result && (!judgement || finding))) {
    // Doubt is settled by fetching, which is a check's work. So is a page that a newer wrapper fails on.
    const nextCheckMs = target.nextCheckMs === null ? null : world.clock.nowMs();
    moved = await moveHead(world.table, head, { ...target, awaitsRepair: undefined, awaitsCheck: true, nextCheckMs });
  } else {
    const account = result && "account" in result ? result.account : undefined;
    const tried =
      result && "tried" in result
        ? result.tried
        : "a new wrapper was learned from other pages, and does not read this one";
    const broken: Outcome = { status: "broken", reason: target.last?.reason ?? null, tried, capture };
    moved = await commit(
      world,
      watch,
      head,
      judgement && !finding ? healthyOutcome(judgement, capture, target, standard, account) : broken,
    );
  }
  if (moved?.due) await wakeHost(world, hostOf(target.url), moved.due.atMs);
  return moved?.data;
}

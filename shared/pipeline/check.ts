import { PageError } from "../errors.ts";
import { readPage } from "../page/decode.ts";
import { fingerprint } from "../rows/key.ts";
import { magnitudeOf, type Row } from "../values/value.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import { WatchArchive } from "./archive.ts";
import { commit, finish, type Outcome } from "./commit.ts";
import { fetchFor } from "./fetch-for.ts";
import { goneOutcome, isGone } from "./gone.ts";
import { advance, type Judgement, judge, type Standard } from "./judge.ts";
import type { Fetched, HostManners } from "./ports.ts";
import type { Capture, Target, Watch } from "./records.ts";
import type { Head } from "./store.ts";
import type { World } from "./world.ts";

/** A figure that differs by this factor between two fetches has not merely moved meanwhile. */
const LEAP = 10;

/** One fetch of a target, judged if it brought a page. */
export interface Look {
  fetched: Fetched;
  capture: Capture | null;
  judgement?: Judgement;
  /** Why there is no judgement. */
  failure?: string;
}

export async function standardFor(world: World, watch: Watch, target: Target): Promise<Standard> {
  const archive = new WatchArchive(world.archive, watch.id);
  const [wrapper, snapshot] = await Promise.all([archive.wrapper(watch), archive.snapshot(target.last?.snapshot)]);
  return { watch, wrapper, snapshot, empty: target.empty };
}

/** Fetches, judges and commits one target. The caller holds its host's lease, to which `manners` belong. */
export async function checkTarget(
  world: World,
  watch: Watch,
  unfinished: Head,
  manners: HostManners,
): Promise<Head | undefined> {
  const head = await finish(world, watch, unfinished);
  if (!head) return undefined;
  const target = head.data;
  const standard = await standardFor(world, watch, target);
  const first = await lookAt(world, target, standard, manners);
  if (isDetail(standard.wrapper) && isGone(first, target, standard)) {
    return commit(world, watch, head, await goneOutcome(world, first, target, standard, manners));
  }
  const second = first.judgement?.finding?.refetch ? await lookAt(world, target, standard, manners) : undefined;
  return commit(world, watch, head, outcomeOf(second ?? first, second && first, target, standard));
}

async function lookAt(world: World, target: Target, standard: Standard, manners: HostManners): Promise<Look> {
  const { id } = standard.watch;
  const errand = { url: target.url, givenUrl: target.url, previous: target.healthy };
  const fetched = await fetchFor(world, standard.watch, errand, manners);
  if (!fetched.ok) return { fetched, capture: null, failure: fetched.reason };
  const capture = await new WatchArchive(world.archive, id).putPage(fetched, world.clock.nowMs(), [
    target.last?.capture,
    target.healthy,
  ]);
  try {
    return { fetched, capture, judgement: judge(readPage(fetched), standard) };
  } catch (error) {
    if (error instanceof PageError) return { fetched, capture: null, failure: error.message };
    throw error;
  }
}

function outcomeOf(
  { capture, judgement, failure }: Look,
  earlier: Look | undefined,
  target: Target,
  standard: Standard,
): Outcome {
  if (!judgement) return { status: "unavailable", reason: failure ?? null, capture };
  const { finding } = judgement;
  if (finding?.kind === "unusable") return { status: "unavailable", reason: finding.reason, capture };
  if (finding?.kind === "breakage")
    return {
      status: "broken",
      reason: finding.reason,
      capture,
      notes: { awaitsRepair: true, awaitsCheck: target.awaitsCheck },
    };
  if (finding && !agree(judgement, earlier?.judgement)) {
    return {
      status: "unavailable",
      reason: `${finding.reason} Two fetches disagreed on it, so it is not believed.`,
      capture,
    };
  }
  return healthyOutcome(
    judgement,
    capture,
    target,
    standard,
    finding && `${finding.reason} A second fetch confirmed it.`,
  );
}

/** Two looks agree when both are in doubt, nearly all their rows have the same keys, and no figure leaps between them. */
function agree(second: Judgement, first: Judgement | undefined): boolean {
  if (first?.finding?.kind !== "doubt") return false;
  const byKey = ({ view }: Judgement): Map<string, Row> =>
    new Map(view.rows.map((row) => [fingerprint(row, view.layout.key), row]));
  const [earlier, later] = [byKey(first), byKey(second)];
  const shared = [...later].filter(([key]) => earlier.has(key));
  return (
    shared.length >= 0.9 * Math.max(earlier.size, later.size) &&
    !shared.some(([key, row]) => hasLeap(earlier.get(key) as Row, row))
  );
}

function hasLeap(before: Row, after: Row): boolean {
  return Object.keys(after).some((name) => {
    const [a, b] = [magnitudeOf(before[name]), magnitudeOf(after[name])];
    return !!a && !!b && Math.max(a / b, b / a) >= LEAP;
  });
}

export function healthyOutcome(
  { view }: Judgement,
  capture: Capture | null,
  target: Target,
  standard: Standard,
  remark?: string,
): Outcome {
  const { watch, snapshot: before } = standard;
  const isMended = target.last?.status === "broken" && target.last.wrapperVersion < watch.wrapperVersion;
  const isRepaired = isMended && watch.versions[watch.wrapperVersion - 1]?.origin === "repaired";
  const reason = [isRepaired ? target.last?.reason : undefined, remark].filter(Boolean).join(" ") || null;
  return { status: isRepaired ? "repaired" : "ok", reason, capture, result: { before, ...advance(view, standard) } };
}

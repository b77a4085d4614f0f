import { isSitemaps, type Target, type Watch } from "../model/records.ts";
import type { HostState } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { recallOf } from "../readers/examples/health/presence.ts";
import { isDetail } from "../readers/examples/wrapper/wrapper.ts";
import { WatchArchive } from "../store/archive.ts";
import type { TargetRecord } from "../store/table.ts";
import { nextSnapshot } from "./advance.ts";
import { commit, type Outcome } from "./commit.ts";
import { finish } from "./finish.ts";
import { goneOutcome, isGone } from "./gone.ts";
import { type CheckContext, knownFrom } from "./judge.ts";
import { loadCursor, saveCursor } from "./list/cursor.ts";
import { snapshotOfPage } from "./list/page-standard.ts";
import { type ListProgress, listFrom } from "./list/pass.ts";
import { fetchRest } from "./list/rest.ts";
import { type ListResult, walk } from "./list/walk.ts";
import type { PageResult } from "./look.ts";
import { checkOffers } from "./offers/check-offers.ts";
import { checkSitemaps } from "./shop/check-sitemaps.ts";
import { livePages, type PageSource } from "./sources.ts";

export interface Pacing {
  /** Asked between a listing's pages. If not, what was read is put aside and the target stays due. */
  hasTime?: () => Promise<boolean>;
  /** Go on from what was put aside. */
  resumes?: boolean;
  /** Asked while many differences are written. If not, the rest are left to the next worker. */
  mayWriteOn?: () => Promise<boolean>;
}

export async function contextFor(world: World, watch: Watch, target: Target): Promise<CheckContext> {
  const archive = new WatchArchive(world.archive, watch.id);
  const [wrapper, snapshot] = await Promise.all([archive.wrapper(watch), archive.snapshot(target.last?.snapshot)]);
  return { watch, wrapper, snapshot, empty: target.empty };
}

/** Fetches, judges and commits one target. The caller holds its host's lease, to which `hostState` belong. */
export async function checkTarget(
  world: World,
  watch: Watch,
  unfinished: TargetRecord,
  hostState: HostState,
  { hasTime, resumes, mayWriteOn }: Pacing = {},
): Promise<TargetRecord | undefined> {
  const head = await finish(world, watch, unfinished);
  if (!head) return undefined;
  const target = head.data;
  if (isSitemaps(watch, target)) return checkSitemaps(world, watch, head, hostState, hasTime);
  const standard = await contextFor(world, watch, target);
  if (watch.readsOffers) return checkOffers(world, head, standard, hostState);
  const source = livePages(world, target, standard, hostState, hasTime);
  const begun = resumes ? await loadCursor(world, watch, target) : undefined;
  let walked = await walk(source, standard, begun ?? listFrom(target.url));
  // A page that was "not modified" may hold a cursor that has expired since.
  const isStale = walked.pass.captures.some(({ hash, validators }) => validators && isArchived(hash, target));
  if (isStale && walked.end === "failed" && isRefused(walked.look))
    walked = await walk(source, standard, listFrom(target.url));
  if (walked.end === "paused") {
    await source.archive?.();
    return saveCursor(world, watch, head, walked.pass);
  }
  if (isDetail(standard.wrapper) && isGone(walked.look, target, standard))
    return commit(world, watch, head, {
      ...(await goneOutcome(world, walked.look, target, standard, hostState)),
      source,
    });
  const outcome =
    walked.end === "read"
      ? healthyOutcome(walked.pass, target, standard)
      : await failedOutcome(source, walked, target, standard);
  return commit(world, watch, head, { ...outcome, source }, mayWriteOn);
}

const isArchived = (hash: string, { last, failures }: Target): boolean =>
  !failures && !!last?.pages?.some((page) => page.hash === hash);

const isRefused = ({ fetched }: PageResult): boolean =>
  !fetched.ok && [400, 403, 404, 410].includes(fetched.status ?? 0);

async function failedOutcome(
  source: PageSource,
  walked: ListResult,
  target: Target,
  standard: CheckContext,
): Promise<Outcome> {
  const { fault, look, pass } = walked;
  const failedPage = pass.parts.length || undefined;
  const known = standard.snapshot && knownFrom(snapshotOfPage(standard.snapshot, failedPage ?? 0));
  const recall = look.judgement && known && recallOf(look.judgement.view, known);
  const failure = { reason: fault?.reason ?? null, capture: look.capture, failedPage, recall };
  if (fault?.kind !== "breakage") return { ...failure, status: "unavailable" };
  const notes = { awaitsRepair: true, awaitsCheck: target.awaitsCheck };
  return { ...failure, status: "broken", pages: await fetchRest(source, standard, walked), notes };
}

export function healthyOutcome(pass: ListProgress, target: Target, standard: CheckContext, account?: string): Outcome {
  const { watch } = standard;
  const isMended = target.last?.status === "broken" && target.last.wrapperVersion < watch.wrapperVersion;
  const isRepaired = isMended && watch.versions[watch.wrapperVersion - 1]?.origin === "repaired";
  const sentences = new Set([isRepaired ? target.last?.reason : undefined, account, ...pass.remarks]);
  return {
    status: isRepaired ? "repaired" : "ok",
    reason: [...sentences].filter(Boolean).slice(0, 6).join(" ") || null,
    capture: pass.captures[0] ?? null,
    pages: pass.captures.length > 1 ? pass.captures : undefined,
    result: nextSnapshot(pass, standard),
  };
}

import { readPage } from "../../html/encode.ts";
import type { Target } from "../../model/records.ts";
import { nextRunMs } from "../../model/schedule.ts";
import type { HostState } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { isNamedAlike } from "../../rows/pair.ts";
import { WatchArchive } from "../../store/archive.ts";
import type { TargetRecord } from "../../store/table.ts";
import { DAY_MS } from "../../time.ts";
import { comparableLink } from "../../values/link.ts";
import { commit, type Outcome } from "../commit.ts";
import { goneOutcome, isMissing, isOrdinaryPage } from "../gone.ts";
import type { CheckContext } from "../judge.ts";
import { withSecondLook } from "../look.ts";
import { successorOf, takeOver } from "../shop/renamed.ts";
import { livePages, type PageSource } from "../sources.ts";
import { advanceOffers } from "./advance-offers.ts";
import { learnFrom, resumeLesson } from "./lessons.ts";
import { haveSameOffers, lookAtOffers, type OfferLook } from "./look-at-offers.ts";

/** The shorter is for a page that once had offers, or was read only once and may have been a passing error. */
const BLANK_RESTS_MS = [3 * DAY_MS, 30 * DAY_MS];

const NO_OFFERS = { rows: [], pairing: [] };

/** Fetches, judges and commits one product's page. */
export async function checkOffers(
  world: World,
  head: TargetRecord,
  given: CheckContext,
  hostState: HostState,
  source: PageSource = livePages(world, head.data, given, hostState),
): Promise<TargetRecord | undefined> {
  const target = head.data;
  const fetch = async (): Promise<OfferLook> => lookAtOffers(await source.get(target.url, 0), given);
  let look = await fetch();
  const successor = look.fault ? undefined : await successorOf(world, target, look.fetched);
  if (hasGone(look, target, given) || successor?.data.last)
    return commit(world, given.watch, head, { ...(await goneOutcome(world, look, target, given, hostState)), source });
  const renamed = successor && (await takeOver(world, head, successor));
  if (successor) return renamed && checkOffers(world, renamed, given, hostState);
  if (look.fault?.refetch) {
    const [first, second] = [look, await fetch()];
    look = withSecondLook(second, () => haveSameOffers(first, second));
  }
  const { fetched, capture, judgement, fault } = look;
  const lesson = fetched.ok && capture && !fault && judgement?.lesson && { raw: fetched, capture, ...judgement.lesson };
  const standard = lesson ? await learnFrom(world, given, lesson, lesson.origin, source) : given;
  if (standard !== given) look = { ...look, judgement: lookAtOffers(look, standard).judgement };
  const isMended =
    standard === given
      ? !!capture && !fault && (await resumeLesson(world, given.watch, target, capture))
      : judgement?.lesson?.origin === "repaired";
  return commit(world, standard.watch, head, {
    ...(await offerOutcome(world, look, target, standard, isMended)),
    source,
  });
}

export async function offerOutcome(
  world: World,
  look: OfferLook,
  target: Target,
  standard: CheckContext,
  isMended = false,
): Promise<Outcome> {
  const { capture, judgement, fault, remark } = look;
  const { watch, snapshot } = standard;
  if (watch.shop && !snapshot?.rows.length && isBlank(look)) return blankOutcome(world, look, target, standard);
  if (fault?.kind === "breakage")
    return {
      status: "broken",
      reason: fault.reason,
      capture,
      notes: { awaitsRepair: true, awaitsCheck: target.awaitsCheck },
    };
  const isKnownEmpty = !!snapshot && !snapshot.rows.length;
  if (fault || !judgement || (!judgement.rows.length && !isKnownEmpty))
    return { status: "unavailable", reason: fault?.reason ?? "The page shows no product.", capture };
  const result = advanceOffers(judgement, target, standard);
  if (result.differences.length && (await isOnlyBetterRead(world, look, target, standard))) result.differences = [];
  const wasBroken = target.last?.status === "broken" && target.last.wrapperVersion < watch.wrapperVersion;
  const isRepaired = isMended || (wasBroken && watch.versions[watch.wrapperVersion - 1]?.origin === "repaired");
  const account = isRepaired
    ? "The price has moved on the page. Its new place was learned from a known price."
    : undefined;
  return { status: isRepaired ? "repaired" : "ok", reason: remark ?? account ?? null, capture, result };
}

/** A sitemap also lists articles, files, dead links and what robots.txt forbids. */
function isBlank({ fetched, judgement, fault }: OfferLook): boolean {
  if (fetched.ok) return !fault && !judgement?.rows.length;
  return isMissing(fetched) || fetched.failure === "not-html" || fetched.failure === "robots";
}

function blankOutcome({ clock }: World, { capture }: OfferLook, target: Target, standard: CheckContext): Outcome {
  const restMs = BLANK_RESTS_MS[standard.snapshot && !target.healthy ? 1 : 0] as number;
  const nextCheckMs = Math.max(clock.nowMs() + restMs, nextRunMs(standard.watch.schedule, clock.nowMs()));
  const result = advanceOffers(NO_OFFERS, target, standard);
  return { status: "ok", reason: null, capture, result, notes: target.nextCheckMs === null ? {} : { nextCheckMs } };
}

/** What a new wrapper finds on the earlier page as well has not changed. */
async function isOnlyBetterRead(
  world: World,
  look: OfferLook,
  { last, entry }: Target,
  standard: CheckContext,
): Promise<boolean> {
  const { watch, snapshot } = standard;
  const isTaught = watch.versions.slice(last?.wrapperVersion).some(({ origin }) => origin === "taught");
  const wasUnaided = snapshot?.rows.length ? isTaught || snapshot.offer?.source === "visible" : !entry?.isLate;
  if (!wasUnaided || last?.status !== "ok" || !last.capture || last.wrapperVersion === watch.wrapperVersion)
    return false;
  const { url, charset } = last.capture;
  const bytes = await new WatchArchive(world.archive, watch.id).bytes(last.capture);
  const earlier = lookAtOffers({ fetched: { ok: true, url, charset, bytes }, capture: last.capture }, standard);
  return haveSameOffers(earlier, look);
}

/** Whether a product's page answers 404 or 410, leads elsewhere, or has left both its sitemap and its offers. */
function hasGone({ fetched, judgement }: OfferLook, target: Target, { watch, snapshot }: CheckContext): boolean {
  if (!snapshot?.rows.length && (watch.shop || !target.gone)) return false;
  if (!fetched.ok) return isMissing(fetched);
  if (judgement?.isNotFound && (watch.shop || target.gone)) return true;
  const hasMoved = comparableLink(fetched.url) !== comparableLink(target.healthy?.url ?? target.url);
  if (!judgement?.rows.length)
    return (
      (hasMoved || !!target.entry?.isUnlisted) &&
      judgement?.finding?.kind !== "breakage" &&
      isOrdinaryPage(readPage(fetched))
    );
  return (
    hasMoved && !judgement.pairing.some((old) => old >= 0) && !isNamedAlike(judgement.rows[0], snapshot?.rows[0]?.row)
  );
}

import { InputError } from "../../errors.ts";
import {
  type Capture,
  type Check,
  type Target,
  targetsOf,
  type Watch,
  type WrapperVersion,
} from "../../model/records.ts";
import type { World } from "../../ports/world.ts";
import type { OfferVerdict } from "../../readers/offers/health/judge.ts";
import {
  learnOffers,
  type OfferExample,
  type OfferExamplePage,
  type OfferWrapper,
} from "../../readers/offers/wrapper/wrapper.ts";
import { WatchArchive } from "../../store/archive.ts";
import { wakeHostsOf } from "../../store/hosts.ts";
import { each, moveTarget, type TargetRecord, updateWatch } from "../../store/table.ts";
import { DAY_MS } from "../../time.ts";
import type { CheckContext } from "../judge.ts";
import type { PageSource } from "../sources.ts";
import { withVersion } from "../versions.ts";

export interface ArchivedLesson extends OfferExamplePage {
  capture: Capture;
}

/** Enough for a shop's plain, reduced and sold-out pages, and a second template. */
const MOST_LESSONS = 6;
/** A shop whose pages no one wrapper can read makes at most one new version in this time. */
const SETTLED_MS = DAY_MS;
const REST_AFTER_FAILURE_MS = 10 * 60_000;
/** The first few versions come within a shop's first pages, when few have been read without a wrapper. */
const EARLY_VERSIONS = 4;

/** Teaches the wrapper from a page that it missed or misread, and gives the standard with the version then in use. */
export async function learnFrom(
  world: World,
  standard: CheckContext,
  lesson: ArchivedLesson,
  origin: NonNullable<OfferVerdict["lesson"]>["origin"],
  source: PageSource,
): Promise<CheckContext> {
  const { watch, snapshot } = standard;
  const nowMs = world.clock.nowMs();
  const { atMs, lessons: captures = [] } = watch.versions[watch.wrapperVersion - 1] as WrapperVersion;
  const isRedesign = !!snapshot?.offer?.isWrapped && snapshot.wrapperVersion === watch.wrapperVersion;
  const mayForget = isRedesign || nowMs - atMs > SETTLED_MS;
  const rests = nowMs - (watch.lessonFailedAtMs ?? 0) < REST_AFTER_FAILURE_MS && !isRedesign;
  const isOwners = watch.pinned || !!(standard.wrapper as OfferWrapper).overrules;
  if (isOwners || rests || (captures.length >= MOST_LESSONS && !mayForget)) return standard;
  // A page from before a redesign would teach the old layout again.
  const earlier = isRedesign ? [] : await earlierLessons(world, standard, lesson.capture);
  const tries = [[...earlier, lesson], ...(mayForget && earlier.length ? [[lesson]] : [])];
  for (const lessons of tries) {
    const wrapper = attemptOffers(lessons);
    if (!wrapper) continue;
    await source.archive?.();
    const published = await publishOffers(world, watch, wrapper, lessons, origin);
    return published ? { ...standard, watch: published, wrapper } : standard;
  }
  await updateWatch(world.table, watch.id, (current) => ({ ...current, lessonFailedAtMs: nowMs }));
  return standard;
}

export function attemptOffers(lessons: OfferExamplePage[]): OfferWrapper | undefined {
  try {
    return learnOffers(lessons.slice(-MOST_LESSONS));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  }
}

/** The lessons of the version in use, but for that of a page which is about to teach anew. */
export async function earlierLessons(
  world: World,
  { watch, wrapper }: CheckContext,
  { url }: Capture,
): Promise<ArchivedLesson[]> {
  const archive = new WatchArchive(world.archive, watch.id);
  const lessons = (watch.versions[watch.wrapperVersion - 1]?.lessons ?? []).map(async ({ capture }, at) => ({
    capture,
    raw: { ...capture, bytes: await archive.bytes(capture) },
    example: wrapper.examples[at] as unknown as OfferExample,
  }));
  return (await Promise.all(lessons)).filter(({ capture }) => capture.url !== url);
}

/** Stores the next version, unless the one that it was made from has been replaced meanwhile. */
export async function publishOffers(
  world: World,
  watch: Watch,
  wrapper: OfferWrapper,
  lessons: ArchivedLesson[],
  origin: WrapperVersion["origin"],
): Promise<Watch | undefined> {
  const hash = await new WatchArchive(world.archive, watch.id).putWrapper(wrapper);
  const captures = lessons
    .slice(-MOST_LESSONS)
    .map(({ capture }) => ({ capture: { ...capture, validators: undefined } }));
  const version = { hash, atMs: world.clock.nowMs(), origin, lessons: captures };
  const published = await updateWatch(world.table, watch.id, (current) => {
    if (current.wrapperVersion !== watch.wrapperVersion || (current.pinned && origin !== "taught")) return undefined;
    // The watch's record is read at every check, and only the latest version is ever taught further.
    const versions = current.versions.map((one) => ({ ...one, lessons: undefined }));
    return withVersion({ ...current, versions }, version);
  });
  if (published && published.targetCount > 1) await lookAgain(world, published, lessons.at(-1)?.capture.url);
  return published;
}

/** A check that taught the version in use and died before its commit may not have told the other pages of it. */
export async function resumeLesson(world: World, watch: Watch, { last }: Target, { url }: Capture): Promise<boolean> {
  const { origin, lessons } = watch.versions[watch.wrapperVersion - 1] as WrapperVersion;
  const isOwn = origin !== "taught" && lessons?.at(-1)?.capture.url === url;
  if (!isOwn || watch.pinned || (last?.wrapperVersion ?? 1) >= watch.wrapperVersion) return false;
  if (watch.targetCount > 1) await lookAgain(world, watch, url);
  return origin === "repaired";
}

/** Pages that were broken, seemed to have no offers or may have been misread meet a new version at once. */
async function lookAgain(world: World, watch: Watch, teacher: string | undefined): Promise<void> {
  const archive = new WatchArchive(world.archive, watch.id);
  const isTaught = watch.versions.at(-1)?.origin === "taught";
  const isMeant = async ({ status, rows, snapshot }: Check): Promise<boolean> => {
    if (status === "broken" || (isTaught && rows > 0)) return true;
    if (watch.wrapperVersion > EARLY_VERSIONS) return false;
    return !rows || (await archive.snapshot(snapshot))?.offer?.source === "visible";
  };
  const moved: TargetRecord[] = [];
  for await (const head of each<Target>(world.table, targetsOf(watch.id))) {
    const { last, awaitsRepair, nextCheckMs } = head.data;
    if (!last?.capture || last.capture.url === teacher || last.wrapperVersion === watch.wrapperVersion) continue;
    if (awaitsRepair || nextCheckMs === null) continue;
    const next = (await isMeant(last)) && (await moveTarget(world.table, head, { ...head.data, awaitsCheck: true }));
    if (next) moved.push(next);
  }
  await wakeHostsOf(world, moved);
}

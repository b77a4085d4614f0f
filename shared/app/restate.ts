import { isDeepStrictEqual } from "node:util";
import { followerOf } from "../checking/follow/read.ts";
import { PageError, unlessRefused } from "../errors.ts";
import type { Overview } from "../history/overview.ts";
import type { Capture } from "../model/check.ts";
import { formerNames } from "../model/columns.ts";
import type { FiledWrapper, WatchNotes } from "../model/filed-wrapper.ts";
import type { Target } from "../model/job.ts";
import type { StoredWrapper } from "../model/reader.ts";
import { NO_RESULTS } from "../model/reading.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { readerOf } from "../readers/readers.ts";
import { archiveOf, ifSwept, wrapperOf } from "../store/archive.ts";
import { filedForm } from "../watch-file/wrappers.ts";

// A watch's wrappers as a file has them. None of it depends on today's rows, so a file stays as it is while they change.

/** A new watch tries its wrapper on as many pages. */
const PAGES_TRIED = 3;

/** Only a wrapper of offers does not say whose it is. */
const labelled = ({ reader }: Watch, wrapper: StoredWrapper): StoredWrapper =>
  reader === "offers" ? { ...wrapper, reader } : wrapper;

const hiddenIn = (watch: Watch, wrapper: StoredWrapper): StoredWrapper => readerOf(watch).hide?.(wrapper) ?? wrapper;

/** Undefined for a watch that learns all by itself what it needs, or whose keys say it all. */
export async function restatedWrapper(
  world: World,
  { watch, targets }: Overview,
  isPrivate: boolean,
): Promise<object | undefined> {
  if (watch.reader === "text" || (watch.reader === "offers" && !(await wasTaught(world, watch)))) return undefined;
  const former = watch.follow ? formerNames(watch.columns) : [];
  const notes = { empty: emptyOf(targets), pinned: watch.pinned || undefined };
  const captures = targets.flatMap(goodPagesOf).slice(0, PAGES_TRIED);
  return restated(world, watch, captures, isPrivate, { ...notes, formerColumns: former.length ? former : undefined });
}

/** A first version has examples only if its owner pointed out the price, or it came from a file. */
async function wasTaught(world: World, watch: Watch): Promise<boolean> {
  if (watch.versions.slice(0, watch.wrapperVersion).some(({ origin }) => origin === "taught")) return true;
  return !!(await wrapperOf(world, watch, 1).catch(ifSwept))?.examples.length;
}

export async function restatedFollowWrapper(
  world: World,
  { watch, targets }: Overview,
  isPrivate: boolean,
): Promise<object | undefined> {
  if (!watch.follow || !watch.settings.followExamples.length) return undefined;
  const snapshot = await archiveOf(world, watch).snapshot(targets[0]?.last?.snapshot).catch(ifSwept);
  const captures = (snapshot?.rows ?? []).flatMap(({ own }) => own?.read?.capture ?? []).slice(0, PAGES_TRIED);
  return restated(world, followerOf(watch, watch.follow), captures, isPrivate, {});
}

const goodPagesOf = ({ healthy, last }: Target): Capture[] => [
  ...(healthy ? [healthy] : []),
  ...(last?.capture && last.reasons.some(({ rule }) => rule === NO_RESULTS) ? [last.capture] : []),
];

/** A page that was taken for empty is known by its build alone, since its words may be its visitor's. */
function emptyOf(targets: Target[]): unknown {
  const empty = targets.find((target) => target.empty)?.empty;
  return typeof empty === "object" ? { ...empty, texts: [] } : empty;
}

async function restated(
  world: World,
  watch: Watch,
  captures: Capture[],
  isPrivate: boolean,
  notes: WatchNotes,
): Promise<object> {
  const stored = await wrapperOf(world, watch);
  const wrapper = labelled(watch, isPrivate ? hiddenIn(watch, stored) : stored);
  const usual = await usualMisfits(world, watch, stored, captures);
  return { ...filedForm(wrapper), watch: { usual: usual.length ? usual : undefined, ...notes } };
}

async function usualMisfits(
  world: World,
  watch: Watch,
  wrapper: StoredWrapper,
  captures: Capture[],
): Promise<string[]> {
  const pages = await Promise.all(captures.map((one) => archiveOf(world, watch).page(one).catch(ifSwept)));
  try {
    // Each alone, since other pages may be the ones that can be fetched.
    const misfits = pages.flatMap((page) => (page && readerOf(watch).misfits?.(wrapper, [page])) ?? []);
    return [...new Set(misfits.map(({ rule }) => rule))].sort();
  } catch (error) {
    if (error instanceof PageError) return [];
    throw error;
  }
}

/** Whether a wrapper from a file is one of a watch's versions, as it was or in today's columns. */
export async function hasHad(world: World, watch: Watch, { wrapper }: FiledWrapper): Promise<boolean> {
  const filed = filedForm(wrapper);
  const isIt = (own: StoredWrapper): boolean =>
    isDeepStrictEqual(
      unlessRefused(() => filedForm(labelled(watch, own))),
      filed,
    );
  const inAnyColumns = watch.columns ? [watch, { ...watch, columns: undefined }] : [watch];
  for (let version = watch.versions.length; version > 0; version--)
    for (const one of inAnyColumns) {
      const own = await wrapperOf(world, one, version).catch(ifSwept);
      if (own && (isIt(own) || isIt(hiddenIn(watch, own)))) return true;
    }
  return false;
}

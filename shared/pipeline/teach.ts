import { InputError } from "../errors.ts";
import { describeEmpty } from "../health/empty.ts";
import { type View, viewOf } from "../health/view.ts";
import { readPage } from "../page/decode.ts";
import type { Difference } from "../rows/diff.ts";
import { comparableLink } from "../values/link.ts";
import { type Correction, correct } from "../wrapper/correct.ts";
import { WatchArchive } from "./archive.ts";
import { healthyOutcome, standardFor } from "./check.ts";
import { commit, finish } from "./commit.ts";
import { type FetchedPage, fetchNow, pageOrThrow } from "./fetch-now.ts";
import { wakeHost } from "./hosts.ts";
import { advance, captionsIn, judge, knownFrom } from "./judge.ts";
import { reschedule } from "./manage.ts";
import { type Capture, hostOf, type Target, type Watch } from "./records.ts";
import { rollUp } from "./roll-up.ts";
import { type Head, headsOf, read, updateWatch, watchNamed } from "./store.ts";
import { withVersion } from "./versions.ts";
import type { World } from "./world.ts";

export interface Lesson extends Correction {
  /** Which of the watch's addresses it is about. By default the first that is failing, else the first. */
  url?: string | undefined;
  /** The list is truly empty. */
  empty?: boolean | undefined;
}

/** What a lesson would do. Nothing is stored until it is given to `applyLesson`. */
export interface Proposal {
  watch: Watch;
  head: Head;
  fetched: FetchedPage;
  /** The page through the wrapper in use, and through the new one. */
  current: View;
  view: View;
  /** How the rows would differ from those that stand. */
  differences: Difference[];
  isEmpty: boolean;
}

export async function proposeLesson(world: World, name: string, lesson: Lesson): Promise<Proposal> {
  const watch = await watchNamed(world.table, name);
  const head = headFor(await headsOf(world.table, watch.id), lesson.url);
  const { url } = head.data;
  const fetched = pageOrThrow(await fetchNow(world, watch, { url, givenUrl: url }), url);
  const page = readPage(fetched);
  const standard = await standardFor(world, watch, head.data);
  const known = standard.snapshot ? knownFrom(standard.snapshot).rows : [];
  const current = viewOf(page, standard.wrapper, watch.key, known);
  if (lesson.empty && current.rows.length)
    throw new InputError(
      `The list is not empty: the wrapper finds ${current.rows.length} rows. Strike one out with --not.`,
    );
  const wrapper = lesson.empty ? standard.wrapper : correct(standard.wrapper, page, lesson, watch.key);
  const view = viewOf(page, wrapper, watch.key, known, true);
  const next = { ...standard, watch: { ...watch, wrapperVersion: watch.versions.length + 1 } };
  return { watch, head, fetched, current, view, differences: advance(view, next).differences, isEmpty: !!lesson.empty };
}

function headFor(heads: Head[], url: string | undefined): Head {
  const head = url
    ? heads.find(({ data }) => comparableLink(data.url) === comparableLink(url))
    : (heads.find(({ data }) => data.last?.status === "broken") ??
      heads.find(({ data }) => data.failures > 0) ??
      heads[0]);
  if (!head) throw new InputError(`${url} is not one of this watch's addresses. "wrapwatch show" lists them.`);
  return head;
}

/** Stores the new version, and commits its page on the owner's word, without the health test. */
export async function applyLesson(world: World, proposal: Proposal): Promise<Watch> {
  const { view, fetched, isEmpty } = proposal;
  const archive = new WatchArchive(world.archive, proposal.watch.id);
  const capture = await archive.putPage(fetched, world.clock.nowMs());
  // On a page that passes the health test, the news is committed first. What the lesson then alters is no news.
  const isCorrection = !isEmpty && (await commitIfHealthy(world, proposal, capture));
  const watch = isEmpty ? proposal.watch : await storeVersion(world, proposal);
  const head = await freshHead(world, watch, proposal.head);
  if (!head) return watch;
  const { healthy, url } = head.data;
  const standard = await standardFor(world, watch, head.data);
  const known = standard.snapshot ? knownFrom(standard.snapshot).rows : [];
  const { snapshot, differences } = advance(
    viewOf(view.page, view.wrapper, watch.key, known, true),
    standard,
    !isEmpty,
  );
  const moved = await commit(world, watch, head, {
    status: "ok",
    reason: isEmpty ? "The empty list was accepted." : `Version ${watch.wrapperVersion} was taught.`,
    capture,
    result: { before: standard.snapshot, snapshot, differences: isCorrection ? [] : differences },
    notes: isEmpty ? { empty: describeEmpty(view.page, healthy ? await archive.page(healthy) : undefined) } : {},
  });
  if (moved?.due) await wakeHost(world, hostOf(url), moved.due.atMs);
  // The watch's other failing pages need not sit out their back-off before they meet the new version.
  if (!isEmpty && !watch.paused) await reschedule(world, watch.id, world.clock.nowMs(), ({ failures }) => failures > 0);
  await rollUp(world, watch.id);
  return watch;
}

async function freshHead(world: World, watch: Watch, address: Head): Promise<Head | undefined> {
  const head = await read<Target>(world.table, address);
  return head && finish(world, watch, head);
}

async function commitIfHealthy(
  world: World,
  { watch, head: address, view }: Proposal,
  capture: Capture,
): Promise<boolean> {
  const head = await freshHead(world, watch, address);
  if (!head) return false;
  const standard = await standardFor(world, watch, head.data);
  const judgement = judge(view.page, standard);
  return (
    !judgement.finding && !!(await commit(world, watch, head, healthyOutcome(judgement, capture, head.data, standard)))
  );
}

async function storeVersion(world: World, { watch, view }: Proposal): Promise<Watch> {
  const hash = await new WatchArchive(world.archive, watch.id).putWrapper(view.wrapper);
  const stored = await updateWatch(world.table, watch.id, (current) =>
    withVersion(current, { hash, atMs: world.clock.nowMs(), origin: "taught", captions: captionsIn(view) }),
  );
  if (!stored) throw new InputError(`The watch "${watch.name}" was removed meanwhile.`);
  return stored;
}

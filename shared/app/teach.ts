import { rollUp } from "../alerts/roll-up.ts";
import { type NextSnapshot, nextSnapshot } from "../checking/advance.ts";
import { contextFor, healthyOutcome } from "../checking/check.ts";
import { commit } from "../checking/commit.ts";
import { pageOrThrow } from "../checking/fetch-now.ts";
import { finish } from "../checking/finish.ts";
import { type CheckContext, captionsIn, knownFrom } from "../checking/judge.ts";
import { linkAfter } from "../checking/list/links.ts";
import { snapshotOfPage } from "../checking/list/page-standard.ts";
import { type ListProgress, listFrom } from "../checking/list/pass.ts";
import { walk } from "../checking/list/walk.ts";
import { applyOfferLesson, type OfferProposal, proposeOfferLesson } from "../checking/offers/teach-offers.ts";
import { heldPages, type PageSource } from "../checking/sources.ts";
import { withVersion } from "../checking/versions.ts";
import { InputError, PageError } from "../errors.ts";
import { readPage } from "../html/encode.ts";
import type { Page } from "../html/page.ts";
import { hostOf, type Target, type Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { type Correction, correct } from "../readers/examples/generalise/correct.ts";
import { describeEmpty } from "../readers/examples/health/empty.ts";
import { type View, viewOf } from "../readers/examples/health/view.ts";
import { coversExamples } from "../readers/examples/learn.ts";
import { isDetail } from "../readers/examples/wrapper/wrapper.ts";
import type { Difference } from "../rows/diff.ts";
import { WatchArchive } from "../store/archive.ts";
import { wakeHost } from "../store/hosts.ts";
import { read, type TargetRecord, targetRecordsOf, updateWatch, watchNamed } from "../store/table.ts";
import { comparableLink } from "../values/link.ts";
import { reschedule } from "./manage.ts";

export interface Lesson extends Correction {
  /** Which of the watch's addresses it is about. By default the first that is failing, else the first. */
  url?: string | undefined;
  /** The list is truly empty. */
  empty?: boolean | undefined;
}

/** What a lesson would do. Nothing is stored until it is given to `applyLesson`. */
export interface Proposal {
  watch: Watch;
  head: TargetRecord;
  source: ReturnType<typeof heldPages>;
  /** The lesson's page through the new wrapper. */
  view: View;
  /** How the rows would differ from those that stand. */
  differences: Difference[];
  isEmpty: boolean;
}

export async function proposeLesson(world: World, name: string, lesson: Lesson): Promise<Proposal | OfferProposal> {
  const watch = await watchNamed(world.table, name);
  const head = headFor(await targetRecordsOf(world.table, watch.id), lesson.url);
  if (watch.readsOffers) return proposeOfferLesson(world, watch, head, lesson);
  const standard = await contextFor(world, watch, head.data);
  const source = heldPages(world, head.data, standard);
  const { page, index } = await pageOfLesson(source, head.data, standard, lesson);
  const known = standard.snapshot ? knownFrom(snapshotOfPage(standard.snapshot, index)).rows : [];
  const found = lesson.empty ? viewOf(page, standard.wrapper, watch.key, known).rows.length : 0;
  if (found) throw new InputError(`The list is not empty: the wrapper finds ${found} rows. Strike one out with --not.`);
  const wrapper = lesson.empty ? standard.wrapper : correct(standard.wrapper, page, lesson, watch.key);
  const view = viewOf(page, wrapper, watch.key, known, true);
  return { ...(await proposeWrapper(head, standard, source, view)), isEmpty: !!lesson.empty };
}

/** What taking a view's wrapper would do. It throws if that cannot read the target's pages to their end. */
export async function proposeWrapper(
  head: TargetRecord,
  standard: CheckContext,
  source: Proposal["source"],
  view: View,
): Promise<Proposal> {
  const { watch } = standard;
  const next = { ...standard, wrapper: view.wrapper, watch: { ...watch, wrapperVersion: watch.versions.length + 1 } };
  const { differences } = await vouched(source, head.data, next, true);
  return { watch, head, source, view, differences, isEmpty: false };
}

export function headFor(heads: TargetRecord[], url: string | undefined): TargetRecord {
  const head = url
    ? heads.find(({ data }) => comparableLink(data.url) === comparableLink(url))
    : (heads.find(({ data }) => data.last?.status === "broken") ??
      heads.find(({ data }) => data.failures > 0) ??
      heads[0]);
  if (!head) throw new InputError(`${url} is not one of this watch's addresses. "wrapwatch show" lists them.`);
  return head;
}

/** The first page of a list that has the lesson's rows. If none has, the list's own, whose error names what is missing. */
async function pageOfLesson(
  source: PageSource,
  { url }: Target,
  standard: CheckContext,
  { examples, notRows }: Lesson,
): Promise<{ page: Page; index: number }> {
  const first = readPage(pageOrThrow((await source.get(url, 0)).fetched, url));
  const most = Math.min(standard.watch.maxPages, (standard.snapshot?.pages?.length ?? 1) + 2);
  const asked = [url];
  let page = first;
  while (!coversExamples([page], { examples: [...examples, ...notRows] })) {
    const link = asked.length < most && !isDetail(standard.wrapper) ? linkAfter({ asked, page }, standard) : undefined;
    const fetched = link && (await source.get(link.url, asked.length)).fetched;
    if (!link || !fetched?.ok) return { page: first, index: 0 };
    asked.push(link.url);
    page = readPage(fetched);
  }
  return { page, index: asked.length - 1 };
}

/** The target's pages on the owner's word, without the health test. */
async function vouched(
  source: PageSource,
  { url }: Target,
  standard: CheckContext,
  isCorrection: boolean,
): Promise<NextSnapshot & { pass: ListProgress }> {
  const { pass, fault } = await walk(source, standard, listFrom(url), true);
  if (fault) throw new PageError(`${fault.reason} Nothing was stored.`);
  return { pass, ...nextSnapshot(pass, standard, isCorrection) };
}

/** Stores the new version, and commits the pages that it was proposed on. */
export async function applyLesson(world: World, proposal: Proposal | OfferProposal): Promise<Watch> {
  if ("offers" in proposal) return applyOfferLesson(world, proposal);
  const { view, source, isEmpty } = proposal;
  await source.archive();
  // On pages that pass the health test, the news is committed first. What the lesson then alters is no news.
  const isCorrection = !isEmpty && (await commitIfHealthy(world, proposal));
  const watch = isEmpty ? proposal.watch : await storeVersion(world, proposal);
  const head = await freshHead(world, watch, proposal.head);
  if (!head) return watch;
  const { healthy, url } = head.data;
  const { pass, ...result } = await vouched(source, head.data, await contextFor(world, watch, head.data), isCorrection);
  const withRows = isEmpty && healthy ? await new WatchArchive(world.archive, watch.id).page(healthy) : undefined;
  const moved = await commit(world, watch, head, {
    status: "ok",
    reason: isEmpty ? "The empty list was accepted." : `Version ${watch.wrapperVersion} was taught.`,
    capture: pass.captures[0] ?? null,
    pages: pass.captures.length > 1 ? pass.captures : undefined,
    result: { ...result, differences: isCorrection ? [] : result.differences },
    notes: isEmpty ? { empty: describeEmpty(view.page, withRows) } : {},
  });
  if (moved?.due) await wakeHost(world, hostOf(url), moved.due.atMs);
  // The watch's other failing pages need not sit out their back-off before they meet the new version.
  if (!isEmpty && !watch.paused) await reschedule(world, watch.id, world.clock.nowMs(), ({ failures }) => failures > 0);
  await rollUp(world, watch.id);
  return watch;
}

async function freshHead(world: World, watch: Watch, address: TargetRecord): Promise<TargetRecord | undefined> {
  const head = await read<Target>(world.table, address);
  return head && finish(world, watch, head);
}

async function commitIfHealthy(world: World, { watch, head: address, source }: Proposal): Promise<boolean> {
  const head = await freshHead(world, watch, address);
  if (!head) return false;
  const standard = await contextFor(world, watch, head.data);
  const { end, pass } = await walk(source, standard, listFrom(head.data.url));
  return end === "read" && !!(await commit(world, watch, head, healthyOutcome(pass, head.data, standard)));
}

async function storeVersion(world: World, { watch, view }: Proposal): Promise<Watch> {
  const hash = await new WatchArchive(world.archive, watch.id).putWrapper(view.wrapper);
  const stored = await updateWatch(world.table, watch.id, (current) =>
    withVersion(current, { hash, atMs: world.clock.nowMs(), origin: "taught", captions: captionsIn(view) }),
  );
  if (!stored) throw new InputError(`The watch "${watch.name}" was removed meanwhile.`);
  return stored;
}

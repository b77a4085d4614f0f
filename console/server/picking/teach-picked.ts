import { applyLesson, headFor, proposeWrapper } from "../../../shared/app/teach.ts";
import { contextFor } from "../../../shared/checking/check.ts";
import { pageOrThrow } from "../../../shared/checking/fetch-now.ts";
import { type CheckContext, knownFrom } from "../../../shared/checking/judge.ts";
import { snapshotOfPage } from "../../../shared/checking/list/page-standard.ts";
import { attemptOffers, earlierLessons } from "../../../shared/checking/offers/lessons.ts";
import type { OfferProposal } from "../../../shared/checking/offers/teach-offers.ts";
import { heldPages } from "../../../shared/checking/sources.ts";
import { InputError } from "../../../shared/errors.ts";
import type { Page } from "../../../shared/html/page.ts";
import { type Capture, isHealthy, isSitemaps, type Target, type Watch } from "../../../shared/model/records.ts";
import type { World } from "../../../shared/ports/world.ts";
import { viewOf } from "../../../shared/readers/examples/health/view.ts";
import { extractRows } from "../../../shared/readers/examples/match/extract.ts";
import { isDetail, type Wrapper } from "../../../shared/readers/examples/wrapper/wrapper.ts";
import { OFFER_KEY } from "../../../shared/readers/offers/wrapper/rows.ts";
import type { OfferWrapper } from "../../../shared/readers/offers/wrapper/wrapper.ts";
import { type Action, type PickState, previewAt } from "../../../shared/readers/pickers.ts";
import { read, type TargetRecord, targetRecordsOf, watchNamed } from "../../../shared/store/table.ts";
import { type Draft, stepOf } from "./draft.ts";
import { ShownPage } from "./shown-page.ts";

export interface MendDraft extends Draft {
  head: TargetRecord;
  standard: CheckContext;
  source: ReturnType<typeof heldPages>;
  capture: Capture;
}

export const isMendDraft = (draft: Draft): draft is MendDraft => "head" in draft;

/** A watch's history is kept by its columns, so mending leaves them as they are. */
export const isMending = (action: Action): boolean => ["correct", "strike", "clear"].includes(action.do);

/** Fetches the page that a watch fails on, as it is now, and reads it with the wrapper in use. */
export async function openForMending(world: World, name: string, address?: string): Promise<MendDraft> {
  const watch = await watchNamed(world.table, name);
  const head = headFor(await targetRecordsOf(world.table, watch.id), address);
  if (isSitemaps(watch, head)) throw new InputError("A shop's sitemaps have nothing to pick. Choose one of its pages.");
  const standard = await contextFor(world, watch, head.data);
  const source = heldPages(world, head.data, standard);
  const { failedPage = 0, capture: failed } = head.data.last ?? {};
  const url = failedPage && failed ? (failed.askedUrl ?? failed.url) : head.data.url;
  const arrival = await source.get(url, failed ? failedPage : 0);
  const [fetched, capture] = [pageOrThrow(arrival.fetched, url), arrival.capture as Capture];
  const shown = new ShownPage(world, fetched, { givenUrl: watch.shop?.url ?? head.data.url, access: watch.access });
  const kind = watch.readsOffers ? "offers" : isDetail(standard.wrapper) ? "detail" : "listing";
  const first: PickState = { kind, wrapper: standard.wrapper, key: watch.readsOffers ? OFFER_KEY : watch.key };
  const known = standard.snapshot && knownFrom(snapshotOfPage(standard.snapshot, failedPage)).rows;
  const isRendered = !!watch.render;
  return {
    url,
    fetched,
    atMs: capture.atMs,
    isRendered,
    shown,
    steps: [first],
    known,
    head,
    standard,
    source,
    capture,
  };
}

/** Makes a step's wrapper the watch's next version, and commits the page that was previewed. */
export async function mendPicked(world: World, draft: MendDraft, number: number): Promise<Watch> {
  const step = stepOf(draft, number);
  const { head, standard, source, shown } = draft;
  refuseUnfit(step, shown.page);
  const { last } = (await read<Target>(world.table, head))?.data ?? {};
  // Rows from an older page would be reported as changes that never happened.
  if (last && isHealthy(last.status) && last.atMs > draft.atMs)
    throw new InputError("The watch has passed a check since this page was fetched. Open the page again.");
  if (step.kind === "offers") return applyLesson(world, await offerProposal(world, draft, step));
  const view = viewOf(
    shown.page,
    withEarlierPatterns(step.wrapper, standard, shown.page),
    standard.watch.key,
    [],
    true,
  );
  return applyLesson(world, await proposeWrapper(head, standard, source, view));
}

function refuseUnfit(step: PickState, page: Page): void {
  const { total, columns } = previewAt(step, page);
  if (!total) throw new InputError("There is no row yet. Choose a column, and click its value in the page.");
  const empty = columns.find(({ isKey, filled }) => isKey && !filled);
  if (empty) throw new InputError(`"${empty.name}" tells the rows apart, and is empty. Click one of its values.`);
  if (step.kind === "offers" && !step.example) throw new InputError("Click the product's price in the page.");
}

/** The watch's other pages may still have the old layout. Its patterns stay if they alter nothing on this one. */
function withEarlierPatterns(wrapper: Wrapper, standard: CheckContext, page: Page): Wrapper {
  const own = new Set(wrapper.patterns.map((pattern) => JSON.stringify(pattern)));
  const earlier = standard.wrapper.patterns.filter((pattern) => !own.has(JSON.stringify(pattern)));
  const findsNothing = !extractRows({ ...standard.wrapper, patterns: earlier }, page).rows.length;
  const both = { ...wrapper, patterns: [...wrapper.patterns, ...earlier] };
  const [alone, together] = [wrapper, both].map((one) => JSON.stringify(extractRows(one, page).rows));
  return findsNothing && alone === together ? both : wrapper;
}

/** A shop's earlier lessons stay if one wrapper reads them all, and this page just as it was previewed. */
async function offerProposal(world: World, draft: MendDraft, step: PickState): Promise<OfferProposal> {
  const { head, standard, source, fetched, capture, shown } = draft;
  const alone = step.wrapper as OfferWrapper;
  const lesson = { raw: fetched, capture, example: step.example as NonNullable<PickState["example"]> };
  const wasOverruling = (standard.wrapper as OfferWrapper).overrules;
  const earlier = alone.overrules && !wasOverruling ? [] : await earlierLessons(world, standard, capture);
  const learned = earlier.length ? attemptOffers([...earlier, lesson]) : undefined;
  const wrapper = learned && {
    ...learned,
    overrules: alone.overrules || wasOverruling,
    isObvious: learned.isObvious && alone.isObvious,
  };
  const seen = (one: Wrapper): string => JSON.stringify(previewAt({ ...step, wrapper: one }, shown.page).rows);
  const isSame = wrapper && seen(wrapper) === seen(alone);
  const taught = isSame ? { wrapper, lessons: [...earlier, lesson] } : { wrapper: alone, lessons: [lesson] };
  return { watch: standard.watch, head, source, learned: taught, offers: [], differences: [], isEmpty: false };
}

import { type Summary, summarise } from "../alerts/summary.ts";
import { checkAmounts, ruleFieldsOf } from "../alerts/validate.ts";
import { commitRows } from "../checking/check.ts";
import { checkJobs, type Progress } from "../checking/check-now.ts";
import { paceWarningFor } from "../checking/pace.ts";
import { contextFor } from "../checking/read/context.ts";
import { fetchNow } from "../checking/read/fetch.ts";
import { heldPages } from "../checking/read/pages.ts";
import { readTarget } from "../checking/read/read-target.ts";
import { InputError } from "../errors.ts";
import { finderFor, searches } from "../finders/finders.ts";
import type { Survey } from "../history/overview.ts";
import { pageOf } from "../html/encode.ts";
import { saysNoResults } from "../html/regions/no-results.ts";
import { sumBy } from "../lists.ts";
import { hostOf } from "../model/address.ts";
import type { Check } from "../model/check.ts";
import type { RowsPreview, StoredWrapper, Teaching } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import { type FetchedBody, isRefusal, pageOrThrow } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { isData } from "../readers/any-page.ts";
import { READERS, readerFor } from "../readers/readers.ts";
import type { Reason } from "../reasons.ts";
import { archiveOf, captureOf } from "../store/archive.ts";
import { type TargetRecord, targetRecordsOf } from "../store/jobs.ts";
import { readWatch } from "../store/watches.ts";
import type { Row } from "../values/value.ts";
import { addSite } from "./add-site.ts";
import { type Borrowed, borrow, checkFit, commitEmpty, isEmptyList } from "./borrowed.ts";
import { createWatch, type FirstReading, type NewWatch, validated } from "./new-watch.ts";

export interface Added {
  watch: Watch;
  wrapper: StoredWrapper;
  /** What the wrapper made of the pages that it was learned from or, for a site, its first rows. */
  preview: RowsPreview & { pages: number };
  summary: Summary;
  /** Addresses that are left for the scheduler to read first. */
  unread: number;
  /** The pages that the first checks read. */
  pages: number;
  /** How far a site has been read. */
  survey?: Survey | undefined;
  /** Set when the hosts' pace cannot keep up with the schedule. */
  warning?: Reason | undefined;
}

/** A page that was fetched before its watch was stored. */
export interface FirstPage {
  /** Its place among the watch's addresses. */
  index: number;
  fetched: FetchedBody;
  atMs: number;
  /** It is a list with no results. */
  isEmpty?: boolean;
}

/** The examples must be on the first addresses, since each is fetched before anything is stored. */
const MOST_TAUGHT = 10;
const MOST_READ_AT_ONCE = 50;

/** Learns a wrapper and stores a watch, whose first rows are its baseline. Nothing is stored if learning fails. */
export async function addWatch(world: World, request: NewWatch, progress: Progress = {}): Promise<Added> {
  return (searches(finderFor(request.settings)) ? addSite : addPages)(world, validated(request), progress);
}

async function addPages(world: World, request: NewWatch, progress: Progress): Promise<Added> {
  const { watch, records, first } = await createWatch(world, request, (id) => learn(world, id, request, progress));
  const checks: Check[] = [];
  const unread = new Set(records);
  for (const page of first.pages) {
    const record = records[page.index] as TargetRecord;
    const check = page.isEmpty
      ? await commitEmpty(world, watch, record, page, first.borrowed?.page)
      : await commitFirstPage(world, watch, record, page);
    if (check) checks.push(check);
    if (check) unread.delete(record);
  }
  const rest = [...unread].slice(0, MOST_READ_AT_ONCE);
  checks.push(...(await checkJobs(world, watch, rest, progress)));
  return {
    watch,
    wrapper: first.learned.wrapper,
    preview: { ...(await withFollowed(world, watch, first.preview)), pages: first.pages.length },
    summary: summarise(watch, checks),
    unread: unread.size - rest.length,
    pages: sumBy(checks, (check) => check.pages?.length ?? 1),
    warning: await paceWarningOf(world, watch, request.urls, checks),
  };
}

/** The rows as they are stored, where those have fields that the list's page lacks. */
async function withFollowed(world: World, watch: Watch, preview: RowsPreview): Promise<RowsPreview> {
  if (!watch.follow) return preview;
  const [target] = await targetRecordsOf(world.table, watch.id);
  const stored = (await archiveOf(world, watch).snapshot(target?.data.last?.snapshot))?.rows ?? [];
  return stored.length ? { ...preview, rows: stored.slice(0, preview.rows.length).map(({ row }) => row) } : preview;
}

/** Says so if the hosts' pace cannot keep up with the schedule. An address without a check counts as one page. */
export function paceWarningOf(
  world: World,
  { settings }: Watch,
  urls: string[],
  checks: Check[] = [],
): Promise<Reason | undefined> {
  const pages = new Map(checks.map((check) => [check.url, check.pages?.length]));
  const requests = new Map<string, number>();
  for (const url of urls) requests.set(hostOf(url), (requests.get(hostOf(url)) ?? 0) + (pages.get(url) ?? 1));
  return paceWarningFor(world, settings, requests);
}

async function learn(
  world: World,
  id: string,
  request: NewWatch,
  progress: Progress,
): Promise<FirstReading & { pages: FirstPage[]; preview: RowsPreview; borrowed: Borrowed | undefined }> {
  const { settings, urls } = request;
  const borrowed = await borrow(world, { id, settings }, { ...request, givenUrl: urls[0] as string });
  const pages = await fetchFirstPages(world, id, borrowed ? { ...request, teaching: {} } : request, progress);
  const fetched = pages.map((page) => page.fetched);
  const { reader, wrapper } = borrowed ?? learnedOn(fetched, request);
  const taught = READERS[reader].preview(wrapper, borrowed?.page ? [borrowed.page] : fetched);
  const reported = wrapper.fields.filter(({ name }) => !settings.ignore.includes(name));
  const candidates = reported.some(({ type }) => type === "text" || type === "link") ? reported : wrapper.fields;
  const key = request.key ?? READERS[reader].keyFor(taught.rows.length ? taught.rows : wrapper.examples, candidates);
  const areEmpty = request.filed
    ? checkFit(request.filed, fetched, key)
    : fetched.map((page) => !!borrowed && isEmptyList(page, borrowed, key));
  for (const [at, page] of pages.entries()) page.isEmpty = !!areEmpty[at];
  checkRuleCurrencies(request, { reader, key, learned: { wrapper } }, fetched, taught.rows);
  const filled = pages.filter(({ isEmpty }) => !isEmpty).map((page) => page.fetched);
  const preview = borrowed && !borrowed.page ? READERS[reader].preview(wrapper, filled) : taught;
  return { reader, key, learned: { wrapper }, listPage: borrowed?.page ?? filled[0], pages, preview, borrowed };
}

/** Refuses a rule in another currency than the rows of these pages have. */
export function checkRuleCurrencies(
  { settings, urls }: NewWatch,
  { reader, key, learned }: FirstReading,
  pages: FetchedBody[],
  rows: Row[],
): void {
  // Addresses that have not been read may be other shops, in other currencies.
  if (!settings.follow && new Set(urls.map(hostOf)).size <= new Set(pages.map(({ url }) => hostOf(url))).size)
    checkAmounts(settings.when, ruleFieldsOf({ reader, key, settings }, learned.wrapper), rows);
}

function learnedOn(pages: FetchedBody[], { teaching, settings }: NewWatch): Borrowed {
  // Only a list has further pages, or rows to follow.
  const isList = !!settings.pageTemplate || (settings.follow && !teaching.kind);
  const asked: Teaching = isList ? { ...teaching, kind: "listing" } : teaching;
  const reader = readerFor(pages, asked);
  try {
    return { reader, wrapper: READERS[reader].learn(pages, settings.follow ? asked : teaching) };
  } catch (error) {
    if (!(error instanceof InputError && pages.every((page) => !isData(page) && saysNoResults(pageOf(page)))))
      throw error;
    throw new InputError("The page says that it has no results, so there is no row to learn from.", {
      remedy: { do: "learn-elsewhere" },
    });
  }
}

async function fetchFirstPages(
  world: World,
  id: string,
  { urls, teaching, settings }: NewWatch,
  { onWait }: Progress,
): Promise<FirstPage[]> {
  const pages: FirstPage[] = [];
  const { examples = [] } = teaching;
  const awaited = examples.flatMap((example) => Object.values(example).slice(0, 1));
  for (const [index, url] of urls.slice(0, MOST_TAUGHT).entries()) {
    const answer = await fetchNow(world, { id, settings }, { url, givenUrl: url, awaited }, onWait);
    // One dead address among many is a result of the watch, not a reason to refuse it.
    const isPassedOver =
      !answer.ok && !isRefusal(answer) && (pages.length > 0 || index < Math.min(urls.length, MOST_TAUGHT) - 1);
    if (!isPassedOver) pages.push({ index, fetched: pageOrThrow(answer, url), atMs: world.clock.nowMs() });
    // Pages beyond the examples' own show which features of a detail page last.
    const fetched = pages.map((page) => page.fetched);
    if (pages.length >= 3 && READERS[readerFor(fetched, teaching)].covers(fetched, examples)) break;
  }
  return pages;
}

/** Commits a page that was learned from as its target's first check, unless there is more to fetch or it fails. */
export async function commitFirstPage(
  world: World,
  { id }: Watch,
  record: TargetRecord,
  { fetched, atMs }: Omit<FirstPage, "index">,
): Promise<Check | undefined> {
  // An earlier page may have taught the wrapper.
  const watch = await readWatch(world.table, id);
  if (!watch || watch.follow) return undefined;
  const { url } = record.data;
  const context = await contextFor(world, watch, record.data);
  const held = heldPages(world, context, [[url, { fetched, capture: captureOf(fetched, url, atMs) }]]);
  const source = { ...held, hasTime: async () => false };
  const result = await readTarget(source, context);
  return (result.end === "read" && (await commitRows(world, record, context, source, result))?.data.last) || undefined;
}

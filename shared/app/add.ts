import { type Summary, summarise } from "../alerts/summary.ts";
import { checkCurrencies, ruleFieldsOf } from "../alerts/validate.ts";
import { commitRows } from "../checking/check.ts";
import { checkJobs, type Progress } from "../checking/check-now.ts";
import { paceWarningFor } from "../checking/pace.ts";
import { contextFor } from "../checking/read/context.ts";
import { fetchNow } from "../checking/read/fetch.ts";
import { heldPages } from "../checking/read/pages.ts";
import { readTarget } from "../checking/read/read-target.ts";
import { finderFor, searches } from "../finders/finders.ts";
import type { Survey } from "../history/overview.ts";
import { hostOf } from "../model/address.ts";
import type { Check } from "../model/check.ts";
import type { RowsPreview, StoredWrapper } from "../model/reader.ts";
import type { Watch } from "../model/watch.ts";
import { type FetchedBody, isRefusal, pageOrThrow } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { READERS, readerFor } from "../readers/readers.ts";
import type { Reason } from "../reasons.ts";
import { captureOf } from "../store/archive.ts";
import type { JobRecord, TargetRecord } from "../store/jobs.ts";
import { readWatch } from "../store/watches.ts";
import { addSite } from "./add-site.ts";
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
    const check = await commitFirstPage(world, watch, records[page.index] as TargetRecord, page);
    if (check) checks.push(check);
    if (check) unread.delete(records[page.index] as JobRecord);
  }
  const rest = [...unread].slice(0, MOST_READ_AT_ONCE);
  checks.push(...(await checkJobs(world, watch, rest, progress)));
  return {
    watch,
    wrapper: first.learned.wrapper,
    preview: { ...first.preview, pages: first.pages.length },
    summary: summarise(watch, checks),
    unread: unread.size - rest.length,
    pages: checks.reduce((sum, check) => sum + (check.pages?.length ?? 1), 0),
    warning: await paceWarningFor(world, watch.settings, requestsByHost(request.urls, checks)),
  };
}

function requestsByHost(urls: string[], checks: Check[]): Map<string, number> {
  const pages = new Map(checks.map((check) => [check.url, check.pages?.length]));
  const requests = new Map<string, number>();
  for (const url of urls) requests.set(hostOf(url), (requests.get(hostOf(url)) ?? 0) + (pages.get(url) ?? 1));
  return requests;
}

async function learn(
  world: World,
  id: string,
  request: NewWatch,
  progress: Progress,
): Promise<FirstReading & { pages: FirstPage[]; preview: RowsPreview }> {
  const { teaching, settings } = request;
  const pages = await fetchFirstPages(world, id, request, progress);
  const fetched = pages.map((page) => page.fetched);
  // Only a list has further pages.
  const reader = readerFor(fetched, settings.pageTemplate ? { kind: "listing" } : teaching);
  const wrapper = READERS[reader].learn(fetched, teaching);
  const preview = READERS[reader].preview(wrapper, fetched);
  const reported = wrapper.fields.filter(({ name }) => !settings.ignore.includes(name));
  const candidates = reported.some(({ type }) => type === "text" || type === "link") ? reported : wrapper.fields;
  const key = request.key ?? READERS[reader].keyFor(preview.rows, candidates);
  // Addresses that have not been read may be other shops, in other currencies.
  if (new Set(request.urls.map(hostOf)).size <= new Set(fetched.map(({ url }) => hostOf(url))).size)
    checkCurrencies(settings.when, ruleFieldsOf({ reader, key, settings }, wrapper), preview.rows);
  return { reader, key, learned: { wrapper }, pages, preview };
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

/** Commits a page that was learned from as its target's first check, unless its list goes on or it fails. */
export async function commitFirstPage(
  world: World,
  { id }: Watch,
  record: TargetRecord,
  { fetched, atMs }: Omit<FirstPage, "index">,
): Promise<Check | undefined> {
  // An earlier page may have taught the wrapper.
  const watch = await readWatch(world.table, id);
  if (!watch) return undefined;
  const { url } = record.data;
  const context = await contextFor(world, watch, record.data);
  const held = heldPages(world, context, [[url, { fetched, capture: captureOf(fetched, url, atMs) }]]);
  const source = { ...held, hasTime: async () => false };
  const result = await readTarget(source, context);
  return (result.end === "read" && (await commitRows(world, record, context, source, result))?.data.last) || undefined;
}

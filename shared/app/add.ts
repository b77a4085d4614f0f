import { checkChannels } from "../alerts/validate.ts";
import { contextFor, healthyOutcome } from "../checking/check.ts";
import { checkTargets, type Progress } from "../checking/check-heads.ts";
import { commit } from "../checking/commit.ts";
import { type FetchedBody, fetchNow, isRefusal, pageOrThrow } from "../checking/fetch-now.ts";
import { listFrom } from "../checking/list/pass.ts";
import { walk } from "../checking/list/walk.ts";
import { checkOffers } from "../checking/offers/check-offers.ts";
import type { PageSource } from "../checking/sources.ts";
import { InputError } from "../errors.ts";
import { readPage } from "../html/encode.ts";
import type { Page } from "../html/page.ts";
import { nextPageOf } from "../html/pager/next-page.ts";
import { type Check, hostOf, type Watch } from "../model/records.ts";
import { checkSettings } from "../model/settings.ts";
import { type Summary, summarise } from "../model/summary.ts";
import type { World } from "../ports/world.ts";
import { coversExamples, saysNothing, type Teaching, wrapperFrom } from "../readers/examples/learn.ts";
import { type Extraction, extractRows } from "../readers/examples/match/extract.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { readProduct } from "../readers/offers/product/product.ts";
import { UNTAUGHT } from "../readers/offers/wrapper/wrapper.ts";
import { inferKey, layoutOf } from "../rows/key.ts";
import { paceWarningFor } from "../scheduling/pace.ts";
import { captureOf, WatchArchive } from "../store/archive.ts";
import { nameAddress, readWatch, type TargetRecord } from "../store/table.ts";
import { discard } from "./manage.ts";
import { checkedOfferKey, type NewWatch, nameTaken, newWatchId, storeWatch, validated } from "./new-watch.ts";

export interface Added {
  watch: Watch;
  wrapper: Wrapper;
  /** What the wrapper made of the pages that it was learned from. */
  extractions: Extraction[];
  summary: Summary;
  /** Addresses that are left for the scheduler to read first. */
  unread: number;
  /** The pages that the first checks read. */
  pages: number;
  /** Set when the hosts' pace cannot keep up with the schedule. */
  warning?: string | undefined;
}

interface Taught {
  index: number;
  fetched: FetchedBody;
  page: Page;
}

/** The examples must be on the first addresses, since each is fetched before anything is stored. */
const MOST_TAUGHT = 10;
const MOST_READ_AT_ONCE = 50;

/** Learns a wrapper and stores a watch, whose first rows are its baseline. Nothing is stored if learning fails. */
export async function addWatch(world: World, unchecked: NewWatch, progress: Progress = {}): Promise<Added> {
  const request = validated(unchecked);
  if (await world.table.get(nameAddress(request.name))) throw nameTaken(request.name);
  await checkChannels(world, request.settings);
  const id = newWatchId();
  const { taught, wrapper, extractions, ...traits } = await learn(world, id, request, progress).catch(async (error) => {
    await discard(world, id);
    throw error;
  });
  const { watch, heads } = await storeWatch(world, id, request, wrapper, traits);
  const checks: Check[] = [];
  const untaught = new Set(heads);
  for (const one of taught) {
    const check = await baseline(world, watch, wrapper, heads[one.index] as TargetRecord, one);
    if (check) checks.push(check);
    if (check) untaught.delete(heads[one.index] as TargetRecord);
  }
  const rest = [...untaught].slice(0, MOST_READ_AT_ONCE);
  checks.push(...(await checkTargets(world, watch, rest, progress)));
  const pages = checks.reduce((sum, check) => sum + (check.pages?.length ?? 1), 0);
  const warning = await paceWarningFor(world, watch, requestsByHost(request.urls, checks));
  const unread = untaught.size - rest.length;
  return { watch, wrapper, extractions, summary: summarise(watch, checks), unread, pages, warning };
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
): Promise<{ taught: Taught[]; wrapper: Wrapper; extractions: Extraction[] } & Pick<Watch, "key" | "readsOffers">> {
  await request.prepare?.(world, id, request.urls);
  const taught = await fetchTaught(world, id, request, progress);
  const pages = taught.map(({ page }) => page);
  if (isForOffers(pages, request.teaching, request.settings.pageTemplate))
    return {
      taught,
      wrapper: UNTAUGHT,
      extractions: [],
      key: checkedOfferKey(request),
      readsOffers: true,
    };
  const wrapper = wrapperOf(pages, request.teaching);
  const extractions = pages.map((page) => extractRows(wrapper, page));
  const rows = extractions.flatMap((extraction) => extraction.rows);
  const reported = wrapper.fields.filter(({ name }) => !request.settings.ignore.includes(name));
  const names =
    request.key ??
    inferKey(rows, reported.some(({ type }) => type === "text" || type === "link") ? reported : wrapper.fields);
  const key = layoutOf(wrapper.fields, names).key.map(({ name }) => name);
  checkSettings(request.settings, wrapper, key);
  return { taught, wrapper, extractions, key };
}

/** On product pages, an owner who says nothing of rows or columns wants the offers. */
export function isForOffers(pages: Page[], teaching: Teaching, pageTemplate?: string): boolean {
  const isProduct = (page: Page): boolean => readProduct(page).offers.length > 0;
  return saysNothing(teaching) && !pageTemplate && pages.filter(isProduct).length * 2 >= pages.length;
}

function wrapperOf(pages: Page[], teaching: Teaching): Wrapper {
  try {
    return wrapperFrom(pages, teaching);
  } catch (error) {
    if (!(error instanceof InputError) || coversExamples(pages, teaching) || !pages.some((page) => nextPageOf(page)))
      throw error;
    throw new InputError(`${error.message} The list has further pages, and the examples must be on its first.`);
  }
}

async function fetchTaught(
  world: World,
  id: string,
  { urls, teaching, settings }: NewWatch,
  { onWait }: Progress,
): Promise<Taught[]> {
  const taught: Taught[] = [];
  const awaited = teaching.examples?.flatMap((example) => Object.values(example).slice(0, 1));
  for (const [index, url] of urls.slice(0, MOST_TAUGHT).entries()) {
    const answer = await fetchNow(world, { ...settings, id }, { url, givenUrl: url, awaited }, onWait);
    // One dead address among many is a result of the watch, not a reason to refuse it.
    const isPassedOver =
      !answer.ok && !isRefusal(answer) && (taught.length > 0 || index < Math.min(urls.length, MOST_TAUGHT) - 1);
    const fetched = isPassedOver ? undefined : pageOrThrow(answer, url);
    if (fetched) taught.push({ index, fetched, page: readPage(fetched) });
    // Pages beyond the examples' own show which features of a detail page last.
    if (
      taught.length >= 3 &&
      coversExamples(
        taught.map(({ page }) => page),
        teaching,
      )
    )
      break;
  }
  return taught;
}

/** Commits a page that was learned from as its target's first check, unless its list goes on. */
export async function baseline(
  world: World,
  watch: Watch,
  wrapper: Wrapper,
  head: TargetRecord,
  { fetched, atMs = world.clock.nowMs() }: { fetched: FetchedBody; atMs?: number },
): Promise<Check | undefined> {
  const standard = { watch, wrapper, snapshot: undefined };
  const capture = captureOf(fetched, head.data.url, atMs);
  const source: PageSource = { get: async () => ({ fetched, capture }), isLive: false, hasTime: async () => false };
  await new WatchArchive(world.archive, watch.id).putPage(capture, fetched.bytes);
  if (watch.readsOffers) {
    // An earlier page may have taught the wrapper.
    const current = await contextFor(world, (await readWatch(world.table, watch.id)) ?? watch, head.data);
    const checked = (await checkOffers(world, head, current, {}, source))?.data;
    return (!checked?.awaitsRepair && checked?.last) || undefined;
  }
  const { end, pass } = await walk(source, standard, listFrom(head.data.url));
  if (end !== "read") return undefined;
  return (await commit(world, watch, head, healthyOutcome(pass, head.data, standard)))?.data.last ?? undefined;
}

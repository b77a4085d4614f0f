import { randomBytes } from "node:crypto";
import { InputError } from "../errors.ts";
import { readPage } from "../page/decode.ts";
import type { Page } from "../page/page.ts";
import { inferKey, layoutOf } from "../rows/key.ts";
import { nextPageOf } from "../web/next-page.ts";
import { type Extraction, extractRows } from "../wrapper/extract.ts";
import { coversExamples, type Teaching, wrapperFrom } from "../wrapper/teaching.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { checkedAddress } from "./addresses.ts";
import { captureOf, WatchArchive } from "./archive.ts";
import { healthyOutcome } from "./check.ts";
import { checkHeads, type Progress } from "./check-now.ts";
import { commit } from "./commit.ts";
import { type FetchedPage, fetchNow, isRefusal, pageOrThrow } from "./fetching/fetch-now.ts";
import { passFrom } from "./listing/pass.ts";
import { walk } from "./listing/walk.ts";
import { discard } from "./manage.ts";
import { type Check, hostOf, type Settings, STORE_FORMAT, type Target, type Watch, watchAddress } from "./records.ts";
import { wakeHost } from "./scheduling/hosts.ts";
import { paceWarningFor } from "./scheduling/pace.ts";
import { checkSettings, checkTemplate } from "./settings.ts";
import type { Source } from "./sources.ts";
import { type Head, headItem, nameAddress } from "./store.ts";
import { type Summary, summarise } from "./summary.ts";
import type { World } from "./world.ts";

export interface NewWatch {
  name: string;
  urls: string[];
  teaching: Teaching;
  key?: string[] | undefined;
  settings: Settings;
  /** Runs before the first fetch, with the id that the watch will have. What it stores goes if learning fails. */
  prepare?: ((world: World, watchId: string, urls: string[]) => Promise<void>) | undefined;
}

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
  fetched: FetchedPage;
  page: Page;
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u;
const MOST_TARGETS = 100_000;
/** The examples must be on the first addresses, since each is fetched before anything is stored. */
const MOST_TAUGHT = 10;
const MOST_READ_AT_ONCE = 50;

export function checkName(name: string): void {
  if (NAME.test(name)) return;
  throw new InputError(
    `"${name}" cannot name a watch. Use up to 64 letters, digits, dots, dashes and underscores, as in "wrapwatch add shoes URL".`,
  );
}

/** Refuses what can be refused without a page or a store, and drops repeated addresses. */
export function validated(request: NewWatch): NewWatch {
  checkName(request.name);
  const urls = [...new Set(request.urls.map(checkedAddress))];
  if (!urls.length) throw new InputError("Give the address of the page to watch, or a file of addresses with --urls.");
  if (urls.length > MOST_TARGETS)
    throw new InputError(`A watch takes at most ${MOST_TARGETS} addresses. Split them over several.`);
  checkTemplate(request.settings, urls);
  return { ...request, urls };
}

/** Learns a wrapper and stores a watch, whose first rows are its baseline. Nothing is stored if learning fails. */
export async function addWatch(world: World, unchecked: NewWatch, progress: Progress = {}): Promise<Added> {
  const request = validated(unchecked);
  if (await world.table.get(nameAddress(request.name))) throw nameTaken(request.name);
  const id = randomBytes(8).toString("hex");
  const { taught, wrapper, extractions, key } = await learn(world, id, request, progress).catch(async (error) => {
    await discard(world, id);
    throw error;
  });
  const watch = await store(world, id, request, wrapper, key);
  const heads = await storeTargets(world, watch, request.urls);
  const checks: Check[] = [];
  const untaught = new Set(heads);
  for (const one of taught) {
    const check = await baseline(world, watch, wrapper, heads[one.index] as Head, one);
    if (check) checks.push(check);
    if (check) untaught.delete(heads[one.index] as Head);
  }
  const rest = [...untaught].slice(0, MOST_READ_AT_ONCE);
  checks.push(...(await checkHeads(world, watch, rest, progress)));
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
): Promise<{ taught: Taught[]; wrapper: Wrapper; extractions: Extraction[]; key: string[] }> {
  await request.prepare?.(world, id, request.urls);
  const taught = await fetchTaught(world, id, request, progress);
  const pages = taught.map(({ page }) => page);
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

function wrapperOf(pages: Page[], teaching: Teaching): Wrapper {
  try {
    return wrapperFrom(pages, teaching);
  } catch (error) {
    if (!(error instanceof InputError) || coversExamples(pages, teaching) || !pages.some((page) => nextPageOf(page)))
      throw error;
    throw new InputError(`${error.message} The list has further pages, and the examples must be on its first.`);
  }
}

const nameTaken = (name: string): InputError =>
  new InputError(
    `There is already a watch named "${name}". Choose another name, or run "wrapwatch remove ${name}" first.`,
  );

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

async function store(
  world: World,
  id: string,
  { name, urls, settings }: NewWatch,
  wrapper: Wrapper,
  key: string[],
): Promise<Watch> {
  const atMs = world.clock.nowMs();
  const hash = await new WatchArchive(world.archive, id).putWrapper(wrapper);
  const versions: Watch["versions"] = [{ hash, atMs, origin: "added" }];
  const watch: Watch = {
    format: STORE_FORMAT,
    id,
    name,
    createdAtMs: atMs,
    key,
    ...settings,
    paused: false,
    targetCount: urls.length,
    versions,
    wrapperVersion: 1,
    pinned: false,
  };
  await world.table.put({ ...watchAddress(id), version: 1, data: watch }, { versionIs: 0 });
  if (await world.table.put({ ...nameAddress(name), version: 1, data: id }, { versionIs: 0 })) return watch;
  await discard(world, id);
  throw nameTaken(name);
}

/** Targets are stored due, so that the scheduler reads whichever of them this process does not live to read. */
async function storeTargets(world: World, watch: Watch, urls: string[]): Promise<Head[]> {
  const nowMs = world.clock.nowMs();
  const heads = urls.map((url, index) => {
    const target: Target = {
      watchId: watch.id,
      id: String(index).padStart(6, "0"),
      url,
      last: null,
      healthy: null,
      failures: 0,
      nextCheckMs: nowMs,
    };
    return headItem(target, 1);
  });
  await world.table.putEach(heads.map((item) => ({ item, condition: { versionIs: 0 } })));
  for (const host of new Set(urls.map(hostOf))) await wakeHost(world, host, nowMs);
  return heads;
}

/** Commits a page that was learned from as its target's first check, unless its list goes on. */
async function baseline(
  world: World,
  watch: Watch,
  wrapper: Wrapper,
  head: Head,
  { fetched }: Taught,
): Promise<Check | undefined> {
  const standard = { watch, wrapper, snapshot: undefined };
  const capture = captureOf(fetched, head.data.url, world.clock.nowMs());
  const source: Source = { get: async () => ({ fetched, capture }), isLive: false, mayGoOn: async () => false };
  const { end, pass } = await walk(source, standard, passFrom(head.data.url));
  if (end !== "read") return undefined;
  await new WatchArchive(world.archive, watch.id).putPage(capture, fetched.bytes);
  return (await commit(world, watch, head, healthyOutcome(pass, head.data, standard)))?.data.last ?? undefined;
}

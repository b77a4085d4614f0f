import { type Shop, STORE_FORMAT, type Target, type Watch } from "../../model/records.ts";
import type { FetchFile } from "../../ports/fetcher.ts";
import type { World } from "../../ports/world.ts";
import { WatchArchive } from "../../store/archive.ts";
import { DAY_MS } from "../../time.ts";
import { pageIdentity } from "./addresses.ts";
import { type FileRead, readNext } from "./crawl.ts";
import { type Crawl, crawlOf, isDone } from "./frontier.ts";
import { globMatcher } from "./match.ts";

export interface ListedPage {
  url: string;
  lastmod: string | null;
  /** Its sitemap could never be read before, so it may have been there all along. */
  isUnseen?: boolean | undefined;
}

/** A shop's sitemaps as far as they have been read. Plain JSON, so that it can be put aside between two files. */
export interface SitemapProgress {
  format: typeof STORE_FORMAT;
  terms: string;
  atMs: number;
  crawl: Crawl;
  /** Those that the watch's globs match, each once. */
  pages: ListedPage[];
  /** How many entries the globs left out, and one of them. */
  unmatched: { count: number; url?: string };
  /** The watch's limit of pages was reached. */
  isCut: boolean;
  failures: FileRead[];
  sitemaps: number;
}

const LONGEST_REST_MS = DAY_MS;

const termsOf = ({ sitemap, maxPages }: Watch): string => JSON.stringify([sitemap?.match, maxPages]);

/** What was put aside, if it still holds, or a fresh start. */
export async function readingFor(world: World, watch: Watch, { url, cursor }: Target): Promise<SitemapProgress> {
  const [terms, atMs] = [termsOf(watch), world.clock.nowMs()];
  const saved = cursor
    ? await new WatchArchive(world.archive, watch.id).json<SitemapProgress>("cursors", cursor)
    : undefined;
  if (saved?.terms === terms && atMs - saved.atMs < LONGEST_REST_MS) return saved;
  const unmatched = { count: 0 };
  return {
    format: STORE_FORMAT,
    terms,
    atMs,
    crawl: crawlOf(url),
    pages: [],
    unmatched,
    isCut: false,
    failures: [],
    sitemaps: 0,
  };
}

/** Reads file after file into `reading`. False if there was no time for all. */
export async function readOn(
  reading: SitemapProgress,
  watch: Watch,
  fetch: FetchFile,
  hasTime: () => Promise<boolean>,
): Promise<boolean> {
  const { pages, unmatched, crawl } = reading;
  const matches = globMatcher(watch.sitemap?.match ?? []);
  const known = new Map(pages.map((page) => [pageIdentity(page.url), page]));
  const take = ({ url, lastmod }: ListedPage): void => {
    const earlier = known.get(pageIdentity(url));
    if (earlier) earlier.lastmod = (lastmod ?? "") > (earlier.lastmod ?? "") ? lastmod : earlier.lastmod;
    else if (!matches(url)) Object.assign(unmatched, { count: unmatched.count + 1, url });
    else if (pages.length >= watch.maxPages) reading.isCut = true;
    else known.set(pageIdentity(url), pages[pages.push({ url, lastmod }) - 1] as ListedPage);
  };
  while (!isDone(crawl) && !reading.isCut) {
    const from = pages.length;
    const file = await readNext(crawl, fetch, take);
    if (wasNeverRead(file, watch.shop as Shop)) for (const page of pages.slice(from)) page.isUnseen = true;
    if (file.failure) reading.failures.push(file);
    else if (file.isSitemap) reading.sitemaps++;
    if (!(await hasTime())) return false;
  }
  return true;
}

export const wasNeverRead = ({ url, via }: FileRead, { unread }: Shop): boolean =>
  [url, ...via].some((file) => unread.includes(file));

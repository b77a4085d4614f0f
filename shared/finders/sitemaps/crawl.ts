import { PageError } from "../../errors.ts";
import type { Fetched, FetchFile } from "../../ports/fetcher.ts";
import { siteOf } from "../../values/link.ts";
import { printable, shownUrl } from "../../web/fetch/fetch-error.ts";
import { sitemapLines } from "../../web/fetch/robots-rules.ts";
import { listedAddress } from "./addresses.ts";
import {
  addLeads,
  type Crawl,
  type FileRead,
  isDone,
  MAX_SITEMAPS,
  notePage,
  type QueuedFile,
  takeLead,
} from "./frontier.ts";
import { normalTime } from "./lastmod.ts";
import { entriesOf } from "./sitemap-file.ts";
import type { SitemapEntry } from "./sitemap-xml.ts";

export interface SitemapPage {
  url: string;
  /** ISO 8601 in UTC, so that equal times are equal strings. */
  lastmod: string | null;
}

export type { FileRead };

/** Some sites write their index as a list of pages. */
const SITEMAP_AS_PAGE = /sitemap[^/]{0,100}\.xml(\.gz)?$/i;

/** Reads the next file, updates `crawl`, and calls `onPage` for each page of this site, duplicates included. */
export async function readNext(crawl: Crawl, fetch: FetchFile, onPage: (page: SitemapPage) => void): Promise<FileRead> {
  const batches = batchesOfNext(crawl, fetch);
  for (;;) {
    const step = await batches.next();
    if (step.done) return step.value;
    for (const page of step.value) onPage(page);
  }
}

/** `readNext` for a caller that sets the pace, or may stop early. */
export async function* batchesOfNext(crawl: Crawl, fetch: FetchFile): AsyncGenerator<SitemapPage[], FileRead> {
  const read = yield* batchesOf(takeLead(crawl), crawl, fetch);
  return isDone(crawl) && !read.failure && crawl.withheld ? crawl.withheld : read;
}

async function* batchesOf(lead: QueuedFile, crawl: Crawl, fetch: FetchFile): AsyncGenerator<SitemapPage[], FileRead> {
  const fetched = await fetch(lead.url);
  if (!fetched.ok) return unfetched(crawl, lead, fetched);
  const { url, via } = lead;
  if (lead.kind === "robots") return readRobots(crawl, url, fetched);
  const entries = entriesOf(fetched.bytes);
  if (typeof entries === "string" && lead.kind === "guess") return { url, via, isSitemap: false };
  const read: FileRead = { url, via, isSitemap: true };
  if (typeof entries === "string") return withFault(read, entries);
  crawl.fallbacks = [];
  crawl.withheld = null;
  if (crawl.folder && new URL(url).pathname.startsWith(crawl.folder.path)) delete crawl.folder;
  return withFault(read, yield* sortEntries(crawl, entries, new URL(fetched.url), read));
}

function unfetched(crawl: Crawl, { url, via, kind }: QueuedFile, fetched: Fetched & { ok: false }): FileRead {
  const { failure, status = 0, reason, remedy } = fetched;
  const isAbsent = status === 404 || status === 410;
  if (isAbsent && kind !== "named") return { url, via, isSitemap: false };
  // RFC 9309 2.3.1.3: robots.txt that is withheld forbids nothing, though it may have named sitemaps.
  // Nor does one address that is withheld say anything of the others.
  const isWithheld = failure === "robots" || (status >= 300 && status < 500 && status !== 429);
  if (!isAbsent && !(isWithheld && kind !== "named")) {
    crawl.fallbacks = [];
    delete crawl.folder;
  }
  const isNamed = reason.startsWith(`${nameOf(url)} `) || reason.includes(` ${nameOf(url)} `);
  const isRefused = failure === "robots" || failure === "address" || failure === "secret";
  const sentence = isNamed ? reason : `${nameOf(url)} could not be read: ${reason}`;
  const read = { url, via, isSitemap: kind !== "robots", failure: sentence, ...(isRefused && { isRefused, remedy }) };
  if (kind !== "guess" || !isWithheld) return read;
  // File stores answer 403 for what they lack, so it is a failure only if no sitemap turns up.
  if (crawl.withheld === undefined) crawl.withheld = read;
  return { url, via, isSitemap: false };
}

function readRobots(crawl: Crawl, url: string, fetched: Fetched & { ok: true }): FileRead {
  const lines = sitemapLines(new TextDecoder().decode(fetched.bytes));
  const urls = lines.flatMap((line) => listedAddress(line, new URL(fetched.url))?.href ?? []);
  return withFault({ url, via: [], isSitemap: false }, addLeads(crawl, urls, []));
}

/** Gives this site's pages, queues sitemaps and counts the rest in `read`. Returns what is wrong with the file. */
async function* sortEntries(
  crawl: Crawl,
  batches: AsyncIterable<SitemapEntry[]>,
  file: URL,
  read: FileRead,
): AsyncGenerator<SitemapPage[], string | undefined> {
  const sitemaps = new Set<string>();
  const sort = ({ address, time, isSitemap }: SitemapEntry): SitemapPage[] => {
    const url = listedAddress(address, file);
    if (url && !isSitemap) notePage(crawl, url);
    if (!url) read.unusable = (read.unusable ?? 0) + 1;
    else if (!isSitemap && siteOf(url) !== crawl.site)
      read.foreign = { site: siteOf(url), ...read.foreign, count: (read.foreign?.count ?? 0) + 1 };
    else if (!isSitemap && !SITEMAP_AS_PAGE.test(url.pathname)) return [{ url: url.href, lastmod: normalTime(time) }];
    else if (sitemaps.size <= MAX_SITEMAPS) sitemaps.add(url.href);
    return [];
  };
  let [count, fault]: [number, string?] = [0];
  try {
    for await (const entries of batches) {
      count += entries.length;
      yield entries.flatMap(sort);
    }
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    fault = error.message;
  }
  const overflow = addLeads(crawl, sitemaps, [...read.via, read.url]);
  return fault ?? overflow ?? (read.unusable === count ? "has entries, but none with a web address" : undefined);
}

function withFault(read: FileRead, fault: string | undefined): FileRead {
  return fault ? { ...read, failure: `${nameOf(read.url)} ${fault}.` } : read;
}

/** Sitemaps often differ only in a number in their query. Any other value there could be a secret. */
function nameOf(text: string): string {
  const url = new URL(text);
  return shownUrl(url) + printable(url.search.replace(/=(?!(?:\d{1,6}|[a-z_-]{1,11})(?:&|$))[^&]*/gi, "=..."));
}

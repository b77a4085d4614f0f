import type { Settings } from "../../model/settings.ts";
import type { FindRequest, FoundPage, FoundPages, Search } from "../../ports/finder.ts";
import { type Reason, reason } from "../../reasons.ts";
import { counted } from "../../text.ts";
import { DAY_MS } from "../../time.ts";
import { pageIdentity } from "./addresses.ts";
import { type FileRead, readNext } from "./crawl.ts";
import { type Crawl, crawlOf, isDone } from "./frontier.ts";
import { globMatcher } from "./match.ts";

/** What is known of a shop's sitemaps. */
export interface SitemapMemory {
  /** How many of its pages the sitemaps had when they were last believed. */
  listed: number;
  /** Since when they have had far fewer. */
  shrunkAtMs?: number | undefined;
  /** The settings under which its pages were chosen. */
  terms: string;
  /** Sitemaps that have failed ever since then. Their pages will be no news when they come. */
  unread: string[];
}

/** A shop's sitemaps as far as they have been read. */
export interface SitemapProgress {
  atMs: number;
  crawl: Crawl;
  /** Those that the watch's globs match, each once. */
  pages: FoundPage[];
  /** How many entries the globs left out, and one of them. */
  unmatched: { count: number; url?: string };
  /** The watch's limit of pages was reached. */
  isCut: boolean;
  failures: FileRead[];
  sitemaps: number;
}

type Asked = Omit<FindRequest<SitemapMemory, SitemapProgress>, "known">;

export async function searchSitemaps(request: Asked): Promise<Search<SitemapMemory, SitemapProgress>> {
  const { url, nowMs: atMs } = request;
  const progress: SitemapProgress = request.progress ?? {
    atMs,
    crawl: crawlOf(url),
    pages: [],
    unmatched: { count: 0 },
    isCut: false,
    failures: [],
    sitemaps: 0,
  };
  if (!(await readOn(progress, request))) return { kind: "paused", progress };
  return progress.pages.length ? weigh(progress, request) : { kind: "failed", reason: whyNoPages(progress, url) };
}

/** Whether an address is that of one sitemap, which may stand for a part of its site. */
export const namesSitemap = (url: string): boolean => crawlOf(url).toRead.length > 0;

export const termsOf = ({ match, maxPages }: Settings): string => JSON.stringify([match, maxPages]);

const wasNeverRead = ({ url, via }: FileRead, memory: SitemapMemory | null): boolean =>
  [url, ...via].some((file) => memory?.unread.includes(file));

function whyNoPages({ failures, unmatched, sitemaps }: SitemapProgress, url: string): Reason {
  const { host } = new URL(url);
  if (failures.length) return named(failures);
  if (unmatched.count) {
    const evidence = `None of the ${counted(unmatched.count, "page")} in the sitemaps has a path that matches. One of them is ${unmatched.url}.`;
    return reason("no-match", evidence, { do: "check", option: "match" });
  }
  return sitemaps
    ? reason("empty-sitemaps", `The sitemaps of ${host} list none of its pages.`)
    : reason("no-sitemap", `${host} names no sitemap in its robots.txt, and has none at its root.`);
}

/** Whether the pages that the sitemaps lack are truly unlisted, and what their owner should know of it. */
function weigh(
  progress: SitemapProgress,
  { settings, memory: before }: Asked,
): FoundPages<SitemapMemory, SitemapProgress> {
  const { pages, failures, atMs, isCut } = progress;
  const terms = termsOf(settings);
  const isFirst = before?.terms !== terms;
  const listed = before?.listed ?? 0;
  const unread = failures.filter((file) => isFirst || wasNeverRead(file, before));
  const hasFailed = failures.length > unread.length;
  const shrunkAtMs = !isFirst && isAbrupt(listed, pages.length) ? (before.shrunkAtMs ?? atMs) : undefined;
  const hasShrunk = shrunkAtMs !== undefined && atMs - shrunkAtMs < SHRUNK_FOR_GOOD_MS;
  const isBelieved = !hasFailed && !hasShrunk;
  const remarks = [
    failures.length > 0 && named(failures, "Pages that are new there are not found until it can be read."),
    hasShrunk &&
      !hasFailed &&
      reason("sitemaps-shrunk", `The sitemaps list ${pages.length} pages, down from ${listed}, so none is retired.`),
    isCut &&
      reason("most-pages", `The sitemaps go on after ${counted(pages.length, "page")}, where their limit cut them.`, {
        do: "raise",
        option: "maxPages",
      }),
  ].filter((remark) => remark !== false);
  const memory = {
    listed: isBelieved ? pages.length : listed,
    shrunkAtMs: hasShrunk ? shrunkAtMs : undefined,
    terms,
    // An index that has failed now may hide a file that has never been read.
    unread: [...new Set([...unread.map(({ url }) => url), ...((hasFailed && before?.unread) || [])])].slice(
      0,
      MOST_UNREAD,
    ),
  };
  return { kind: "found", pages, isWhole: isBelieved && !isCut, isNews: !isFirst, atMs, memory, progress, remarks };
}

/** Reads file after file into `progress`. False if there was no time for all. */
async function readOn(progress: SitemapProgress, { settings, memory, fetch, hasTime }: Asked): Promise<boolean> {
  const { pages, unmatched, crawl } = progress;
  const matches = globMatcher(settings.match);
  const known = new Map(pages.map((page) => [pageIdentity(page.url), page]));
  const take = ({ url, lastmod }: FoundPage): void => {
    const earlier = known.get(pageIdentity(url));
    if (earlier) earlier.lastmod = (lastmod ?? "") > (earlier.lastmod ?? "") ? lastmod : earlier.lastmod;
    else if (!matches(url)) Object.assign(unmatched, { count: unmatched.count + 1, url });
    else if (pages.length >= settings.maxPages) progress.isCut = true;
    else known.set(pageIdentity(url), pages[pages.push({ url, lastmod }) - 1] as FoundPage);
  };
  while (!isDone(crawl) && !progress.isCut) {
    const from = pages.length;
    const file = await readNext(crawl, fetch, take);
    if (wasNeverRead(file, memory)) for (const page of pages.slice(from)) page.isUnseen = true;
    if (file.failure) progress.failures.push(file);
    else if (file.isSitemap) progress.sitemaps++;
    if (!(await hasTime())) return false;
  }
  return true;
}

/** Sitemaps that stay small for this long are believed. Each product still goes only when its own page has. */
const SHRUNK_FOR_GOOD_MS = 3 * DAY_MS;

const MOST_UNREAD = 100;

const MOST_NAMED = 3;

function named(failures: FileRead[], outlook = ""): Reason {
  const others = failures.length - MOST_NAMED;
  const sentences = failures.slice(0, MOST_NAMED).map(({ failure }) => failure);
  const evidence = [...sentences, others > 0 && `${counted(others, "other sitemap")} failed too.`, outlook]
    .filter(Boolean)
    .join(" ");
  return reason("sitemap-failed", evidence, failures.find(({ remedy }) => remedy)?.remedy);
}

/** By half, or by a fifth of a shop that is not small. */
export const isAbrupt = (before: number, now: number): boolean =>
  before - now > Math.min(before / 2, Math.max(50, before / 5));

import { siteOf } from "./addresses.ts";

/** A file still to be read. One that nobody named as a sitemap is a `guess`, and may be absent without fault. */
export interface QueuedFile {
  url: string;
  kind: "robots" | "named" | "guess";
  /** The indexes that led to it, the first first. */
  via: string[];
}

/** Where a walk through a site's sitemaps stands. Plain JSON, so it can be put down between any two files. */
export interface Crawl {
  site: string;
  toRead: QueuedFile[];
  /** Tried in turn while nothing else is to be read, until there is a sign of where the sitemaps are. */
  fallbacks: QueuedFile[];
  /** Every sitemap that has been read or is to be. */
  seen: string[];
}

const USUAL_NAMES = ["sitemap.xml", "sitemap_index.xml", "sitemap.xml.gz", "sitemap.txt", "wp-sitemap.xml"];
const SITEMAP_NAME = /(?<!\/robots)\.(xml|gz|txt|rss|atom|rdf)$/i;

/** `siteUrl` may be a sitemap's own address. A path that does not show which it is, is tried as one first. */
export function crawlOf(siteUrl: string): Crawl {
  const url = Object.assign(new URL(siteUrl), { hash: "" });
  const site = siteOf(url);
  const lead = (path: string, kind: QueuedFile["kind"]): QueuedFile => ({
    url: new URL(path, url).href,
    kind,
    via: [],
  });
  if (SITEMAP_NAME.test(url.pathname)) return { site, toRead: [lead("", "named")], fallbacks: [], seen: [url.href] };
  const isRoot = url.pathname === "/robots.txt" || (url.pathname === "/" && !/sitemap|feed/i.test(url.search));
  const ownFolder = isRoot ? [] : [`${url.origin}${url.pathname.replace(/\/$/, "")}/sitemap.xml`];
  const guesses = [...USUAL_NAMES.map((name) => `/${name}`), ...ownFolder].map((path) => lead(path, "guess"));
  const fallbacks = [...(isRoot ? [] : [lead("", "guess")]), lead("/robots.txt", "robots"), ...guesses];
  return { site, toRead: [], fallbacks, seen: [] };
}

export const isDone = ({ toRead, fallbacks }: Crawl): boolean => !toRead.length && !fallbacks.length;

export function takeLead(crawl: Crawl): QueuedFile {
  const lead = crawl.toRead.shift() ?? crawl.fallbacks.shift();
  if (!lead) throw new Error("The crawl has no file left to read.");
  if (lead.kind === "guess") crawl.seen.push(lead.url);
  return lead;
}

/** As many as the protocol allows in one index. */
export const MAX_SITEMAPS = 50_000;
/** The protocol has no index of indexes, but sites do. A chain that makes up new names must end somewhere. */
const MAX_NESTING = 10;

/** Adds the sitemaps that a file names. Says what is wrong with the file if some had to be left out. */
export function addLeads(crawl: Crawl, urls: Iterable<string>, via: string[]): string | undefined {
  let seen: Set<string> | undefined;
  for (const url of urls) {
    seen ??= new Set(crawl.seen);
    if (seen.has(url)) continue;
    if (via.length > MAX_NESTING) return `is an index more than ${MAX_NESTING} indexes deep`;
    if (seen.size >= MAX_SITEMAPS) return `takes the site past the limit of ${MAX_SITEMAPS} sitemaps`;
    seen.add(url);
    crawl.seen.push(url);
    crawl.toRead.push({ url, kind: "named", via });
  }
  crawl.fallbacks = crawl.fallbacks.filter(({ url }) => !seen?.has(url));
  return undefined;
}

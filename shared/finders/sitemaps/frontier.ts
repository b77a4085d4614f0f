import type { Remedy } from "../../reasons.ts";
import { siteOf } from "../../values/link.ts";

/** A file still to be read. One that nobody named as a sitemap is a `guess`, and may be absent without fault. */
export interface QueuedFile {
  url: string;
  kind: "robots" | "named" | "guess";
  /** The indexes that led to it, the first first. */
  via: string[];
}

export interface FileRead {
  url: string;
  /** The indexes that led to it. */
  via: string[];
  /** False for robots.txt, and for a guessed address that is simply absent. */
  isSitemap: boolean;
  /** One sentence that names the file. With it, the site may have pages that were not given. */
  failure?: string;
  remedy?: Remedy | undefined;
  /** The failure is of our own making: robots.txt, the address guard or a missing secret. */
  isRefused?: boolean;
  /** The entries that were left out for being on other sites, and the first such site. */
  foreign?: { count: number; site: string };
  /** The entries that held no web address. */
  unusable?: number;
}

/** Where a walk through a site's sitemaps stands. Plain JSON, so it can be put down between any two files. */
export interface Crawl {
  site: string;
  toRead: QueuedFile[];
  /** Tried in turn while nothing else is to be read, until there is a sign of where the sitemaps are. */
  fallbacks: QueuedFile[];
  /** The given path, where a shop may keep sitemaps that the rest of its site does not name. They are tried last. */
  folder?: { path: string; guesses: QueuedFile[] };
  /** The first guess that was refused. Null once a sitemap has been read. */
  withheld?: FileRead | null;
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
  const guessesIn = (folder: string): QueuedFile[] => USUAL_NAMES.map((name) => lead(folder + name, "guess"));
  const fallbacks = [...(isRoot ? [] : [lead("", "guess")]), lead("/robots.txt", "robots"), ...guessesIn("/")];
  const path = url.pathname.replace(/\/(index\.\w+|robots\.txt)?$/, "");
  const folder = path ? { path, guesses: guessesIn(`${url.origin}${path}/`) } : undefined;
  return { site, toRead: [], fallbacks, ...(folder && { folder }), seen: [] };
}

export const isDone = ({ toRead, fallbacks, folder }: Crawl): boolean =>
  !toRead.length && !fallbacks.length && !folder?.guesses.length;

/** A page in the given folder shows that the sitemaps cover it. */
export function notePage(crawl: Crawl, { pathname }: URL): void {
  if (crawl.folder && pathname.startsWith(`${crawl.folder.path}/`) && pathname !== `${crawl.folder.path}/`)
    delete crawl.folder;
}

export function takeLead(crawl: Crawl): QueuedFile {
  const lead = crawl.toRead.shift() ?? crawl.fallbacks.shift() ?? crawl.folder?.guesses.shift();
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
  const isNew = ({ url }: QueuedFile): boolean => !seen?.has(url);
  crawl.fallbacks = crawl.fallbacks.filter(isNew);
  if (crawl.folder) crawl.folder.guesses = crawl.folder.guesses.filter(isNew);
  return undefined;
}

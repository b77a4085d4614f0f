/** What is remembered of a host between requests. Plain JSON; it lives on the host's record. */
export interface HostState {
  lastRequestEndMs?: number;
  /** Set by a `Retry-After` header. */
  retryAfterMs?: number;
  /** Kept until the host next answers well: failures since its last rest, and the rests that it has had. */
  backOff?: { failures: number; rests: number; lastPage: string; untilMs: number };
  /** robots.txt by origin. Its text is cut down to the rules that concern us. */
  robots?: Record<string, { fetchedMs: number; text: string }>;
}

export interface FetchRequest {
  url: string;
  /** The least pause between the end of one request to a host and the start of the next. */
  delayMs: number;
  ignoreRobots: boolean;
  credentials?: Credentials | undefined;
  /** With these, the fetch may end as `not-modified`. They are sent only to `url`, where the page was before. */
  validators?: (Validators & { url: string }) | undefined;
  render?: RenderRequest | undefined;
  /** Asks for a file of any type, such as a sitemap, with limits of its own. A gzip file comes unpacked. */
  isFile?: boolean | undefined;
  /** A limit below the usual one. */
  maxBodyBytes?: number | undefined;
}

/** What a site sent to tell this version of a page from others. */
export interface Validators {
  etag?: string | undefined;
  lastModified?: string | undefined;
  /** When the site last sent the whole page. */
  sentMs?: number | undefined;
  /** A hash of the access that it was fetched with. */
  terms?: string | undefined;
}

/** A watch's access with its secrets filled in. Plain JSON, which is never stored or shown. */
export interface Credentials {
  /** The headers go to this origin and to no other. */
  origin: string;
  headers: Record<string, string>;
  proxy?: string | undefined;
  /** The cookie jar. A fetch updates it. */
  cookies?: unknown;
  /** The values of the references, which must not be kept if a page repeats them. */
  secrets?: string[] | undefined;
}

export interface RenderRequest {
  /** The most times to scroll to the end or press "load more". */
  maxLoads: number;
  /** Texts of rows that were on the page before. One of them appearing shows that the list has come. */
  awaited: string[];
}

export type FetchFailure =
  | "status"
  | "robots"
  | "address"
  | "retry-after"
  | "network"
  | "limit"
  | "not-html"
  | "browser"
  | "proxy"
  | "secret"
  | "not-modified";

export type Fetched =
  | {
      ok: true /** After redirects. */;
      url: string;
      bytes: Uint8Array;
      charset?: string | undefined;
      validators?: Validators | undefined;
      remark?: string | undefined;
    }
  | { ok: false; failure: FetchFailure; status?: number /** One sentence for the owner. */; reason: string };

export interface Fetcher {
  /** Never rejects for a site's fault. Reads and updates `hostState`, which belongs to the host of `request.url`. */
  fetchPage(request: FetchRequest, hostState: HostState): Promise<Fetched>;
}

/** Fetches a file that is no page, on terms that the caller has settled. */
export type FetchFile = (url: string) => Promise<Fetched>;

/** Where a record lives. Records of one partition are listed in the order of their ids, which are ASCII. */
export interface Address {
  partition: string;
  id: string;
}

/** A place in a lane of the due index. */
export interface Due {
  lane: string;
  atMs: number;
}

export interface Item<Data = unknown> extends Address {
  /** From 1 up. The writer chooses it; conditions compare it. */
  version: number;
  /** Plain JSON, of any size. */
  data: Data;
  due?: Due | undefined;
}

/** An absent record has version 0, so `{ versionIs: 0 }` means put-if-absent. */
export type Condition = { versionIs: number } | { versionBelow: number };

export interface Range {
  prefix?: string;
  descending?: boolean;
  limit?: number;
}

/** Versioned records without transactions. `get` and `list` see every finished write. */
export interface Table {
  get(address: Address): Promise<Item | undefined>;
  /** False when the condition did not hold, and then nothing was written. */
  put(item: Item, condition: Condition): Promise<boolean>;
  /** Many independent conditional puts, not atomic. Those whose condition fails are skipped. */
  putEach(writes: { item: Item; condition: Condition }[]): Promise<void>;
  delete(addresses: Address[]): Promise<void>;
  list(partition: string, range?: Range): AsyncIterable<Item>;
  /** The records of a lane that are due by `untilMs`, earliest first. May lag behind writes: confirm with `get`. */
  due(lane: string, untilMs: number, limit: number): Promise<(Address & { atMs: number })[]>;
}

/** Immutable files. A name such as `pages/WATCH/HASH.gz` always has the same content. */
export interface Archive {
  /** Durable and whole once it resolves; a reader never sees a part. */
  put(name: string, bytes: Uint8Array): Promise<void>;
  get(name: string): Promise<Uint8Array | undefined>;
  /** Removes every file below a folder, given with its closing slash. */
  deleteFolder(folder: string): Promise<void>;
}

/** Delivers at least once, in any order. Rejects if any message could not be queued. */
export interface Queue<Message> {
  send(messages: Message[]): Promise<void>;
}

/** News of a watch's health. A repeat of the same notice carries the same id. */
export interface Notice {
  id: string;
  watch: string;
  event: "broken" | "repaired" | "unavailable" | "recovered";
  at: string;
  reason: string;
}

export interface Announcer {
  announce(notice: Notice): Promise<void>;
}

export interface Clock {
  nowMs(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** What is remembered of a host between requests. Plain JSON; it lives on the host's record. */
export interface HostManners {
  lastRequestEndMs?: number;
  /** Set by a `Retry-After` header. */
  retryAfterMs?: number;
  /** Kept until the host next answers well: failures since its last rest, and the rests that it has had. */
  backOff?: { failures: number; rests: number; lastPage: string; untilMs: number };
  /** robots.txt by origin. Its text is cut down to the rules that concern us. */
  robots?: Record<string, { fetchedMs: number; text: string }>;
}

export interface PageRequest {
  url: string;
  /** The least pause between the end of one request to a host and the start of the next. */
  delayMs: number;
  ignoreRobots: boolean;
  credentials?: Credentials | undefined;
  /** With these, the fetch may end as `not-modified`. They are sent only to `url`, where the page was before. */
  validators?: (Validators & { url: string }) | undefined;
  render?: RenderRequest | undefined;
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

export interface Secrets {
  /** Rejects with an `InputError` that names the reference, if there is no such secret or it cannot be read. */
  read(source: "env" | "ssm", name: string): Promise<string>;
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
  /** Never rejects for a site's fault. Reads and updates `manners`, which belongs to the host of `request.url`. */
  fetchPage(request: PageRequest, manners: HostManners): Promise<Fetched>;
}

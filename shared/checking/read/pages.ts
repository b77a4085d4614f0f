import { askedUrlOf, type Capture, type Check, capturesOf } from "../../model/check.ts";
import { bytesOfEntry, type Listing } from "../../model/entry.ts";
import type { HostState } from "../../model/host-state.ts";
import type { Target } from "../../model/job.ts";
import type { RawPage } from "../../model/reader.ts";
import { givenUrlOf, type Watch } from "../../model/watch.ts";
import type { Fetched } from "../../ports/fetcher.ts";
import { ALWAYS, type HasTime, type World } from "../../ports/world.ts";
import { archiveOf, captureOf, ifSwept, type WatchArchive } from "../../store/archive.ts";
import { textOf } from "../../values/value.ts";
import type { CheckContext } from "./context.ts";
import { fetchFor, fetchNow, type PageRequest } from "./fetch.ts";
import type { PageResult } from "./read-page.ts";

export interface FetchedPage {
  fetched: Fetched;
  capture: Capture | null;
  /** An earlier fetch, which shows what differs from one to the next. */
  earlier?: RawPage | undefined;
}

/** Where a target's pages come from. */
export interface PageSource {
  /** `index` is the page's place in its list. */
  get(url: string, index: number): Promise<FetchedPage>;
  /** Asking again may give another answer. */
  isLive: boolean;
  /** Asked between pages. */
  hasTime: HasTime;
  pool: World["pool"];
  /** Hears how each page was read, by the address that was asked for. */
  onRead?: ((url: string, page: PageResult) => void) | undefined;
  /** Stores the pages that it holds. No record may name a page before that. */
  archive(): Promise<void>;
}

const MOST_AWAITED = 20;

const byAddress = (captures: Capture[]): Map<string, Capture> =>
  new Map(captures.map((capture) => [askedUrlOf(capture), capture]));

function pageRequestFor(url: string, index: number, { watch, target, wrapper, snapshot }: CheckContext): PageRequest {
  const givenUrl = givenUrlOf(watch, target);
  if (!watch.settings.render) return { url, givenUrl };
  const name = wrapper.fields.find(({ type }) => type === "text")?.name ?? "";
  const rows = snapshot?.rows.filter(({ page = 0 }) => page === index).slice(0, MOST_AWAITED) ?? [];
  return { url, givenUrl, awaited: rows.map(({ row }) => textOf(row[name])).filter(Boolean) };
}

/** The archived pages that a target's next fetches may repeat, by the addresses that they were asked for at. */
export const earlierPagesOf = ({ last, healthy }: Target): Map<string, Capture> =>
  byAddress([...(last ? capturesOf(last) : []), ...(healthy ? [healthy] : [])]);

export interface LiveOptions {
  hasTime?: HasTime | undefined;
  /** What this check has fetched already. One that was not modified has only its capture. */
  begun?: Map<string, FetchedPage> | undefined;
  /** Each page comes with an earlier fetch of it, if they differ. */
  bringsEarlier?: boolean;
}

/** The site. The caller holds the lease of the host whose state it gives. */
export function livePages(
  world: World,
  context: CheckContext,
  hostState: HostState,
  { hasTime = ALWAYS, begun, bringsEarlier }: LiveOptions = {},
): PageSource {
  const { watch, target } = context;
  const archive = archiveOf(world, watch);
  const held = new Unarchived(archive);
  const earlier = earlierPagesOf(target);
  const isTrusted = new Set(target.failures ? [] : earlier.keys());
  async function fetch(url: string, index: number): Promise<Fetched> {
    // Only a page that passed is offered for a 304, and never in a second fetch, which must be one of its own.
    const previous = isTrusted.delete(url) ? earlier.get(url) : undefined;
    const { fetched, capture } = begun?.get(url) ?? {};
    begun?.delete(url);
    if (fetched && (fetched.ok || !capture)) return fetched;
    const page = capture && (await archive.page(capture).catch(ifSwept));
    if (page) return { ok: true, ...page, validators: capture.validators };
    return fetchFor(world, watch, { ...pageRequestFor(url, index, context), previous }, hostState);
  }
  return {
    isLive: true,
    hasTime,
    pool: world.pool,
    archive: () => held.store(),
    async get(url, index) {
      const fetched = await fetch(url, index);
      if (!fetched.ok) return { fetched, capture: null };
      const capture = captureOf(fetched, url, world.clock.nowMs());
      const isArchived = [earlier.get(url), target.last?.capture].some((stored) => stored?.hash === capture.hash);
      if (!isArchived) await held.hold(capture, fetched.bytes);
      const other = bringsEarlier && !isArchived ? (earlier.get(url) ?? target.last?.capture) : undefined;
      const page = { ...fetched, atMs: capture.atMs };
      return { fetched: page, capture, earlier: other ? await archive.page(other).catch(ifSwept) : undefined };
    },
  };
}

/** The site for a command that reads it more than once: each page is fetched once, unless it is among those `given`. */
export function heldPages(world: World, context: CheckContext, given: [string, FetchedPage][] = []): PageSource {
  const held = new Map(given);
  return {
    isLive: false,
    pool: world.pool,
    hasTime: ALWAYS,
    async get(url, index) {
      if (!held.has(url)) {
        const fetched = await fetchNow(world, context.watch, pageRequestFor(url, index, context));
        held.set(url, { fetched, capture: fetched.ok ? captureOf(fetched, url, world.clock.nowMs()) : null });
      }
      const { fetched, capture } = held.get(url) as FetchedPage;
      // A page's tree lives as long as the object that it was parsed from, and a list may have thousands.
      return { fetched: index ? { ...fetched } : fetched, capture };
    },
    async archive() {
      for (const { fetched, capture } of held.values())
        if (fetched.ok && capture) await archiveOf(world, context.watch).putPage(capture, fetched.bytes);
    },
  };
}

/** A product's entry in its shop's catalogue, in place of its page. It is as old as the search that last found it so. */
export function entryPages(world: World, { watch, target }: CheckContext, { entry }: Listing): PageSource {
  const fetched = { ok: true, url: target.url, bytes: bytesOfEntry(entry), currency: watch.settings.currency } as const;
  const atMs = Math.max(target.found?.listedAtMs ?? 0, watch.site?.source?.atMs ?? 0);
  const capture = captureOf(fetched, target.url, atMs);
  return {
    isLive: false,
    pool: world.pool,
    hasTime: ALWAYS,
    get: async () => ({ fetched, capture }),
    archive: () => archiveOf(world, watch).putPage(capture, fetched.bytes),
  };
}

/** The pages that a check archived. If it has all of them, an address that it lacks is past the end of the list. */
export function archivedPages(world: World, watch: Watch, check: Check): PageSource {
  const captures = byAddress(capturesOf(check));
  const first = check.pages?.[0] ?? (check.failedPage ? undefined : check.capture);
  const status = check.pages ? 404 : undefined;
  return {
    isLive: false,
    pool: world.pool,
    hasTime: ALWAYS,
    archive: async () => {},
    async get(url, index) {
      const capture = (index ? captures.get(url) : first) ?? null;
      const fetched: Fetched = capture
        ? { ok: true, ...(await archiveOf(world, watch).page(capture)) }
        : { ok: false, failure: "status", status, reason: "The page was not archived." };
      return { fetched, capture };
    },
  };
}

/** Past this, a long list's pages are archived as they come. */
const MOST_HELD_BYTES = 2_000_000;

/** The pages that a check has fetched, until it is known whether anything will refer to them. */
class Unarchived {
  readonly #bytesByCapture = new Map<Capture, Uint8Array>();
  #size = 0;

  constructor(private readonly archive: WatchArchive) {}

  async hold(capture: Capture, bytes: Uint8Array): Promise<void> {
    if (this.#size > MOST_HELD_BYTES) await this.store();
    this.#bytesByCapture.set(capture, bytes);
    this.#size += bytes.length;
  }

  async store(): Promise<void> {
    for (const [capture, bytes] of this.#bytesByCapture) await this.archive.putPage(capture, bytes);
    this.#bytesByCapture.clear();
    this.#size = 0;
  }
}

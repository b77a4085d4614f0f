import { type Capture, type Check, capturesOf, type Target } from "../model/records.ts";
import type { Fetched, HostState } from "../ports/fetcher.ts";
import type { World } from "../ports/world.ts";
import { captureOf, WatchArchive } from "../store/archive.ts";
import { textOf } from "../values/value.ts";
import { fetchFor, type PageRequest } from "./fetch-for.ts";
import { fetchNow } from "./fetch-now.ts";
import { HeldPages } from "./held-pages.ts";
import type { CheckContext } from "./judge.ts";

export interface FetchedPage {
  fetched: Fetched;
  capture: Capture | null;
}

/** Where a target's pages come from. */
export interface PageSource {
  /** `index` is the page's place in its list. */
  get(url: string, index: number): Promise<FetchedPage>;
  /** Asking again may give another answer. */
  isLive: boolean;
  /** Asked between pages. */
  hasTime(): Promise<boolean>;
  /** Stores the pages that it holds. No record may name a page before that. */
  archive?(): Promise<void>;
}

const MOST_AWAITED = 20;

const always = async (): Promise<boolean> => true;
const byAddress = (captures: Capture[]): Map<string, Capture> =>
  new Map(captures.map((capture) => [capture.askedUrl ?? capture.url, capture]));

function errandFor(
  url: string,
  index: number,
  target: Target,
  { watch, wrapper, snapshot }: CheckContext,
): PageRequest {
  // A sitemap may name another scheme or host than the one that the credentials were given for.
  const givenUrl = watch.shop?.url ?? target.url;
  if (!watch.render) return { url, givenUrl };
  const name = wrapper.fields.find(({ type }) => type === "text")?.name ?? "";
  const rows = snapshot?.rows.filter(({ page = 0 }) => page === index).slice(0, MOST_AWAITED) ?? [];
  return { url, givenUrl, awaited: rows.map(({ row }) => textOf(row[name])).filter(Boolean) };
}

/** The site, with each new page held until `archive` is called. The caller holds the host's lease, to which `hostState` belong. */
export function livePages(
  world: World,
  target: Target,
  standard: CheckContext,
  hostState: HostState,
  hasTime = always,
): PageSource {
  const held = new HeldPages(new WatchArchive(world.archive, standard.watch.id));
  const earlier = byAddress([
    ...(target.last ? capturesOf(target.last) : []),
    ...(target.healthy ? [target.healthy] : []),
  ]);
  const isTrusted = new Set(target.failures ? [] : earlier.keys());
  return {
    isLive: true,
    hasTime,
    archive: () => held.store(),
    async get(url, index) {
      // Only a page that passed is offered for a 304, and never in a second look, which must be a fetch of its own.
      const previous = isTrusted.delete(url) ? earlier.get(url) : undefined;
      const fetched = await fetchFor(
        world,
        standard.watch,
        { ...errandFor(url, index, target, standard), previous },
        hostState,
      );
      if (!fetched.ok) return { fetched, capture: null };
      const capture = captureOf(fetched, url, world.clock.nowMs());
      if (![earlier.get(url), target.last?.capture].some((stored) => stored?.hash === capture.hash))
        await held.hold(capture, fetched.bytes);
      return { fetched, capture };
    },
  };
}

/** The site, with each page fetched once and held in memory until `archive` is called. */
export function heldPages(
  world: World,
  target: Target,
  standard: CheckContext,
): PageSource & { archive(): Promise<void> } {
  const held = new Map<string, FetchedPage>();
  return {
    isLive: false,
    hasTime: always,
    async get(url, index) {
      if (!held.has(url)) {
        const fetched = await fetchNow(world, standard.watch, errandFor(url, index, target, standard));
        held.set(url, { fetched, capture: fetched.ok ? captureOf(fetched, url, world.clock.nowMs()) : null });
      }
      return held.get(url) as FetchedPage;
    },
    async archive() {
      const archive = new WatchArchive(world.archive, standard.watch.id);
      for (const { fetched, capture } of held.values())
        if (fetched.ok && capture) await archive.putPage(capture, fetched.bytes);
    },
  };
}

/** The pages that a check archived. If it has all of them, an address that it lacks is past the end of the list. */
export function archivedPages(world: World, watchId: string, check: Check): PageSource {
  const archive = new WatchArchive(world.archive, watchId);
  const captures = byAddress(capturesOf(check));
  const first = check.pages?.[0] ?? (check.failedPage ? undefined : check.capture);
  const status = check.pages ? 404 : undefined;
  return {
    isLive: false,
    hasTime: always,
    async get(url, index) {
      const capture = (index ? captures.get(url) : first) ?? null;
      const fetched: Fetched = capture
        ? { ok: true, url: capture.url, charset: capture.charset, bytes: await archive.bytes(capture) }
        : { ok: false, failure: "status", status, reason: "The page was not archived." };
      return { fetched, capture };
    },
  };
}

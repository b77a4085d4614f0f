import type { FoundPage, FoundPages, KnownTarget } from "../../ports/finder.ts";
import { pageIdentity } from "../sitemaps/addresses.ts";
import { termsOf } from "../sitemaps/finder.ts";
import { globMatcher } from "../sitemaps/match.ts";
import type { Listed } from "./listed.ts";
import { listingsAfter } from "./listings.ts";
import type { ShopProgress, ShopRequest } from "./memory.ts";

// A shop's pages, from its catalogue and its sitemaps together. A page is news only to a source that was read before.

/** More than slip past between two requests. */
const MOST_SKIPPED = 20;

/** The folder that all these pages are in, such as `/products/`. */
export function folderOf(urls: string[]): string {
  const paths = urls.map((url) => new URL(url).pathname);
  let folder = (paths[0] ?? "").replace(/[^/]+\/?$/, "") || "/";
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

export const isIn = (folder: string, { url }: { url: string }): boolean => new URL(url).pathname.startsWith(folder);

/**
 * Products that now stand between two pages of the first reading slipped from one to the other as it was read, unless
 * they are newer than any that it had. Shops number their products as they make them.
 */
function skippedAt(seams: [string, string][], listed: Listed[]): Set<Listed> {
  const newest = listed.reduce((most, { id, target }) => (target ? Math.max(most, Number(id)) : most), 0);
  const places = new Map(listed.map(({ id }, at) => [id, at]));
  const gaps = seams.map(([last, first]) => listed.slice((places.get(last) ?? Infinity) + 1, places.get(first) ?? 0));
  const between = gaps.filter(({ length }) => length <= MOST_SKIPPED).flat();
  return new Set(between.filter(({ id }) => !(Number(id) > newest)));
}

export interface Sources {
  listed: Listed[];
  /** The catalogue has all of the shop's products, as far as it shows. */
  isWhole: boolean;
  /** Absent if they were not read, or could not be. */
  sitemaps: FoundPages | undefined;
}

export function pagesOf(sources: Sources, progress: ShopProgress, request: ShopRequest): FoundPage[] {
  const { listed, sitemaps } = sources;
  const memory = request.memory?.catalogue;
  const isKnownWhole = memory?.whole?.terms === termsOf(request.settings);
  const mapped = new Map(sitemaps?.pages.map((page) => [pageIdentity(page.url), page]));
  const [listingOf, skipped] = [listingsAfter(progress, request), skippedAt(memory?.seams ?? [], listed)];
  const products = listed.map((one): FoundPage => {
    const page = mapped.get(pageIdentity(one.url));
    const isUnseen = isKnownWhole ? skipped.has(one) : !page || page.isUnseen || memory?.knowsSitemaps === false;
    return { url: one.url, lastmod: null, isUnseen, listing: listingOf(one), formerUrl: one.target?.url };
  });
  const taken = new Set(listed.flatMap(({ url, target }) => [url, target?.url ?? url]).map(pageIdentity));
  const isOther = ({ url }: { url: string }): boolean => !taken.has(pageIdentity(url));
  const others = sitemaps ? besideCatalogue(sitemaps.pages, sources, request) : kept(sources, request);
  return [...products, ...others.filter(isOther)];
}

/** Sitemaps also list articles, and each product again in each language. Where the products are is known from the catalogue. */
function besideCatalogue(pages: FoundPage[], { listed, isWhole }: Sources, request: ShopRequest): FoundPage[] {
  const memory = request.memory?.catalogue;
  const known = new Set(request.known.map(({ url }) => pageIdentity(url)));
  const folder = isWhole ? folderOf(listed.map(({ url }) => url)) : (memory?.whole?.folder ?? "/");
  const isNarrowed = !request.settings.match.length && (isWhole || pages.some((page) => isIn(folder, page)));
  const wanted = pages.filter((page) => !isNarrowed || isIn(folder, page) || known.has(pageIdentity(page.url)));
  // What a whole catalogue lacks at the first sight of the sitemaps, it may always have lacked.
  const isFirst = !!memory && !memory.knowsSitemaps && (isWhole || !memory.whole);
  return isFirst ? wanted.map((page) => ({ ...page, isUnseen: true })) : wanted;
}

/** Without the sitemaps, the known pages stay, but for those that a whole catalogue has dropped. */
function kept({ isWhole }: Sources, { known, memory, settings }: ShopRequest): FoundPage[] {
  const matches = globMatcher(settings.match);
  // Where pages show no product, they cannot vouch for one that slipped between two pages of the catalogue.
  const isSpared = ({ listing }: KnownTarget): boolean =>
    isWhole && memory?.catalogue?.agreedUnder === undefined && !listing?.isMissed;
  return known
    .filter((one) => !one.isUnlisted && matches(one.url) && (!one.listing || !isWhole || isSpared(one)))
    .map((one) => ({
      url: one.url,
      lastmod: one.lastmod ?? null,
      listing: one.listing && isSpared(one) ? { ...one.listing, isMissed: true } : undefined,
    }));
}

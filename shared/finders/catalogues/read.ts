import type { Members } from "../../json.ts";
import { once } from "../../lists.ts";
import type { EntryOffer } from "../../model/entry.ts";
import type { FindRequest } from "../../ports/finder.ts";
import { siteOf } from "../../values/link.ts";
import { globMatcher } from "../sitemaps/match.ts";
import { type Fault, itemsOf } from "./answer.ts";
import { type Platform, type Product, textIn, wholeSet } from "./platform.ts";
import { SHOPIFY } from "./shopify.ts";
import { WOOCOMMERCE } from "./woocommerce.ts";

const PLATFORMS = [SHOPIFY, WOOCOMMERCE];

/** A catalogue as far as it has been read. Plain JSON. */
export interface Catalogue {
  /** The names of the platforms that are left to try. The first is the one being read. */
  platforms: string[];
  /** Its address, once it has given a product. */
  url?: string | undefined;
  /** The page that comes next, of the products or of their variants. Null at the end. */
  next: { list: "products" | "variants"; page: number } | null;
  /** The ids of the items that the list has given, and whether its last page was a full one. */
  seen: string[];
  wasFull: boolean;
  /** Those that the watch's globs match. */
  products: Product[];
  variants: [id: string, offer: Omit<EntryOffer, "name">][];
  /** The ids of the products on either side of each break between two pages. */
  seams: [string, string][];
  /** The watch's limit of pages was reached. */
  isCut: boolean;
  /** Why it may have more than was read. */
  fault?: Fault | undefined;
}

type Asked = Pick<FindRequest<unknown, unknown>, "url" | "settings" | "fetch" | "hasTime">;

/** Enough for the largest shop that can be watched. */
const MOST_PAGES = 2000;

/** `likely` is the platform that the shop had before. With `isOnly`, no other is tried. */
export function catalogueToRead(likely: string | undefined, isOnly: boolean): Catalogue {
  const others = isOnly ? [] : PLATFORMS.map(({ name }) => name).filter((name) => name !== likely);
  const platforms = [...(likely ? [likely] : []), ...others];
  const next = platforms.length ? ({ list: "products", page: 1 } as const) : null;
  return { platforms, next, seen: [], wasFull: false, products: [], variants: [], seams: [], isCut: false };
}

/** Reads page after page into `catalogue`. False if there was no time for all. */
export async function readCatalogue(catalogue: Catalogue, request: Asked): Promise<boolean> {
  while (catalogue.next) {
    await readNext(catalogue, catalogue.next, request);
    if (!catalogue.next) joinVariants(catalogue);
    if (!(await request.hasTime())) return false;
  }
  return true;
}

async function readNext(catalogue: Catalogue, next: NonNullable<Catalogue["next"]>, request: Asked): Promise<void> {
  const platform = PLATFORMS.find(({ name }) => name === catalogue.platforms[0]) as Platform;
  const query = [next.list === "variants" && platform.variants?.query, platform.query, `page=${next.page}`];
  const address = catalogue.url ?? new URL(platform.path, request.url).href;
  const fetched = await request.fetch(`${address}?${query.filter(Boolean).join("&")}`);
  const items = itemsOf(fetched, platform);
  if (!catalogue.url) {
    const url = new URL(fetched.ok ? fetched.url : address);
    const isOne = Array.isArray(items) && items.some((item) => platform.productOf(item, url));
    if (!isOne) return tryAnother(catalogue, Array.isArray(items) ? emptyAt(platform) : items);
    // It may have moved between www and the bare domain, or under a prefix.
    catalogue.url = siteOf(url) === siteOf(address) ? url.origin + url.pathname : address;
    catalogue.fault = undefined;
  }
  if (!Array.isArray(items))
    return endList(catalogue, items.kind === "limit" && isAtEnd(catalogue) ? undefined : items);
  const last = catalogue.seen.at(-1);
  const fresh = items.filter(({ id }) => isFirstSight(catalogue.seen, textIn(id) ?? ""));
  if (!fresh.length) return endList(catalogue, items.length < platform.size ? undefined : REPEATS);
  if (last && next.list === "products") catalogue.seams.push([last, textIn(fresh[0]?.id) ?? ""]);
  catalogue.wasFull = items.length >= platform.size;
  const hasAll = (next.list === "products" ? takeProducts : takeVariants)(catalogue, fresh, platform, request);
  if (hasAll || next.page++ >= MOST_PAGES) endList(catalogue, hasAll ? undefined : ENDLESS);
}

const setOf = once((ids: string[]) => new Set(ids));

/** Adds the id to those that were seen. */
function isFirstSight(seen: string[], id: string): boolean {
  if (setOf(seen).has(id)) return false;
  setOf(seen).add(id);
  seen.push(id);
  return true;
}

const REPEATS: Fault = { kind: "limit", evidence: "Its pages repeat each other." };
const ENDLESS: Fault = { kind: "limit", evidence: `It goes on after ${MOST_PAGES} pages.` };
const UNREADABLE: Fault = { kind: "limit", evidence: "Some of its products cannot be read." };

const emptyAt = ({ path }: Platform): Fault => ({ kind: "other", evidence: `${path} lists no product.` });

/** Some catalogues refuse a page past their end, and some one past their cap. */
const isAtEnd = ({ wasFull, seen }: Catalogue): boolean => !wasFull && seen.length > 0;

/** The fault that is kept is the likeliest platform's, unless a later one tells more. */
function tryAnother(catalogue: Catalogue, fault: Fault): void {
  if (!catalogue.fault || (fault.isTelling && !catalogue.fault.isTelling)) catalogue.fault = fault;
  catalogue.platforms.splice(0, fault.isThrottled ? Infinity : 1);
  if (!catalogue.platforms.length) catalogue.next = null;
}

/** What stops a catalogue half way may pass, unless it is its cap. */
function endList(catalogue: Catalogue, fault: Fault | undefined): void {
  const hasFailed = !!fault && fault.kind !== "limit";
  const hasVariants = catalogue.next?.list === "products" && catalogue.products.some(({ awaited }) => awaited);
  if (fault) catalogue.fault = hasFailed ? { ...fault, kind: "failed" } : fault;
  catalogue.next = hasVariants && !hasFailed ? { list: "variants", page: 1 } : null;
  catalogue.seen = [];
}

/** True if the watch may have no more. */
function takeProducts(catalogue: Catalogue, items: Members[], platform: Platform, { settings }: Asked): boolean {
  const [url, matches] = [new URL(catalogue.url as string), globMatcher(settings.match)];
  for (const item of items) {
    const product = platform.productOf(item, url);
    if (!product || siteOf(product.url) !== siteOf(url)) catalogue.fault = UNREADABLE;
    else if (!matches(product.url)) continue;
    else if (catalogue.products.length < settings.maxPages) catalogue.products.push(product);
    else catalogue.isCut = true;
  }
  return catalogue.isCut;
}

/** The product of each variant that is awaited, once all products have been read. */
const ownersIn = once(
  ({ products }: Catalogue) => new Map(products.flatMap((one) => one.awaited?.map(([id]) => [id, one] as const) ?? [])),
);

/** True if no more are awaited. */
function takeVariants(catalogue: Catalogue, items: Members[], { variants }: Platform): boolean {
  const owners = ownersIn(catalogue);
  for (const item of items) {
    const id = textIn(item.id) ?? "";
    const owner = owners.get(id);
    const offer = owner && variants?.offerOf(item, owner);
    if (offer) catalogue.variants.push([id, offer]);
  }
  return catalogue.variants.length >= owners.size;
}

function joinVariants(catalogue: Catalogue): void {
  const variants = new Map(catalogue.variants.splice(0));
  for (const product of catalogue.products.filter(({ awaited }) => awaited)) {
    const offers = (product.awaited ?? []).map(([id, name]) => {
      const offer = variants.get(id);
      return offer && { name, ...offer };
    });
    Object.assign(product, { offers: wholeSet(offers), awaited: undefined });
  }
}

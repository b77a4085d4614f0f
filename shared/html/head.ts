import { once } from "../lists.ts";
import { remembered } from "../remember.ts";
import type { PageHints } from "../values/hints.ts";
import { comparableLink, resolveLink } from "../values/link.ts";
import { type Page, type PageNode, shownText } from "./page.ts";

/** What a page says of itself as a whole. */
export interface PageHead {
  title: string;
  /** The first content of a `meta` name or property, given in lower case. */
  meta(name: string): string | undefined;
  canonical: string | undefined;
}

export const headOf: (page: Page) => PageHead = once((page) => {
  const metas = new Map<string | undefined, PageNode[]>();
  // Only what is asked for is read, since a token among the rest would keep checks from stopping early.
  const meta = (name: string): string | undefined =>
    metas
      .get(name)
      ?.map((node) => node.attribute("content")?.trim().slice(0, 1000))
      .find(Boolean);
  const head: PageHead = { title: "", meta, canonical: undefined };
  for (const node of page.nodes) {
    if (node.tag === "title") head.title ||= shownText(page, node).slice(0, 300);
    if (node.tag === "link" && node.attribute("rel") === "canonical")
      head.canonical ??= resolveLink(node.attribute("href") ?? "", page.base) ?? undefined;
    if (node.tag !== "meta") continue;
    const name = (node.attribute("property") ?? node.attribute("name"))?.toLowerCase();
    if (!metas.get(name)?.push(node)) metas.set(name, [node]);
  }
  return head;
});

const NO_BASE = "https://page.invalid/";

/** Queries that choose a variant or count a visit leave the page the same; `?id=7` on a script does not. */
function placeFrom(link: string, base: string): string | undefined {
  const address = resolveLink(link, base);
  if (!address) return undefined;
  const { pathname, search } = new URL(comparableLink(address), NO_BASE);
  const path = pathname.replace(/\/$/, "").toLowerCase();
  return /^$|\.(php|aspx?|jsp|cgi|cfm)$/.test(path) ? path + search.split("&", 2).join("&") : path;
}

/** Its path is the same from any page on the web. */
const FROM_ROOT = /^(?:\/[^/\\\s]|https?:\/\/)/;
const placeFromRoot = remembered((link) => placeFrom(link, NO_BASE), 20_000);

const placeOf = (link: string, { base = NO_BASE }: Page): string | undefined =>
  FROM_ROOT.test(link) && base.startsWith("http") ? placeFromRoot(link) : placeFrom(link, base);

const ownPlaces = once((page: Page) => {
  const { canonical, meta } = headOf(page);
  return [page.url ?? NO_BASE, canonical, meta("og:url")].flatMap((link) => (link && placeOf(link, page)) ?? []);
});

/** Whether a link leads to another page than this one. */
export function leadsAway(page: Page, link: string | undefined): boolean {
  const place = link && !link.startsWith("#") ? placeOf(link, page) : undefined;
  return place !== undefined && !ownPlaces(page).includes(place);
}

export const declaresProduct = (page: Page): boolean =>
  /^(og:)?product(\.item)?$|:product$/i.test(headOf(page).meta("og:type") ?? "");

const wordsIn = (text: string): string[] =>
  text
    .slice(0, 300)
    .toLowerCase()
    .match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];

/** The share of the words of `name` that are in `text`. */
export function shareIn(name: string, text: string): number {
  const [wanted, found] = [wordsIn(name), new Set(wordsIn(text))];
  return wanted.length ? wanted.filter((word) => found.has(word)).length / wanted.length : 0;
}

/** From 0 to 1: how far two texts have the same words. */
export const likeness = (one: string, other: string): number => (shareIn(one, other) + shareIn(other, one)) / 2;

const CURRENCY_PROPERTY = /^(priceCurrency|(og|product):price:currency)$/i;

/** What a page says of its currency and language. A page that declares several currencies declares none. */
export const hintsOf: (page: Page) => PageHints = once((page) => {
  const declared = new Set<string>();
  let language: string | undefined;
  for (const node of page.nodes) {
    if (node.attributesTo === node.attributesFrom) continue;
    if (node.tag === "html") language ??= node.attribute("lang");
    if (node.tag !== "meta" && node.tag !== "span") continue;
    const property = node.attribute("itemprop") ?? node.attribute("property");
    const content = property && CURRENCY_PROPERTY.test(property) ? node.attribute("content") : undefined;
    if (content?.length === 3) declared.add(content.toUpperCase());
  }
  for (const script of page.linkedData) {
    for (const [, code] of script.matchAll(/"priceCurrency"\s*:\s*"([A-Z]{3})"/g)) declared.add(code as string);
  }
  return { currency: declared.size === 1 ? [...declared][0] : page.currency, language, url: page.url };
});

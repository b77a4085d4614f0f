import { once } from "../lists.ts";
import type { PageHints } from "../values/hints.ts";
import { comparableLink, resolveLink } from "../values/link.ts";
import { type Page, shownText } from "./page.ts";

/** What a page says of itself as a whole. */
export interface PageHead {
  title: string;
  /** The first content of each `meta` name or property, in lower case. */
  meta: Map<string, string>;
  canonical: string | undefined;
}

export const headOf: (page: Page) => PageHead = once((page) => {
  const head: PageHead = { title: "", meta: new Map(), canonical: undefined };
  for (const node of page.nodes) {
    if (node.tag === "title") head.title ||= shownText(page, node).slice(0, 300);
    if (node.tag === "link" && node.attribute("rel") === "canonical")
      head.canonical ??= resolveLink(node.attribute("href") ?? "", page.base) ?? undefined;
    if (node.tag !== "meta") continue;
    const name = (node.attribute("property") ?? node.attribute("name"))?.toLowerCase();
    const content = node.attribute("content")?.trim().slice(0, 1000);
    if (name && content && !head.meta.has(name)) head.meta.set(name, content);
  }
  return head;
});

const NO_BASE = "https://page.invalid/";

/** Queries that choose a variant or count a visit leave the page the same; `?id=7` on a script does not. */
function placeOf(link: string, page: Page): string | undefined {
  const address = resolveLink(link, page.base ?? NO_BASE);
  if (!address) return undefined;
  const { pathname, search } = new URL(comparableLink(address), NO_BASE);
  const path = pathname.replace(/\/$/, "").toLowerCase();
  return /^$|\.(php|aspx?|jsp|cgi|cfm)$/.test(path) ? path + search.split("&", 2).join("&") : path;
}

const ownPlaces = once((page: Page) => {
  const { canonical, meta } = headOf(page);
  return [page.url ?? NO_BASE, canonical, meta.get("og:url")].flatMap((link) => (link && placeOf(link, page)) ?? []);
});

/** Whether a link leads to another page than this one. */
export function leadsAway(page: Page, link: string | undefined): boolean {
  const place = link && !link.startsWith("#") ? placeOf(link, page) : undefined;
  return place !== undefined && !ownPlaces(page).includes(place);
}

export const declaresProduct = (page: Page): boolean =>
  /^(og:)?product(\.item)?$|:product$/i.test(headOf(page).meta.get("og:type") ?? "");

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
    const content = node.tag === "meta" || node.tag === "span" ? node.attribute("content") : undefined;
    if (content?.length !== 3) continue;
    if (CURRENCY_PROPERTY.test(node.attribute("itemprop") ?? node.attribute("property") ?? "")) {
      declared.add(content.toUpperCase());
    }
  }
  for (const script of page.linkedData) {
    for (const [, code] of script.matchAll(/"priceCurrency"\s*:\s*"([A-Z]{3})"/g)) declared.add(code as string);
  }
  return { currency: declared.size === 1 ? [...declared][0] : page.currency, language, url: page.url };
});

import { once } from "../lists.ts";
import { type Page, type PageNode, shownText, TEXT } from "./page.ts";

/** FNV-1a. Places are remembered as numbers, since there are hundreds and only their sameness matters. */
export function placeHash(text: string, seed = 0x811c9dc5): number {
  let value = seed;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

export const withoutDigits = (text: string): string => text.replace(/\d+/g, "");

/** Names an element by the tags and classes on the way down to it. */
export const placeOnPage: (node: PageNode) => number = once((node) =>
  !node.parent || node.tag === "body"
    ? 0
    : placeHash(`${node.tag}.${withoutDigits(node.attribute("class") ?? "")}`, placeOnPage(node.parent) + 1),
);

/** Names an element by the tags within it, which a change of class names leaves as they are. */
export function buildOf(node: PageNode): number {
  const inner = new Set(node.children.filter(({ start, end }) => end > start).map(buildOf));
  return placeHash(`${node.tag} ${[...inner].join()}`);
}

const MOST_PLACES = 1500;

/** The places of a page's elements that have text, but for those that the given records have too. */
export function outlineOf(page: Page, records: PageNode[]): number[] {
  const inside = new Set<number>();
  const places = new Set<number>();
  const lastOf = new Map(records.map(({ order, lastOrder }) => [order, lastOrder]));
  let recordEnd = -1;
  for (const node of page.nodes) {
    recordEnd = Math.max(recordEnd, lastOf.get(node.order) ?? -1);
    if (node.parent && node.tag !== TEXT && node.end > node.start)
      (node.order <= recordEnd ? inside : places).add(placeOnPage(node));
  }
  return [...places].filter((place) => !inside.has(place)).slice(0, MOST_PLACES);
}

/** The share of a remembered outline that a page still has. */
export function outlineKept(page: Page, outline: number[]): number {
  const present = new Set(page.nodes.map(placeOnPage));
  return outline.filter((place) => present.has(place)).length / (outline.length || 1);
}

function textOfFirst(page: Page, tag: string): string {
  const node = page.nodes.find((one) => one.tag === tag);
  return node ? shownText(page, { start: node.start, end: Math.min(node.end, node.start + 120) }) : "";
}

export const firstHeading = (page: Page): string => textOfFirst(page, "h1");
export const titleOf = (page: Page): string => textOfFirst(page, "title");

/** A category still has the shop's pages about it. A login or a bot wall is an outage, and has little at all. */
export const isOrdinaryPage = ({ nodes }: Page): boolean =>
  nodes.filter(({ tag }) => tag === "a").length >= 3 && !nodes.some((node) => node.attribute("type") === "password");

import type { Skeleton } from "../readers/examples/contexts/spots.ts";
import { once, type Page, type PageNode, shownText, TEXT } from "./page.ts";

/** FNV-1a. Places are remembered as numbers, since there are hundreds and only their sameness matters. */
function hash(text: string, seed = 0x811c9dc5): number {
  let value = seed;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >>> 0;
}

const withoutDigits = (text: string): string => text.replace(/\d+/g, "");

/** Names an element by the tags and classes on the way down to it. */
export const placeOnPage: (node: PageNode) => number = once((node) =>
  !node.parent || node.tag === "body"
    ? 0
    : hash(`${node.tag}.${withoutDigits(node.attribute("class") ?? "")}`, placeOnPage(node.parent) + 1),
);

/** Names a spot by the tags and classes on the way down to it from its record. */
export const placeInRecord: (skeleton: Skeleton) => number = once(({ parent, tag, marks }) =>
  parent
    ? hash(`${tag}${withoutDigits(marks.filter((mark) => mark.startsWith(".")).join(""))}`, placeInRecord(parent) + 1)
    : 0,
);

/** Names an element by the tags within it, which a change of class names leaves as they are. */
export function buildOf(node: PageNode): number {
  const inner = new Set(node.children.filter(({ start, end }) => end > start).map(buildOf));
  return hash(`${node.tag} ${[...inner].join()}`);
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

const OPTIONAL_END_TAGS = /^(html|head|body|p|li|dt|dd|option)$/;

/** How many elements that need an end tag were open when the markup stopped. */
export function unclosedIn(page: Page): number {
  let count = 0;
  for (let node = page.root.children.at(-1); node?.leftOpen; node = node.children.at(-1)) {
    if (!OPTIONAL_END_TAGS.test(node.tag)) count++;
  }
  return count;
}

import { once } from "../../lists.ts";
import { remembered } from "../../remember.ts";
import { leadsAway } from "../head.ts";
import { isStriking, lookOf, marksOf, namesOf } from "../marks.ts";
import { type Page, type PageNode, TEXT } from "../page.ts";
import { styleOf } from "../styles.ts";

/** What an element, or one around it, is for. */
export const Zone = { hidden: 1, frame: 2, link: 4, choice: 8, others: 16, head: 32 } as const;

const BY_TAG = new Map<string, number>([
  ["nav", Zone.frame],
  ["footer", Zone.frame],
  ["select", Zone.choice],
  ["label", Zone.choice],
  ["title", Zone.head],
  ["dialog", Zone.hidden],
]);
const FRAME =
  /\b(footer|navbar|breadcrumbs?|mini ?(cart|basket)|(header|site|top) (cart|basket|nav)|announcement|cookie|newsletter)\b/;
const OTHERS =
  /\b(related|recommend\w*|similar|(up|cross) ?sells?|also|recently|accessor\w+|sponsored|bundle|together|warranty|comparison)\b/;
const HIDDEN = /(?:^|\s)(?:\w{1,4}-)?(?:hidden|hide|d-none|modal)(?:\s|$)/;
const LONGEST_STRUCK = 60;
const SHOWN_WHEN_WIDE = /\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)/;

const UNKNOWN = 255;

const knownOn = once((page: Page) => ({
  zones: new Uint8Array(page.nodes.length).fill(UNKNOWN, 1),
  heading: page.nodes.find((node) => node.tag === "h1" && node.end > node.start),
}));

/** The zones that a node is in. Few of a page's nodes are ever asked about. */
export function zonesAt(page: Page, { order }: Pick<PageNode, "order">): number {
  const { zones, heading } = knownOn(page);
  if (zones[order] === UNKNOWN) {
    const node = page.nodes[order] as PageNode;
    // A class on what holds the whole product says nothing of its parts: `body.has-related`.
    const isOuter =
      (heading && node !== heading && node.contains(heading)) || node.tag === "body" || node.tag === "html";
    zones[order] =
      zonesAt(page, node.parent as PageNode) | (isOuter || node.end === node.start ? 0 : zoneOf(page, node));
  }
  return zones[order] as number;
}

const zoneByNames = remembered(
  (names) =>
    (FRAME.test(names) && !/product|price|card|buy/.test(names) ? Zone.frame : 0) |
    (OTHERS.test(names) ? Zone.others : 0) |
    (/\bswatch\b/.test(names) ? Zone.choice : 0),
);

/** The page's own rules outweigh what a class's name suggests. */
export function isHiddenItself(page: Page, node: PageNode): boolean {
  if (node.tag === TEXT) return false;
  const classes = node.attribute("class") ?? "";
  return (
    styleOf(page, node).isHidden ??
    (node.attribute("hidden") !== undefined || (HIDDEN.test(classes) && !SHOWN_WHEN_WIDE.test(classes)))
  );
}

export function isStruckItself(page: Page, node: PageNode): boolean {
  if (node.tag === TEXT || (node.end - node.start >= LONGEST_STRUCK && !isStriking(node.tag))) return false;
  const isNamed = (): boolean => isStriking(lookOf(node).replaceAll("=false", "")) && marksOf(node).some(isStriking);
  return styleOf(page, node).isStruck ?? (isStriking(node.tag) || isNamed());
}

function zoneOf(page: Page, node: PageNode): number {
  if (node.tag === TEXT) return 0;
  const isMasthead = node.tag === "header" && node.parent?.tag === "body";
  return (
    (BY_TAG.get(node.tag) ?? 0) |
    (isHiddenItself(page, node) ? Zone.hidden : 0) |
    (isMasthead ? Zone.frame : 0) |
    zoneByNames(namesOf(node)) |
    (/^(radio|option)$/.test(node.attribute("role") ?? "") ? Zone.choice : 0) |
    (node.tag === "a" && leadsAway(page, node.attribute("href")) ? Zone.link : 0)
  );
}

import { once } from "../../lists.ts";
import { leadsAway } from "../head.ts";
import { isStriking, marksOf, namesOf } from "../marks.ts";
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

/** The zones of each node, by its order. */
export const zonesOf: (page: Page) => Uint8Array = once((page) => {
  const zones = new Uint8Array(page.nodes.length);
  const heading = page.nodes.find((node) => node.tag === "h1" && node.end > node.start);
  for (const node of page.nodes) {
    if (!node.parent) continue;
    // A class on what holds the whole product says nothing of its parts: `body.has-related`.
    const isOuter =
      (heading && node !== heading && node.contains(heading)) || node.tag === "body" || node.tag === "html";
    const own = isOuter || node.end === node.start ? 0 : zoneOf(page, node);
    zones[node.order] = (zones[node.parent.order] as number) | own;
  }
  return zones;
});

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
  const isNamed = (): boolean => marksOf(node).some(isStriking);
  return styleOf(page, node).isStruck ?? (isStriking(node.tag) || isNamed());
}

function zoneOf(page: Page, node: PageNode): number {
  if (node.tag === TEXT) return 0;
  const isMasthead = node.tag === "header" && node.parent?.tag === "body";
  const names = namesOf(node);
  return (
    (BY_TAG.get(node.tag) ?? 0) |
    (isHiddenItself(page, node) ? Zone.hidden : 0) |
    (isMasthead || (FRAME.test(names) && !/product|price|card|buy/.test(names)) ? Zone.frame : 0) |
    (OTHERS.test(names) ? Zone.others : 0) |
    (/\bswatch\b/.test(names) || /^(radio|option)$/.test(node.attribute("role") ?? "") ? Zone.choice : 0) |
    (node.tag === "a" && leadsAway(page, node.attribute("href")) ? Zone.link : 0)
  );
}

import { once } from "../../lists.ts";
import { wordsOfName } from "../../values/words/lexicon.ts";
import { leadsAway } from "../head.ts";
import { isStriking } from "../marks.ts";
import type { Page, PageNode } from "../page.ts";

/** What an element, or one around it, is for. */
export const Zone = { hidden: 1, frame: 2, link: 4, struck: 8, choice: 16, others: 32, head: 64 } as const;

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
const SHOWN_WHEN_WIDE = /\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)/;

/** The words of an element's class, id and test hooks, in lower case between spaces. */
export function namesOf(node: PageNode): string {
  if (node.attributesTo === node.attributesFrom) return "";
  let names = "";
  node.eachAttribute(
    (_, value) => {
      names += ` ${value.slice(0, 200)}`;
    },
    (name) => /^(class|id|itemprop|data-(test|testid|test-id|qa|auto|price-type))$/.test(name),
  );
  return wordsOfName(names);
}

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

function zoneOf(page: Page, node: PageNode): number {
  const isMasthead = node.tag === "header" && node.parent?.tag === "body";
  const ofTag = (BY_TAG.get(node.tag) ?? 0) | (isMasthead ? Zone.frame : 0) | (isStriking(node.tag) ? Zone.struck : 0);
  if (node.attributesTo === node.attributesFrom) return ofTag;
  const [names, classes, style] = [namesOf(node), node.attribute("class") ?? "", node.attribute("style") ?? ""];
  const isHidden =
    node.attribute("hidden") !== undefined ||
    /display:\s*none|visibility:\s*hidden/.test(style) ||
    (HIDDEN.test(classes) && !SHOWN_WHEN_WIDE.test(classes));
  const isStruck = node.end - node.start < 60 && (isStriking(classes) || style.includes("line-through"));
  return (
    ofTag |
    (isHidden ? Zone.hidden : 0) |
    (isStruck ? Zone.struck : 0) |
    (FRAME.test(names) && !/product|price|card|buy/.test(names) ? Zone.frame : 0) |
    (OTHERS.test(names) ? Zone.others : 0) |
    (node.tag === "a" && leadsAway(page, node.attribute("href")) ? Zone.link : 0)
  );
}

import type { Span } from "../../text.ts";
import type { Page, PageNode } from "../page.ts";
import { cueOf, isDisabled } from "./controls.ts";
import { isPaging, leadsBack, moveBetween, type PageAddress, pageAddressOf } from "./counters.ts";
import { forwardLinks, type NextLink } from "./links.ts";
import { type Pager, pagersOf } from "./pagers.ts";
import { SIDE_LIST_NAME } from "./words.ts";

const PAGER_WEIGHT = 7;
const NEARNESS_WEIGHT = 6;
const NEAR_LENGTH = 300;
const MAX_ARROW_NODES = 20;
const UNKNOWN_ADDRESS = "https://unknown.invalid/";

/**
 * The absolute address of the page that continues this page's list, if it has one.
 * `rows` is the text from the list's first row to its last, which tells its pager from those of other lists.
 */
export function nextPageOf(page: Page, rows?: Span): string | undefined {
  const here = pageAddressOf(new URL(page.url && URL.canParse(page.url) ? page.url : UNKNOWN_ADDRESS));
  const pagers = pagersOf(page, here);
  const numbered = pagers.flatMap(({ next }) => (next ? [{ ...next, weight: PAGER_WEIGHT }] : []));
  const onward = numbered.filter(({ target }) => target.key !== here.key && !leadsBack(here, target));
  const ownPagers = pagers.filter(({ node }) => !rows || !servesOtherList(node, rows));
  const passed = new Set(ownPagers.flatMap(({ others }) => others));
  const isLast = ownPagers.some((pager) => endsList(page, pager));
  const links = forwardLinks(page, here).filter(
    ({ node, target }) => !passed.has(target.key) && !(isLast && node.tag === "link"),
  );
  return best(ofWatchedList([...onward, ...links], here, rows), here, rows)?.target.href;
}

/** A pager may show only a window of the pages, so its last number ends the list only with a dead arrow after it. */
function endsList(page: Page, { node, atEnd }: Pager): boolean {
  if (!atEnd) return false;
  const tail = page.nodes.slice(Math.max(node.order, node.lastOrder - MAX_ARROW_NODES), node.lastOrder + 1);
  return tail.some((at) => isDisabled(at) && cueOf(page, at) !== undefined);
}

function ofWatchedList(leads: NextLink[], here: PageAddress, rows: Span | undefined): NextLink[] {
  if (!rows) return leads.filter(({ target }) => !SIDE_LIST_NAME.test(moveBetween(here, target)?.name ?? ""));
  const isOwn = ({ node, target }: NextLink): boolean => {
    const step = moveBetween(here, target);
    const pagesHere = step !== undefined && isPaging(step) && step.samePath;
    if (distanceFrom(node, rows) < 0) return pagesHere;
    return !servesOtherList(node, rows, pagesHere && !SIDE_LIST_NAME.test(step.name));
  };
  const shown = leads.filter(({ node }) => node.tag !== "link");
  const own = shown.filter(isOwn);
  const taken = new Set(shown.map(({ target }) => target.key));
  for (const { target } of own) taken.delete(target.key);
  return [...own, ...leads.filter(({ node, target }) => node.tag === "link" && !taken.has(target.key))];
}

/** The weightiest lead, and of equals the one that skips least. */
function best(leads: NextLink[], here: PageAddress, rows: Span | undefined): NextLink | undefined {
  const isNear = ({ node }: NextLink): boolean =>
    rows !== undefined && (node.tag === "link" || distanceFrom(node, rows) <= NEAR_LENGTH);
  const ranked = leads.map((lead) => ({
    lead,
    weight: lead.weight + (isNear(lead) ? NEARNESS_WEIGHT : 0),
    reach: moveBetween(here, lead.target)?.to ?? 0,
  }));
  return ranked.sort((a, b) => b.weight - a.weight || a.reach - b.reach)[0]?.lead;
}

const MAX_LEVELS = 10;
const MAX_SIBLINGS = 30;
const MIN_ITEM_LENGTH = 25;
const SUBHEADING = /^h[2-6]$/;

const overlaps = (node: PageNode, rows: Span): boolean => node.start < rows.end && node.end > rows.start;

/**
 * Whether a control stands under another list, and so pages that one and not the watched rows.
 * Items without a heading may be adverts between the rows and their pager, which `needsTitle` allows for.
 */
function servesOtherList(control: PageNode, rows: Span, needsTitle = false): boolean {
  for (let node = control, level = 0; node.parent && level < MAX_LEVELS; node = node.parent, level++) {
    const siblings = node.parent.children.slice(Math.max(0, node.index - MAX_SIBLINGS), node.index);
    if (overlaps(node.parent, rows)) return isTitledList(siblings.filter(({ start }) => start >= rows.end));
    if (isTitledList(siblings) || (!needsTitle && control.start >= rows.end && holdsList(siblings, MIN_ITEM_LENGTH)))
      return true;
  }
  return false;
}

function isTitledList(nodes: PageNode[]): boolean {
  const heading = nodes.findIndex(({ tag }) => SUBHEADING.test(tag));
  return heading >= 0 && holdsList(nodes.slice(heading + 1), 8);
}

/** Looks for two like items or more among the nodes, or within the longest of them. */
function holdsList(nodes: PageNode[], itemLength: number, levels = 4): boolean {
  const items = nodes.filter(({ start, end, tag }) => end - start >= itemLength && !/^(?:#text|p|select)$/.test(tag));
  const looks = new Set(items.map((item) => `${item.tag} ${item.attribute("class") ?? ""}`));
  if (looks.size < items.length) return true;
  const [longest] = items.sort((a, b) => b.end - b.start - (a.end - a.start));
  return (
    levels > 0 && longest !== undefined && holdsList(longest.children.slice(0, MAX_SIBLINGS), itemLength, levels - 1)
  );
}

/** The length of the text between a control and the rows. It is negative for a control among them. */
function distanceFrom(control: PageNode, rows: Span): number {
  return Math.max(control.start - rows.end, rows.start - control.end);
}

import type { Page, Span } from "../page/page.ts";
import { cueOf, isDisabled } from "./next-page/controls.ts";
import { isPaging, leadsBack, moveBetween, type PageAddress, pageAddressOf } from "./next-page/counters.ts";
import { forwardLinks, type NextLink } from "./next-page/links.ts";
import { distanceFrom, servesOtherList } from "./next-page/ownership.ts";
import { type Pager, pagersOf } from "./next-page/pagers.ts";
import { SIDE_LIST_NAME } from "./next-page/words.ts";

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

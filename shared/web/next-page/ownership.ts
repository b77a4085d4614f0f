import type { PageNode } from "../../page/node.ts";
import type { Span } from "../../page/page.ts";

const MAX_LEVELS = 10;
const MAX_SIBLINGS = 30;
const MIN_ITEM_LENGTH = 25;
const SUBHEADING = /^h[2-6]$/;

const overlaps = (node: PageNode, rows: Span): boolean => node.start < rows.end && node.end > rows.start;

/**
 * Whether a control stands under another list, and so pages that one and not the watched rows.
 * Items without a heading may be adverts between the rows and their pager, which `needsTitle` allows for.
 */
export function servesOtherList(control: PageNode, rows: Span, needsTitle = false): boolean {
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
export function distanceFrom(control: PageNode, rows: Span): number {
  return Math.max(control.start - rows.end, rows.start - control.end);
}

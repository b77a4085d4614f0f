// The parts of a page around a click that a selector can name. None is named by its place, which would silently
// become another part's as soon as one was put before it.

import { lineage, type Page, type PageNode, shownText, TEXT } from "../../html/page.ts";
import { ADAPTER } from "../../html/styles.ts";
import { matcherOf } from "./select.ts";

const PLAIN_NAME = /^[a-z][\w-]*$/i;
/** A name that a build or a request makes up, that counts, or that says how an element stands just now. */
const PASSING_NAME = /\d{3}|\d$|\d[a-z]+\d|^(?:css|sc|jsx|svelte|ember|is|has)-|__\w{5}$|^(?:active|open|current)$/i;
const INLINE = /^(?:a|b|i|u|s|em|strong|span|small|mark|su[bp]|code|font|abbr|time)$/;
const HEADING = /^h[1-6]$/;
/** A selector with `~` takes time by the square of this. */
const MOST_SIBLINGS = 400;
const LONGEST_TITLE = 80;

const isLasting = (name: string): boolean => PLAIN_NAME.test(name) && !PASSING_NAME.test(name);

function namesOf(node: PageNode): string[] {
  const tag = PLAIN_NAME.test(node.tag) ? node.tag : "*";
  const id = node.attribute("id") ?? "";
  const classes = (node.attribute("class") ?? "").split(/\s+/).filter(isLasting).slice(0, 3);
  return [...(isLasting(id) ? [`#${id}`] : []), ...classes.map((name) => `${tag}.${name}`), tag];
}

/** A heading by its words, or by those before any sign that a selector cannot quote. */
function headingNamed(page: Page, node: PageNode): string | undefined {
  const words = shownText(page, node)
    .split(/["'()\\]/)[0]
    ?.slice(0, LONGEST_TITLE)
    .trim();
  return words ? `${node.tag}:contains(${words})` : undefined;
}

function namesOnly(page: Page, selector: string, node: PageNode): boolean {
  const matches = matcherOf(page, selector);
  return matches(node) && !page.nodes.some((one) => one !== node && ADAPTER.isTag(one) && matches(one));
}

function selectorOf(page: Page, node: PageNode): string | undefined {
  const own = namesOf(node);
  const marked = own.slice(0, -1);
  // A tag alone names a part only if it is one that pages have once.
  const alone = /^(?:main|article|body|table|h1)$/.test(node.tag) ? own : marked;
  const anchors = lineage(node.parent)
    .flatMap((one) => namesOf(one).slice(0, -1))
    .slice(0, 4);
  const heading = node.children.find(({ tag }) => HEADING.test(tag));
  const title = heading && headingNamed(page, heading);
  return [
    ...alone,
    ...anchors.flatMap((anchor) => alone.map((name) => `${anchor} ${name}`)),
    ...(title ? [`${own.at(-1)}:has(> ${title})`] : []),
  ].find((selector) => namesOnly(page, selector, node));
}

/** The heading before a node, with all that follows it up to the next of its rank. */
function sectionOf(page: Page, node: PageNode): string | undefined {
  const siblings = node.parent?.children ?? [];
  const heading = siblings.slice(0, node.index + 1).findLast(({ tag }) => HEADING.test(tag));
  const title = heading && siblings.length <= MOST_SIBLINGS && headingNamed(page, heading);
  if (!title || !namesOnly(page, title, heading)) return undefined;
  const isPeer = (one: PageNode): boolean => one !== heading && HEADING.test(one.tag) && one.tag <= heading.tag;
  if (!siblings.some(isPeer)) return undefined;
  const tags = [...new Set([heading.tag, ...siblings.filter(isPeer).map(({ tag }) => tag)])];
  const next = `${title} ~ ${tags.length > 1 ? `:is(${tags.join(", ")})` : heading.tag}`;
  return `${title}, ${title} ~ :not(${next}, ${next} ~ *)`;
}

/** Selectors of ever larger parts that hold a node. Of two with the same text, the inner one is kept. */
export function regionsAround(page: Page, inner: PageNode): string[] {
  const selectors: string[] = [];
  let size = 0;
  for (const node of lineage(inner).filter(({ tag, parent }) => tag !== TEXT && parent)) {
    const isMarked = !INLINE.test(node.tag) || namesOf(node).length > 1;
    const own = node.end - node.start > size && isMarked ? selectorOf(page, node) : undefined;
    if (own) size = node.end - node.start;
    selectors.push(...[own, sectionOf(page, node)].filter((selector) => selector !== undefined));
  }
  return selectors;
}

import { decodeHTMLAttribute } from "entities/decode";
import type { Span } from "../text.ts";
import type { Moment } from "./moment.ts";
import type { Script, Sign } from "./scripts.ts";

/** A page after encoding: its elements, and its visible text with white space collapsed. */
export interface Page {
  /** Where it came from, if that is known. */
  url: string | undefined;
  /** What its relative links are resolved against. */
  base: string | undefined;
  root: PageNode;
  /** Every node in document order, so that `nodes[node.order]` is `node`. */
  nodes: PageNode[];
  texts: PageNode[];
  /** A newline is a block's border. A tab is an element's border between two digits, as in `74<sup>50</sup>`. */
  text: string;
  /** The bodies of its JSON-LD scripts. */
  linkedData: string[];
  scripts: Script[];
  /** The bodies of its style elements. */
  styles: string[];
  /** The markup that it was made from. */
  readonly html: string;
  /** The same with what has been read of it, for its print. A reader must not go round `html` by way of this. */
  source: Markup;
  /** What its owner says that a bare `$` or a bare number means. */
  currency?: string | undefined;
  moment: Moment;
  /** Whether the markup reached the end tag of its body. */
  ended: boolean;
}

/** A stretch of the page's text as a person would copy it. */
export function shownText(page: Page, { start, end }: Span): string {
  return tidy(page.text.slice(start, end));
}

export function tidy(text: string): string {
  return /[\t\n]/.test(text) ? text.replaceAll("\t", "").replaceAll("\n", " ") : text;
}

/** The index in `page.texts` of the first run of text that ends after `offset`. */
export function textIndexAt(page: Page, offset: number): number {
  let [low, high] = [0, page.texts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((page.texts[middle] as PageNode).end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The smallest node whose text covers the span. */
export function nodeCovering(page: Page, span: Span): PageNode {
  let node = page.texts[textIndexAt(page, span.start)] ?? page.root;
  while (node.parent && node.end < span.end) node = node.parent;
  return node;
}

export const TEXT = "#text";
export const ATTRIBUTE_STEP = 5;

/** The markup of a page, and what has been read of it beside its tags and text. */
export interface Markup {
  html: string;
  /** For each attribute: the start and end of its name, those of its value, and 1 once that has been read. */
  attributeOffsets: Int32Array;
  /** The start and end of each comment's text. */
  commentOffsets: number[];
  /** What its scripts have been searched for. */
  signs: Set<Sign>;
  isReadWhole: boolean;
}

const NO_CHILDREN: PageNode[] = [];

/** An element or a run of text. `start` and `end` (exclusive) are offsets into the page's visible text. */
export class PageNode {
  children: PageNode[] = NO_CHILDREN;
  start = 0;
  end = 0;
  /** The place among the parent's children. */
  index = 0;
  /** The place in the document; a node's descendants run up to `lastOrder`. */
  order = 0;
  lastOrder = 0;
  depth = 0;
  attributesFrom = 0;
  attributesTo = 0;
  /** The markup ended while this element was open. */
  leftOpen = false;

  constructor(
    readonly tag: string,
    readonly parent: PageNode | null,
    private readonly source: Markup,
  ) {}

  append(child: PageNode): void {
    child.index = this.children.length;
    child.depth = this.depth + 1;
    if (child.index === 0) this.children = [child];
    else this.children.push(child);
  }

  contains(other: PageNode): boolean {
    return this.order <= other.order && other.order <= this.lastOrder;
  }

  /** Attributes are decoded on demand, since a page has thousands and a wrapper reads few. */
  attribute(name: string): string | undefined {
    for (let at = this.attributesFrom; at < this.attributesTo; at += ATTRIBUTE_STEP)
      if (this.isNamed(at, name)) return this.valueAt(at);
    return undefined;
  }

  eachAttribute(visit: (name: string, value: string) => void, wanted?: (name: string) => boolean): void {
    for (let at = this.attributesFrom; at < this.attributesTo; at += ATTRIBUTE_STEP) {
      const name = this.nameAt(at);
      if (!wanted || wanted(name)) visit(name, this.valueAt(at));
    }
  }

  /** A node that stands for a stretch of this one's content, and leaves the tree as it is. */
  part(children: PageNode[], start: number, end: number): PageNode {
    const part = new PageNode("#part", this, this.source);
    const { order, index } = children[0] ?? this;
    const { lastOrder } = children.at(-1) ?? this;
    return Object.assign(part, { children, start, end, order, lastOrder, index, depth: this.depth + 1 });
  }

  /** `at` steps from `attributesFrom` to `attributesTo`. `name` is in lower case. */
  isNamed(at: number, name: string): boolean {
    const { html, attributeOffsets: offsets } = this.source;
    const start = offsets[at] as number;
    if ((offsets[at + 1] as number) - start !== name.length) return false;
    for (let index = 0; index < name.length; index++)
      if ((html.charCodeAt(start + index) | 0x20) !== (name.charCodeAt(index) | 0x20)) return false;
    return true;
  }

  lengthAt(at: number): number {
    const offsets = this.source.attributeOffsets;
    offsets[at + 4] = 1;
    return (offsets[at + 3] as number) - (offsets[at + 2] as number);
  }

  nameAt(at: number): string {
    const { html, attributeOffsets: offsets } = this.source;
    return html.slice(offsets[at], offsets[at + 1]).toLowerCase();
  }

  valueAt(at: number): string {
    const { html, attributeOffsets: offsets } = this.source;
    offsets[at + 4] = 1;
    const raw = html.slice(offsets[at + 2], offsets[at + 3]);
    return raw.includes("&") ? decodeHTMLAttribute(raw) : raw;
  }
}

/** The node itself, then its ancestors. */
export function lineage(node: PageNode | null): PageNode[] {
  const nodes: PageNode[] = [];
  for (let at = node; at; at = at.parent) nodes.push(at);
  return nodes;
}

export function commonAncestor(nodes: PageNode[]): PageNode {
  let common = nodes[0] as PageNode;
  for (const node of nodes) while (common.parent && !common.contains(node)) common = common.parent;
  return common;
}

/** The child of `ancestor` on the way down to `node`. */
export function childToward(ancestor: PageNode, node: PageNode): PageNode {
  let child = node;
  while (child.parent && child.parent !== ancestor && child !== ancestor) child = child.parent;
  return child;
}

/** The tags from below `top`, or from the document, down to the node. */
export function tagPath(node: PageNode, top: PageNode | null = null): string {
  const tags: string[] = [];
  for (let at = node; at !== top && at.parent; at = at.parent) tags.push(at.tag);
  return tags.reverse().join(">");
}

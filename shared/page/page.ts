import type { PageNode } from "./node.ts";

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
  /** Whether the markup reached the end tag of its body. */
  ended: boolean;
}

export interface Span {
  start: number;
  end: number;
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

/** Makes a function that works its result out once for each page or node. */
export function once<Subject extends object, Result>(work: (subject: Subject) => Result): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    let result = results.get(subject);
    if (result === undefined) {
      result = work(subject);
      results.set(subject, result);
    }
    return result;
  };
}

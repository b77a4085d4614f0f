import { siteOf } from "../../values/link.ts";
import type { Page, PageNode } from "../page.ts";
import { counterKind, type PageAddress, pageAddressOf } from "./counters.ts";
import { DISABLED_MARK, FORWARD_ARROW, FORWARD_MARK, MORE_LABEL, NEXT_LABEL } from "./words.ts";

/** What says that a control leads forward. A `mark` is a class or an icon's name. */
export type Cue = "rel" | "next" | "more" | "arrow" | "mark";

const MAX_ADDRESS_LENGTH = 8192;
const MAX_LABEL_LENGTH = 50;
const MAX_INNER_NODES = 8;
const CAPTIONS = ["aria-label", "title", "alt"];

const ASSIGNED_ADDRESS = /^\s*(?:window\.|document\.)?location(?:\.href)?\s*=\s*(['"])([^'"\\]+)\1\s*(?:;|$)/;

/** The link as written. One that a script follows is often kept in a data attribute, or spelled out in the script. */
export function writtenLink(node: PageNode): string | undefined {
  const href = node.tag === "option" ? undefined : node.attribute("href")?.trim();
  if (href && !/^(?:#|javascript:)/i.test(href)) return href;
  const assigned = ASSIGNED_ADDRESS.exec(node.attribute("onclick") ?? "")?.[2];
  if (assigned) return assigned;
  const kept = node.attribute("data-href") ?? node.attribute(node.tag === "option" ? "value" : "data-url");
  return kept && /^(?:https?:|[/?.])|^[\w.-]+[/?]/.test(kept) ? kept : undefined;
}

/** Where a control leads, if that is on this page's site. */
export function targetOf(page: Page, node: PageNode): PageAddress | undefined {
  const link = writtenLink(node) ?? submittedLink(page, node);
  if (!link || link.length > MAX_ADDRESS_LENGTH || !URL.canParse(link, page.base)) return undefined;
  const url = new URL(link, page.base);
  if (!/^https?:$/.test(url.protocol)) return undefined;
  const here = page.url && URL.canParse(page.url) ? new URL(page.url) : url;
  if (siteOf(here) !== siteOf(url)) return undefined;
  // Cookies and credentials belong to the secure origin, whatever an old template writes.
  if (here.protocol === "https:") url.protocol = "https:";
  return pageAddressOf(url);
}

/** This page's address with the number that an option gives to a menu of pages. */
function submittedLink(page: Page, option: PageNode): string | undefined {
  const name = option.tag === "option" ? option.parent?.attribute("name") : undefined;
  if (!name || counterKind(name) !== "page" || !page.url || !URL.canParse(page.url)) return undefined;
  const form = ancestors(option, 8).find(({ tag }) => tag === "form");
  const value = option.attribute("value") ?? page.text.slice(option.start, option.end).trim();
  if (!form || form.attribute("method")?.toLowerCase() === "post" || !/^\d+$/.test(value)) return undefined;
  const url = new URL(page.url);
  url.searchParams.set(name, value);
  return url.href;
}

/** The node and those around it, `count` at most. */
export function ancestors(node: PageNode, count: number): PageNode[] {
  const nodes: PageNode[] = [];
  for (let at: PageNode | null = node; at && at.tag !== "body" && nodes.length < count; at = at.parent) nodes.push(at);
  return nodes;
}

/** The node and the wrappers that hold nothing else. */
function withWrappers(node: PageNode): PageNode[] {
  const nodes = [node];
  for (let at = node.parent; at?.children.length === 1 && nodes.length < 3; at = at.parent) nodes.push(at);
  return nodes;
}

export function isInside(node: PageNode, mark: RegExp, levels: number): boolean {
  return ancestors(node, levels).some((at) =>
    ["class", "id", "aria-label"].some((name) => mark.test(at.attribute(name) ?? "")),
  );
}

export function isDisabled(node: PageNode): boolean {
  return withWrappers(node).some(
    (at) =>
      at.attribute("disabled") !== undefined ||
      at.attribute("aria-disabled") === "true" ||
      DISABLED_MARK.test(at.attribute("class") ?? ""),
  );
}

export function cueOf(page: Page, node: PageNode): Cue | undefined {
  if (/(?:^|\s)next(?:\s|$)/i.test(node.attribute("rel") ?? "")) return "rel";
  if (node.tag === "link" || node.end - node.start > MAX_LABEL_LENGTH) return undefined;
  const text = page.text.slice(node.start, node.end).trim();
  const shown = cueInLabel(text);
  if (shown) return shown;
  const parts = page.nodes.slice(node.order, Math.min(node.lastOrder + 1, node.order + MAX_INNER_NODES));
  const elements = parts.filter((part) => part.attributesTo > part.attributesFrom);
  for (const element of elements)
    for (const name of CAPTIONS) {
      const cue = cueInLabel(element.attribute(name));
      if (cue) return cue;
    }
  if (FORWARD_ARROW.test(text)) return "arrow";
  const marked = /[\p{L}\d]{2}/u.test(text) ? withWrappers(node) : [...elements, ...withWrappers(node).slice(1)];
  return marked.some(isMarkedForward) ? "mark" : undefined;
}

function cueInLabel(label: string | undefined): Cue | undefined {
  if (!label || label.length > MAX_LABEL_LENGTH) return undefined;
  const words = label
    .toLowerCase()
    .replace(/[^\p{L}\p{M}]+/gu, " ")
    .trim();
  if (NEXT_LABEL.test(words)) return "next";
  return MORE_LABEL.test(words) ? "more" : undefined;
}

function isMarkedForward(node: PageNode): boolean {
  const icon = node.tag === "use" ? (node.attribute("href") ?? node.attribute("xlink:href")) : undefined;
  return FORWARD_MARK.test(icon ?? `${node.attribute("class") ?? ""} ${node.attribute("id") ?? ""}`);
}

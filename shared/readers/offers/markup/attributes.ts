import { type Page, type PageNode, shownText } from "../../../html/page.ts";
import type { OfferSource } from "../../../model/offer.ts";
import { bareName } from "../../../text.ts";
import { Graph, type Literal, literalOf, MarkupItem } from "./item.ts";

const MAX_NAMES = 8;
const MAX_SHOWN = 1000;
const DATA_ATTRIBUTES: Record<string, string> = { a: "href", link: "href", data: "value", input: "value" };
const ADDRESS_NAMES = /^(url|availability|pricetype|itemcondition|offers|includes|haspricespecification)$/;

const tokens = (list: string | undefined): string[] => list?.split(/\s+/, MAX_NAMES).filter(Boolean) ?? [];
const names = (list: string | undefined): string[] => tokens(list).map(bareName);

/** Real pages put `content` on any element, and names on links. */
function valueAt(page: Page, node: PageNode, name: string): Literal {
  const attribute = node.tag === "a" && !ADDRESS_NAMES.test(name) ? undefined : DATA_ATTRIBUTES[node.tag];
  const data = node.attribute("content") || node.attribute("resource") || node.attribute(attribute ?? "");
  const linked = data || (name === "availability" ? node.attribute("href") : undefined);
  if (linked) return literalOf(linked, true);
  const end = Math.min(node.end, node.start + MAX_SHOWN);
  const isPrice = name.endsWith("price");
  return literalOf(isPrice ? page.text.slice(node.start, end) : shownText(page, { start: node.start, end }), false);
}

/** Visits each element that has attributes, handing it what its parent's visit returned. */
function descend<Scope>(page: Page, top: Scope, visit: (node: PageNode, scope: Scope) => Scope): void {
  const scopes = [top];
  for (const node of page.nodes) {
    const scope = scopes[node.depth - 1] ?? top;
    scopes[node.depth] = node.attributesTo > node.attributesFrom ? visit(node, scope) : scope;
  }
}

/** The first item is the page itself, with the properties that stand in no scope. */
export function microdataItems(page: Page): MarkupItem[] {
  const graph = new Graph();
  const top = new MarkupItem(graph, "microdata", []);
  const referred = new Map<string, MarkupItem>();
  for (const node of page.nodes)
    for (const id of tokens(node.attribute("itemref"))) referred.set(id, new MarkupItem(new Graph(), "microdata", []));
  descend(page, [top], (node, [owner = top, lender]) => {
    const lent = (referred.size > 0 && referred.get(node.attribute("id") ?? "")) || lender;
    const owners = lent ? [owner, lent] : [owner];
    const item = microdataItem(node, graph, referred);
    for (const name of names(node.attribute("itemprop")))
      for (const it of owners) it.add(name, item ?? valueAt(page, node, name));
    return item ? [item] : owners;
  });
  return graph.items;
}

function microdataItem(node: PageNode, graph: Graph, referred: Map<string, MarkupItem>): MarkupItem | undefined {
  const type = node.attribute("itemtype");
  if (type === undefined && node.attribute("itemscope") === undefined) return undefined;
  // Shops mark a value such as `InStock` as a type.
  if (node.attribute("itemprop") === "availability") return undefined;
  const item = new MarkupItem(graph, sourceOf(type, "microdata"), names(type), node);
  item.id = node.attribute("itemid");
  item.borrowed.push(...tokens(node.attribute("itemref")).flatMap((id) => referred.get(id) ?? []));
  return item;
}

const sourceOf = (type: string | undefined, syntax: OfferSource): OfferSource =>
  /\bgr:|goodrelations|\bOffering\b/.test(type ?? "") ? "goodrelations" : syntax;

interface RdfaScope {
  subject: MarkupItem;
  /** A `rel` above, which waits for the items below it. */
  pending: string[];
}

export function rdfaItems(page: Page): MarkupItem[] {
  const graph = new Graph();
  descend<RdfaScope>(page, { subject: new MarkupItem(new Graph(), "rdfa", []), pending: [] }, (node, scope) => {
    const { subject, pending } = scope;
    const [type, properties, rels] = [node.attribute("typeof"), node.attribute("property"), node.attribute("rel")];
    if (type === undefined && properties === undefined && rels === undefined) return scope;
    const links = [...names(properties), ...names(rels)];
    if (type !== undefined) {
      const item = new MarkupItem(graph, sourceOf(type, "rdfa"), names(type), node);
      item.id = node.attribute("about") ?? node.attribute("resource");
      for (const name of links.length ? links : pending) subject.add(name, item);
      return { subject: item, pending: [] };
    }
    for (const name of links) subject.add(name, valueAt(page, node, name));
    return { subject, pending: links };
  });
  return graph.items;
}

const MICROFORMAT_ROOT = /(?:^|\s)h-?product(?:\s|$)/i;
const MICROFORMAT_NAMES = new Map(
  Object.entries({
    name: "p-name fn",
    price: "p-price price",
    brand: "p-brand brand",
    sku: "u-identifier p-identifier identifier sku",
    url: "u-url url",
    availability: "p-availability availability",
  }).flatMap(([name, classes]) => classes.split(" ").map((it) => [it, name] as const)),
);

export function microformatItems(page: Page): MarkupItem[] {
  const graph = new Graph();
  const outside = new MarkupItem(new Graph(), "microformat", []);
  descend(page, outside, (node, owner) => {
    const classes = node.attribute("class") ?? "";
    if (MICROFORMAT_ROOT.test(classes)) return new MarkupItem(graph, "microformat", ["product"], node);
    if (owner === outside) return owner;
    const found = tokens(classes).flatMap((it) => MICROFORMAT_NAMES.get(it) ?? []);
    const title = node.tag === "abbr" && node.attribute("title");
    for (const name of found) owner.add(name, title ? literalOf(title, true) : valueAt(page, node, name));
    return /(?:^|\s)(?:h-[a-z]{4,}|hreview|vcard)(?:\s|$)/.test(classes) && !found.length ? outside : owner;
  });
  return graph.items;
}

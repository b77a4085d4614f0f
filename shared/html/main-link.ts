import { groupedBy, maxBy, sumBy, tally } from "../lists.ts";
import { comparableRowLink, resolveLink } from "../values/link.ts";
import { lineage, type Page, type PageNode } from "./page.ts";

/** A row as it stands on its page. */
export interface LinkedRecord {
  root: PageNode;
  /** Where its title was read. */
  title: PageNode | undefined;
  /** The addresses that its columns hold. */
  columns: string[];
}

/** What speaks for a link leading to the row's own page. */
const WEIGHTS = { holdsTitle: 8, holdsRow: 8, isColumn: 3, inHeading: 3, holdsPicture: 2, isRepeated: 1, isShared: -8 };

/** Asking for such an address does something. */
const ACTION =
  /[?&](?:action|do|add|remove|delete)=|add.?to.?(?:cart|basket|wish)|(?:^|[/?&=])(?:cart|basket|checkout|wishlist|vote|log.?out|sign.?out|unsubscribe)(?:$|[/?&=.])/i;

interface Anchor {
  node: PageNode;
  url: string;
}

/** A row that only a script makes a link of has its address in an attribute. */
function anchorsOf(page: Page, { root }: LinkedRecord): Anchor[] {
  const own = comparableRowLink(page.url ?? "");
  const nodes = [...lineage(root.parent), ...page.nodes.slice(root.order, root.lastOrder + 1)];
  const by = (hrefOf: (node: PageNode) => string | undefined): Anchor[] =>
    nodes.flatMap((node) => {
      const url = resolveLink(hrefOf(node)?.replace(/#.*/s, "") || "#", page.base);
      const isPage = url && /^https?:/.test(url) && !ACTION.test(url.replace(/^.*?\/\/[^/]*/, ""));
      return isPage && comparableRowLink(url) !== own ? { node, url } : [];
    });
  const links = by((node) => (node.tag === "a" ? node.attribute("href") : undefined));
  return links.length ? links : by((node) => node.attribute("data-href") ?? node.attribute("data-url"));
}

/** For each record, the link that leads to its own page rather than to its seller's, its category or the cart. */
export function mainLinksOf(page: Page, records: LinkedRecord[]): (string | undefined)[] {
  const grouped = records.map((record) => groupedBy(anchorsOf(page, record), ({ url }) => comparableRowLink(url)));
  const holders = tally(grouped.flatMap((links) => [...links.keys()]));
  return records.map(({ root, title, columns }, at) => {
    const scored = [...(grouped[at] ?? [])].map(([link, anchors]) => {
      const some = (test: (node: PageNode) => boolean): boolean => anchors.some(({ node }) => test(node));
      const inside = (node: PageNode): PageNode[] => page.nodes.slice(node.order, node.lastOrder + 1);
      const isHeading = ({ tag }: PageNode): boolean => /^h[1-6]$/.test(tag);
      const signs: Record<keyof typeof WEIGHTS, boolean> = {
        holdsTitle:
          !!title && some((node) => node.end > node.start && node.start < title.end && title.start < node.end),
        holdsRow: some((node) => node.contains(root)),
        isColumn: columns.some((column) => comparableRowLink(column) === link),
        inHeading: some((node) => [...lineage(node).slice(0, 3), ...inside(node)].some(isHeading)),
        holdsPicture: some((node) => inside(node).some(({ tag }) => tag === "img")),
        isRepeated: anchors.length > 1,
        isShared: (holders.get(link) ?? 0) > 1,
      };
      const score = sumBy(Object.entries(WEIGHTS), ([sign, weight]) =>
        signs[sign as keyof typeof WEIGHTS] ? weight : 0,
      );
      return { url: anchors[0]?.url, score };
    });
    const best = maxBy(scored, ({ score }) => score);
    return best && best.score >= 0 ? best.url : undefined;
  });
}

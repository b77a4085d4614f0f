import { refOfChange } from "../../exports/change-days.ts";
import { changesIn } from "../../history/changes.ts";
import { groupedBy } from "../../lists.ts";
import type { Product } from "../../model/catalog.ts";
import type { World } from "../../ports/world.ts";
import { DAY_MS } from "../../time.ts";
import type { Money } from "../../values/value.ts";
import type { Market } from "../links/market.ts";
import type { ProductLink } from "../links/to-products.ts";
import type { Facts } from "../offers/shop-rows.ts";
import { amountOf, lineOf, offerOf, type ReportLine } from "./lines.ts";
import type { Lines } from "./report.ts";

/** How one price differs from what it was a day ago. */
export interface PriceMove {
  sku: string | null;
  name: string;
  /** Null for our own price. */
  shop: string | null;
  url: string | null;
  event: "down" | "up" | "sold out" | "back in stock" | "new" | "gone";
  /** As the shop stated them. */
  before: Money | null;
  after: Money | null;
  percent: number | null;
  /** Set if the product was not undercut a day ago and is now, or the other way round. */
  position: "now undercut" | "no longer undercut" | null;
}

type Seen = Pick<Facts, "price" | "isSoldOut">;

interface Earlier {
  /** By a row's id as a side. Null if it was not listed. */
  facts: Map<string, Facts | null>;
  /** By a watch's id and a page, what a row that has gone was. */
  gone: Map<string, Facts>;
}

async function earlierIn(world: World, { watches, links, own, catalog }: Market, sinceMs: number): Promise<Earlier> {
  const earlier: Earlier = { facts: new Map(), gone: new Map() };
  const used = new Set([
    ...[...own.values(), ...links.map(({ row }) => row)].map(({ watch }) => watch.id),
    ...Object.values(catalog.watches),
  ]);
  for (const { watch, factsOf } of [...used].flatMap((id) => watches.get(id) ?? []))
    for await (const change of changesIn(world, watch, { sinceMs })) {
      const id = `${watch.id} ${refOfChange(change)}`;
      if (!earlier.facts.has(id)) earlier.facts.set(id, change.before && factsOf(change.before));
      const first = earlier.facts.get(id);
      if (first && !change.after) earlier.gone.set(`${watch.id} ${change.url}`, first);
    }
  return earlier;
}

function eventOf(before: Seen | null, after: Seen | null): PriceMove["event"] | undefined {
  if (!before || !after) return before ? "gone" : "new";
  if (before.isSoldOut !== after.isSoldOut) return after.isSoldOut ? "sold out" : "back in stock";
  const step = before.price?.currency === after.price?.currency ? amountOf(after.price) - amountOf(before.price) : 0;
  return step < 0 ? "down" : step > 0 ? "up" : undefined;
}

/** Those that turned a product's position first, then by the depth of the cut. */
export async function movesSinceYesterday(world: World, { market, lines, basisOf }: Lines): Promise<PriceMove[]> {
  const sinceMs = world.clock.nowMs() - DAY_MS;
  const { facts, gone } = await earlierIn(world, market, sinceMs);
  const sure = groupedBy(
    market.links.filter(({ isSure }) => isSure),
    ({ product }) => product.id,
  );
  const unlinked = groupedBy(market.unlinked, ({ product }) => product.id);
  const moves = market.products.flatMap((product, at) => {
    const links = sure.get(product.id) ?? [];
    const ours = { price: product.price, isSoldOut: !!market.own.get(product.id)?.isSoldOut };
    const oursBefore =
      facts.get(product.id) ??
      (product.earlier && product.earlier.untilMs >= sinceMs ? { ...ours, price: product.earlier.price } : ours);
    const pairs = [
      { shop: null, url: null, before: oursBefore as Seen | null, after: ours as Seen | null },
      ...links.flatMap(({ row, shop }) =>
        facts.has(row.side.id) ? { shop, url: row.url, before: facts.get(row.side.id) ?? null, after: row } : [],
      ),
      ...(unlinked.get(product.id) ?? []).flatMap(({ shop, url, doubt }) => {
        const before = gone.get(`${market.catalog.watches[shop]} ${url}`);
        return before && doubt !== "unclear-variant" ? { shop, url, before, after: null } : [];
      }),
    ].flatMap((pair) => {
      const event = eventOf(pair.before, pair.after);
      return event ? { ...pair, event } : [];
    });
    if (!pairs.length) return [];
    const was = lineBefore({ ...product, price: oursBefore.price }, links, facts, basisOf(product));
    const wasUndercut =
      was.undercut ||
      pairs.some(
        ({ before, after }) =>
          !after &&
          !before?.isSoldOut &&
          before?.price?.currency === was.price?.currency &&
          amountOf(before?.price) < amountOf(was.price),
      );
    const { undercut } = lines[at] as ReportLine;
    const position = undercut === wasUndercut ? null : undercut ? "now undercut" : "no longer undercut";
    return pairs.map(({ shop, url, event, before, after }): PriceMove => {
      const [from, to] = [before?.price ?? null, after?.price ?? null];
      const percent =
        event === "down" || event === "up" ? Math.round(1000 * (amountOf(to) / amountOf(from) - 1)) / 10 : null;
      return { sku: product.sku, name: product.name, shop, url, event, before: from, after: to, percent, position };
    });
  });
  const weightOf = ({ position }: PriceMove): number => (position === "now undercut" ? 0 : position ? 1 : 2);
  return moves.sort((a, b) => weightOf(a) - weightOf(b) || (a.percent ?? 0) - (b.percent ?? 0));
}

function lineBefore(
  product: Product,
  links: ProductLink[],
  facts: Earlier["facts"],
  basis: ReturnType<Lines["basisOf"]>,
): ReportLine {
  const listed = links.filter(({ row }) => facts.get(row.side.id) !== null);
  const offers = listed.map((link) =>
    offerOf({ ...link, row: { ...link.row, ...facts.get(link.row.side.id) } }, basis),
  );
  return lineOf(product, offers, basis);
}

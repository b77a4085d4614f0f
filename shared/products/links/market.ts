import { InputError } from "../../errors.ts";
import { groupedBy } from "../../lists.ts";
import type { Catalog, Product } from "../../model/catalog.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { readProducts } from "../../store/catalog.ts";
import { eachWatch } from "../../store/watches.ts";
import { collect } from "../../streams.ts";
import { type PricedWatch, pricedWatch, type ShopRow, shopRowsOf } from "../offers/shop-rows.ts";
import type { Matcher } from "./matcher.ts";
import { linksOf, type ProductLinks } from "./to-products.ts";
import { Verdicts } from "./verdicts.ts";

/** The owner's products, and what every watch has of them. */
export interface Market extends ProductLinks {
  catalog: Catalog;
  products: Product[];
  /** By a product's id, the row of the owner's own shop that it is. */
  own: Map<string, ShopRow>;
  /** By their ids, the watches that have prices. */
  watches: Map<string, PricedWatch>;
  /** Those of the competitors, linked or not. */
  rows: ShopRow[];
  verdicts: Verdicts;
}

/** The watches that have prices with their rows, and why the others are left out. */
export interface WatchRows {
  priced: PricedWatch[];
  rows: ShopRow[];
  leftOut: string[];
}

/** What a caller has at hand, which need not be read or worked out again. */
export interface Known {
  read?: WatchRows | undefined;
  match?: Matcher | undefined;
}

export async function rowsOfWatches(world: World, watches: Watch[], priceField?: string): Promise<WatchRows> {
  const found = await Promise.all(watches.map((watch) => pricedWatch(world, watch, priceField)));
  const priced = found.filter((one) => typeof one !== "string");
  const rows: ShopRow[][] = [];
  for (const one of priced) rows.push(await shopRowsOf(world, one));
  return { priced, rows: rows.flat(), leftOut: found.filter((one) => typeof one === "string") };
}

/** In the order of the watches, whichever of them were `read` already. */
async function rowsOfAll(world: World, read: WatchRows | undefined): Promise<Omit<WatchRows, "leftOut">> {
  const watches = await collect(eachWatch(world));
  if (!read) return rowsOfWatches(world, watches);
  const isRead = new Set(read.priced.map(({ watch }) => watch.id));
  const rest = await rowsOfWatches(
    world,
    watches.filter(({ id }) => !isRead.has(id)),
  );
  const byWatch = groupedBy([...read.rows, ...rest.rows], ({ watch }) => watch.id);
  return { priced: [...read.priced, ...rest.priced], rows: watches.flatMap(({ id }) => byWatch.get(id) ?? []) };
}

export async function marketOf(world: World, catalog: Catalog, { read, match }: Known = {}): Promise<Market> {
  const { priced, rows } = await rowsOfAll(world, read);
  const watches = new Map(priced.map((one) => [one.watch.id, one]));
  const { ownWatchId } = catalog;
  if (ownWatchId && !watches.has(ownWatchId))
    throw new InputError("The watch of your own shop has been removed, or has no price.", {
      remedy: { do: "import-catalog" },
    });
  const ownRows = rows.filter(({ watch }) => watch.id === ownWatchId);
  const ownShops = new Set([...(catalog.ownShops ?? []), ...ownRows.map(({ site }) => site)]);
  const products = ownWatchId ? ownRows.map(productOfRow) : await readProducts(world.table);
  const others = rows.filter(({ site }) => !ownShops.has(site));
  const own = new Map(ownRows.map((row) => [row.side.id, row]));
  const verdicts = await Verdicts.of(world);
  return {
    catalog,
    products,
    own,
    watches,
    rows: others,
    verdicts,
    ...(await linksOf(products, others, catalog.watches, verdicts, match)),
  };
}

export const productOfRow = ({ side, sku, name, brand, model, gtin, price }: ShopRow): Product => ({
  ...{ id: side.id, sku: sku ?? null, name, brand: brand ?? null, model: model ?? null, gtin: gtin ?? null },
  ...{ price, cost: null, map: null, other: {}, pages: [] },
});

import { InputError } from "../../errors.ts";
import type { Catalog, Product } from "../../model/catalog.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { readProducts } from "../../store/catalog.ts";
import { eachWatch } from "../../store/watches.ts";
import { collect } from "../../streams.ts";
import { type PricedWatch, pricedWatch, type ShopRow, shopOfUrl, shopRowsOf } from "../offers/shop-rows.ts";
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
}

/** The watches that have prices with their rows, and why the others are left out. */
export async function rowsOfWatches(
  world: World,
  watches: Watch[],
  priceField?: string,
): Promise<{ priced: PricedWatch[]; rows: ShopRow[]; leftOut: string[] }> {
  const found = await Promise.all(watches.map((watch) => pricedWatch(world, watch, priceField)));
  const priced = found.filter((one) => typeof one !== "string");
  const rows: ShopRow[][] = [];
  for (const one of priced) rows.push(await shopRowsOf(world, one));
  return { priced, rows: rows.flat(), leftOut: found.filter((one) => typeof one === "string") };
}

export async function marketOf(world: World, catalog: Catalog): Promise<Market> {
  const { priced, rows } = await rowsOfWatches(world, await collect(eachWatch(world)));
  const watches = new Map(priced.map((one) => [one.watch.id, one]));
  const { ownWatchId } = catalog;
  if (ownWatchId && !watches.has(ownWatchId))
    throw new InputError("The watch of your own shop has been removed, or has no price.", {
      remedy: { do: "import-catalog" },
    });
  const ownRows = rows.filter(({ watch }) => watch.id === ownWatchId);
  const ownShops = new Set([...(catalog.ownShops ?? []), ...ownRows.map(({ page }) => shopOfUrl(page))]);
  const products = ownWatchId ? ownRows.map(productOfRow) : await readProducts(world.table);
  const others = rows.filter(({ page }) => !ownShops.has(shopOfUrl(page)));
  const own = new Map(ownRows.map((row) => [row.side.id, row]));
  return { catalog, products, own, watches, ...linksOf(products, others, catalog.watches, await Verdicts.of(world)) };
}

const productOfRow = ({ side, sku, name, brand, model, gtin, price }: ShopRow): Product => ({
  ...{ id: side.id, sku: sku ?? null, name, brand: brand ?? null, model: model ?? null, gtin: gtin ?? null },
  ...{ price, cost: null, map: null, other: {}, pages: [] },
});

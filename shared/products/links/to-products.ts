import { groupedBy } from "../../lists.ts";
import { type Item, matchItems } from "../../matching/match.ts";
import type { Product } from "../../model/catalog.ts";
import { distinctOffers, offerKeyOf, type ShopRow } from "../offers/shop-rows.ts";
import { type NamedPage, namedPages } from "./by-address.ts";
import type { Matcher } from "./matcher.ts";
import { sideOfProduct, type Verdicts } from "./verdicts.ts";

/** What says that two things are one product: the owner's sheet or answer, a barcode, or their names and codes. */
export type LinkedBy = "address" | "owner" | "gtin" | "name";

export interface ProductLink {
  product: Product;
  row: ShopRow;
  shop: string;
  by: LinkedBy;
  score: number;
  /** Otherwise it waits for the owner's answer. */
  isSure: boolean;
}

export interface ProductLinks {
  links: ProductLink[];
  /** The pages that the owner named, and that gave no offer that is surely the product. */
  unlinked: NamedPage[];
}

export const itemOf = ({ name, brand, model, gtin }: Product | ShopRow): Item => ({
  name,
  brand: brand ?? undefined,
  model: model ?? undefined,
  gtin: gtin ?? undefined,
});

/** `watches` has the id of the watch for each shop that the owner has named pages of. */
export async function linksOf(
  products: Product[],
  rows: ShopRow[],
  watches: Record<string, string>,
  verdicts: Verdicts,
  match: Matcher = matchItems,
): Promise<ProductLinks> {
  const pages = namedPages(products, rows, watches, verdicts);
  const named = pages.flatMap(linksOfPage);
  const taken = new Set(named.filter(({ isSure }) => isSure).map(({ row }) => offerKeyOf(row)));
  const free = distinctOffers(rows.filter((row) => !taken.has(offerKeyOf(row))));
  const shopByWatch = new Map(Object.entries(watches).map(([shop, id]) => [id, shop]));
  const linkOf = (product: Product, row: ShopRow, by: LinkedBy, score: number, isSure: boolean): ProductLink => ({
    ...{ product, row, by, score, isSure },
    shop: shopByWatch.get(row.watch.id) ?? row.site,
  });
  const answered = verdicts
    .pairs(
      products.map(sideOfProduct),
      rows.map(({ side }) => side),
      true,
    )
    .map(([left, right]) => linkOf(products[left] as Product, rows[right] as ShopRow, "owner", 1, true));
  const matched = (free.length ? await match(products.map(itemOf), free.map(itemOf)) : []).flatMap(
    ({ left, right, score, sure }) => {
      const [product, row] = [products[left] as Product, free[right] as ShopRow];
      const by = product.gtin && product.gtin === row.gtin ? "gtin" : "name";
      return verdicts.on(sideOfProduct(product), row.side) === undefined ? linkOf(product, row, by, score, sure) : [];
    },
  );
  const links = withoutIdleProposals([...named, ...answered, ...matched]);
  const linked = new Set(links.filter(({ isSure }) => isSure).map(({ product, row }) => `${product.id} ${row.page}`));
  return { links, unlinked: pages.filter(({ product, url }) => !linked.has(`${product.id} ${url}`)) };
}

const linksOfPage = ({ product, shop, rows, isAnswered, doubt }: NamedPage): ProductLink[] =>
  rows.map((row) => ({
    product,
    row,
    shop,
    by: isAnswered ? "owner" : "address",
    score: doubt ? 0.5 : 1,
    isSure: !doubt,
  }));

/** Each pair once. Nobody is asked about a row that is another product's, or a shop that has the product already. */
function withoutIdleProposals(all: ProductLink[]): ProductLink[] {
  const sure = all.filter(({ isSure }) => isSure);
  const settled = new Set(sure.flatMap(({ product, row, shop }) => [row.side.id, `${product.id}\n${shop}`]));
  const open = all.filter(
    ({ isSure, product, row, shop }) => !isSure && !settled.has(row.side.id) && !settled.has(`${product.id}\n${shop}`),
  );
  const pairs = groupedBy([...sure, ...open], ({ product, row }) => `${product.id}\n${offerKeyOf(row)}`);
  return [...pairs.values()].map(([first]) => first as ProductLink);
}

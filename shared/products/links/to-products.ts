import { groupedBy } from "../../lists.ts";
import { type Item, matchItems } from "../../matching/match.ts";
import type { Product, ProductPage } from "../../model/catalog.ts";
import { comparableLink } from "../../values/link.ts";
import { foldText } from "../../values/text.ts";
import { distinctOffers, offerKeyOf, type ShopRow, shopOfUrl } from "../offers/shop-rows.ts";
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
  /** The pages that the owner named, and that gave no offer. `hasVariants` says that it is not clear which is meant. */
  unlinked: (ProductPage & { product: Product; hasVariants: boolean })[];
}

export const itemOf = ({ name, brand, model, gtin }: Product | ShopRow): Item => ({
  name,
  brand: brand ?? undefined,
  model: model ?? undefined,
  gtin: gtin ?? undefined,
});

/** `watches` has the id of the watch for each shop that the owner has named pages of. */
export function linksOf(
  products: Product[],
  rows: ShopRow[],
  watches: Record<string, string>,
  verdicts: Verdicts,
): ProductLinks {
  const { links: named, unlinked } = linksByAddress(products, rows, watches, verdicts);
  const taken = new Set(named.filter(({ isSure }) => isSure).map(({ row }) => offerKeyOf(row)));
  const free = distinctOffers(rows.filter((row) => !taken.has(offerKeyOf(row))));
  const shopByWatch = new Map(Object.entries(watches).map(([shop, id]) => [id, shop]));
  const linkOf = (product: Product, row: ShopRow, by: LinkedBy, score: number, isSure: boolean): ProductLink => ({
    ...{ product, row, by, score, isSure },
    shop: shopByWatch.get(row.watch.id) ?? shopOfUrl(row.page),
  });
  const answered = verdicts
    .pairs(
      products.map(sideOfProduct),
      rows.map(({ side }) => side),
      true,
    )
    .map(([left, right]) => linkOf(products[left] as Product, rows[right] as ShopRow, "owner", 1, true));
  const matched = (free.length ? matchItems(products.map(itemOf), free.map(itemOf)) : []).flatMap(
    ({ left, right, score, sure }) => {
      const [product, row] = [products[left] as Product, free[right] as ShopRow];
      const by = product.gtin && product.gtin === row.gtin ? "gtin" : "name";
      return verdicts.on(sideOfProduct(product), row.side) === undefined ? linkOf(product, row, by, score, sure) : [];
    },
  );
  const links = withoutIdleProposals([...named, ...answered, ...matched]);
  const linked = new Set(links.filter(({ isSure }) => isSure).map(({ product, row }) => `${product.id} ${row.page}`));
  return { links, unlinked: unlinked.filter(({ product, url }) => !linked.has(`${product.id} ${url}`)) };
}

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

function linksByAddress(
  products: Product[],
  rows: ShopRow[],
  watches: Record<string, string>,
  verdicts: Verdicts,
): ProductLinks {
  const byPage = groupedBy(rows, ({ watch, page }) => `${watch.id} ${page}`);
  const found: ProductLinks = { links: [], unlinked: [] };
  for (const product of products)
    for (const { shop, url } of product.pages) {
      const offered = (byPage.get(`${watches[shop]} ${url}`) ?? []).filter(
        ({ side }) => verdicts.on(sideOfProduct(product), side) !== false,
      );
      const answered = offered.find(({ side }) => verdicts.on(sideOfProduct(product), side));
      const row = answered ?? variantOf(product, url, offered);
      if (!row) found.unlinked.push({ product, shop, url, hasVariants: offered.length > 0 });
      for (const one of row ? [row] : offered)
        found.links.push({
          product,
          row: one,
          shop,
          by: answered ? "owner" : "address",
          score: row ? 1 : 0.5,
          isSure: !!row,
        });
    }
  return found;
}

const wordsOf = (name: string): string[] => (name.match(/\p{L}+|\d+(?:[.,]\d+)?/gu) ?? []).map(foldText);

/** Which of a page's offers is the product: the one with its barcode, address or SKU, or with its size and colour. */
function variantOf(product: Product, url: string, offered: ShopRow[]): ShopRow | undefined {
  if (offered.length < 2) return offered[0];
  const own = new Set(wordsOf([product.name, ...Object.values(product.other)].join(" ")));
  const lists = offered.map(({ name }) => wordsOf(name));
  const telling = lists.map((words) => words.filter((word) => !lists.every((other) => other.includes(word))));
  const fitting = telling.map((words) => (words.every((word) => own.has(word)) ? words.length : 0));
  const tests: ((row: ShopRow, at: number) => boolean)[] = [
    ({ gtin }) => !!gtin && gtin === product.gtin,
    (row) => comparableLink(row.url) === comparableLink(url) && new URL(url).search !== "",
    ({ sku }) => !!sku && [product.sku, product.model].includes(sku),
    (_, at) => !!fitting[at] && fitting[at] === Math.max(...fitting),
  ];
  return tests.map((test) => offered.filter(test)).find(({ length }) => length === 1)?.[0];
}

import type { Product, Side } from "../../model/catalog.ts";
import type { Money } from "../../values/value.ts";
import type { ShopRow } from "../offers/shop-rows.ts";
import type { RowLink } from "./between-rows.ts";
import type { LinkedBy, ProductLink } from "./to-products.ts";
import { linkIdOf, sideOfProduct, type Verdicts } from "./verdicts.ts";

// Links as a person judges them: two things side by side.

/** `watch` and `url` are null for a product of the catalogue. */
export interface PairEnd extends Pick<Product, "sku" | "name" | "brand" | "model" | "gtin"> {
  side: Side;
  watch: string | null;
  price: Money | null;
  url: string | null;
}

export interface Pair {
  id: string;
  left: PairEnd;
  right: PairEnd;
  by: LinkedBy;
  score: number;
  /** Otherwise it waits for the owner's answer. */
  sure: boolean;
}

export interface AnsweredPair extends Pair {
  isSame: boolean;
}

const sideOf = (one: Product | ShopRow): Side => ("side" in one ? one.side : sideOfProduct(one));

function endOf(one: Product | ShopRow): PairEnd {
  const { sku = null, name, brand = null, model = null, gtin = null, price } = one;
  const place = "side" in one ? { watch: one.watch.name, url: one.url } : { watch: null, url: null };
  return { side: sideOf(one), sku, name, brand, model, gtin, price, ...place };
}

function pairOf(left: Product | ShopRow, right: ShopRow, link: Omit<RowLink, "rows">): Pair {
  const { by, score, isSure } = link;
  const id = linkIdOf(sideOf(left), right.side);
  return { id, left: endOf(left), right: endOf(right), by, score: Math.round(100 * score) / 100, sure: isSure };
}

export const pairOfLink = (link: ProductLink | RowLink): Pair =>
  "rows" in link ? pairOf(...link.rows, link) : pairOf(link.product, link.row, link);

/** What the owner has said of things that are still there, the latest first. */
export function answeredPairs(verdicts: Verdicts, left: (Product | ShopRow)[], right: ShopRow[]): AnsweredPair[] {
  const [lefts, rights] = [left.map(sideOf), right.map(sideOf)];
  const pairs = [true, false].flatMap((isSame) =>
    verdicts.pairs(lefts, rights, isSame).map(([a, b]) => ({
      pair: { ...pairOf(left[a] as Product, right[b] as ShopRow, { by: "owner", score: 1, isSure: true }), isSame },
      atMs: verdicts.find(lefts[a] as Side, rights[b] as Side)?.atMs ?? 0,
    })),
  );
  return [...new Map(pairs.sort((a, b) => b.atMs - a.atMs).map(({ pair }) => [pair.id, pair])).values()];
}

import Big from "big.js";
import { groupedBy, maxBy } from "../../lists.ts";
import { saysUsed } from "../../matching/words.ts";
import type { Product } from "../../model/catalog.ts";
import type { PriceTerms } from "../../model/terms.ts";
import type { Money } from "../../values/value.ts";
import type { LinkedBy, ProductLink } from "../links/to-products.ts";
import { type Basis, converted, currencyOfPrice, likeWithLike, moneyOf } from "../offers/like-with-like.ts";
import type { ShopRow } from "../offers/shop-rows.ts";

/** Why an offer has no part in a comparison, as a person reads it. */
export const STANDINGS = {
  "sold-out": "sold out",
  stale: "stale",
  paused: "paused",
  unsure: "unsure",
  "no-price": "no price",
  "no-currency": "currency unknown",
  "other-currency": "in another currency",
  "other-terms": "on other terms",
  unread: "not read yet",
  unavailable: "page cannot be read",
  gone: "gone",
  "no-offer": "no offer on the page",
  "unclear-variant": "variant unclear",
  "other-product": "may be another product",
} as const;

export type Standing = "current" | keyof typeof STANDINGS;

/** One shop's offer of a product. */
export interface Offer {
  shop: string;
  watch: string | null;
  /** The row's id in its watch. Null where a page gave no offer. */
  ref: string | null;
  url: string;
  name: string | null;
  /** As the shop states it. */
  price: Money | null;
  /** In the report's currency, for our size of pack. */
  comparable: Money | null;
  rate: string | null;
  availability: string | null;
  /** Only a current offer can be the lowest. */
  standing: Standing;
  /** How it differs from our product. */
  notes: string[];
  linkedBy: LinkedBy;
  checkedAt: string | null;
}

/** A product against its competitors. Amounts are in the report's currency. */
export interface ReportLine {
  id: string;
  sku: string | null;
  name: string;
  gtin14: string | null;
  price: Money | null;
  /** Our price as it is stated, if it was converted. */
  stated: (Money & { rate: string }) | null;
  /** Why our own price is not compared, if it is not. */
  standing: Standing;
  cost: Money | null;
  map: Money | null;
  lowest: Money | null;
  /** Its page, and its shop. */
  lowestAt: string | null;
  lowestShop: string | null;
  /** One more than the number of shops that are cheaper. */
  rank: number | null;
  /** How far our price is above the lowest, and that as a share of ours. */
  gap: Money | null;
  gapPercent: number | null;
  /** What is left of our price after the cost, and of the lowest. */
  marginPercent: number | null;
  marginAtLowestPercent: number | null;
  undercut: boolean;
  belowMap: boolean;
  /** Current ones first, from the lowest up. */
  offers: Offer[];
  other: Record<string, string>;
}

export interface LineBasis extends Basis {
  tax: PriceTerms["tax"];
  /** For a product that is only some shops' rows, the terms that they share. */
  terms?: PriceTerms;
}

export const amountOf = (money: Money | null | undefined): number => Number(money?.amount ?? Number.NaN);

const percentOf = (part: number, whole: number): number | null =>
  Number.isFinite(part / whole) ? Math.round((1000 * part) / whole) / 10 : null;

function standingOf(
  { price, doubt, isSoldOut }: Pick<ShopRow, "price" | "doubt" | "isSoldOut">,
  isConverted: boolean,
  { bare }: Basis,
): Standing {
  if (doubt) return doubt;
  if (isSoldOut) return "sold-out";
  if (!price) return "no-price";
  return isConverted ? "current" : currencyOfPrice(price, bare) ? "other-currency" : "no-currency";
}

export function offerOf({ product, row, shop, by }: Omit<ProductLink, "score" | "isSure">, basis: LineBasis): Offer {
  const { price } = row;
  const terms = { tax: basis.tax, isUsed: (row.terms?.isUsed && saysUsed(product.name)) || undefined, ...basis.terms };
  const { comparable, notes, isOut } = likeWithLike({ name: product.name, gtin: product.gtin, terms }, row, basis);
  const standing = standingOf(row, !!comparable, basis);
  const taken = price && !price.currency && comparable && `taken for ${basis.bare}`;
  return {
    ...{ shop, watch: row.watch.name, ref: row.ref, url: row.url, name: row.name, price },
    ...{ comparable: comparable?.money ?? null, rate: comparable?.rate ?? null, availability: row.availability },
    standing: standing === "current" && isOut ? "other-terms" : standing,
    notes: taken ? [...notes, taken] : notes,
    linkedBy: by,
    checkedAt: new Date(row.checkedAtMs).toISOString(),
  };
}

/** Where nothing says which currency to compare in: the one that most of some prices have. */
export function commonCurrency(prices: (Money | null)[]): string | null {
  const currencies = prices.flatMap((price) => price?.currency || []);
  return maxBy(groupedBy(currencies, String), ([, { length }]) => length)?.[0] ?? null;
}

export const isCurrent = ({ standing }: Offer): boolean => standing === "current";

const byStanding = (a: Offer, b: Offer): number =>
  Number(isCurrent(b)) - Number(isCurrent(a)) ||
  (amountOf(a.comparable) || Number.MAX_VALUE) - (amountOf(b.comparable) || Number.MAX_VALUE) ||
  a.shop.localeCompare(b.shop);

/** Each shop's best offer, in the line's order. */
export const bestOffers = ({ offers }: Pick<ReportLine, "offers">): Offer[] =>
  [...groupedBy(offers, ({ shop }) => shop).values()].map(([first]) => first as Offer);

/** `own` is the row of the owner's shop that the product is, if it is one. */
export function lineOf(product: Product, given: Offer[], basis: LineBasis, own?: ShopRow): ReportLine {
  const { id, sku, name, gtin, other } = product;
  const [ours, cost, map] = [product.price, product.cost, product.map].map(
    (one) => (one && converted(one, basis)) || undefined,
  );
  const standing = standingOf({ price: product.price, doubt: own?.doubt, isSoldOut: !!own?.isSoldOut }, !!ours, basis);
  const offers = given.toSorted(byStanding);
  const current = bestOffers({ offers }).filter(isCurrent);
  const [best] = current;
  const [price, lowest] = [
    standing === "current" || standing === "sold-out" ? amountOf(ours?.money) : Number.NaN,
    amountOf(best?.comparable),
  ];
  const marginOf = (amount: number): number | null => percentOf(amount - amountOf(cost?.money), amount);
  const hasGap = Number.isFinite(price - lowest);
  return {
    ...{ id, sku, name, gtin14: gtin, price: ours?.money ?? product.price },
    stated: ours?.rate && product.price ? { ...product.price, rate: ours.rate } : null,
    ...{ standing, cost: cost?.money ?? product.cost, map: map?.money ?? product.map },
    ...{ lowest: best?.comparable ?? null, lowestAt: best?.url ?? null, lowestShop: best?.shop ?? null },
    rank: standing === "current" ? 1 + current.filter(({ comparable }) => amountOf(comparable) < price).length : null,
    gap: hasGap ? moneyOf(Big(price).minus(lowest), basis.currency) : null,
    gapPercent: percentOf(price - lowest, price),
    marginPercent: marginOf(price),
    marginAtLowestPercent: marginOf(lowest),
    undercut: lowest < price,
    belowMap: lowest < amountOf(map?.money),
    offers,
    other,
  };
}

import { declaresProduct, headOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import type { Offer } from "../../../model/offer.ts";
import { availabilityNamed } from "../../../values/stock.ts";
import { literalOf } from "./item.ts";
import { above, moneyOf } from "./prices.ts";
import { gtinOf } from "./variants.ts";

/** Undefined unless the tags state a price, a stock or that the page is a product's. */
export function openGraphOffer(page: Page): Offer | undefined {
  const { meta } = headOf(page);
  const tag = (...names: string[]): string | undefined =>
    names.map((name) => meta(`product:${name}`) ?? meta(`og:${name}`) ?? meta(`og:product:${name}`)).find(Boolean);
  const money = (name: string, part = "amount") =>
    moneyOf(page, literalOf(tag(`${name}:${part}`) ?? "", true), tag(`${name}:currency`, "price:currency"));
  const price = money("sale_price") ?? money("price");
  const availability = availabilityNamed(tag("availability"));
  if (!price && !availability && !declaresProduct(page)) return undefined;
  return {
    name: tag("title") ?? null,
    brand: tag("brand") ?? null,
    sku: tag("retailer_item_id", "sku") ?? null,
    gtin: gtinOf(tag("gtin", "ean", "upc", "isbn")),
    price,
    listPrice: above(money("original_price") ?? money("price", "standard_amount") ?? money("price"), price),
    availability,
    url: null,
    source: "open-graph",
  };
}

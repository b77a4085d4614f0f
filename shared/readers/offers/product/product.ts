import { headOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { once } from "../../../lists.ts";
import type { Offer } from "../../../model/offer.ts";
import type { Evidence } from "../../../prices/resolve.ts";
import { tidyText } from "../../../values/text.ts";
import type { Money } from "../../../values/value.ts";
import type { DataVariant } from "../data/members.ts";
import { dataVariants } from "../data/variants.ts";
import { markedProduct } from "../markup/main-product.ts";
import { isNoProductPage, opensWithCards, shownOffer, showsProduct } from "../visible/offer.ts";
import { type ShownPrices, shownPrices, sightingOf } from "../visible/price.ts";
import { type Settled, settledOffer, settledVariants } from "./settle.ts";
import { markedVariants, moneyLike, unmarkedVariants } from "./variants.ts";

/** What a page says of its main product, and what each source says alone. Its offers begin with the one that it shows. */
export interface Product extends Settled {
  /** By the page's markup alone, even where the visible page contradicts it. */
  marked: Offer[];
  data: DataVariant[];
  /** By the visible page alone. */
  visible: Offer | undefined;
  prices: ShownPrices;
}

/** What a watch knows of a product. */
export interface ProductPast {
  evidence: Evidence;
  /** One that was watched as a whole stays one row, unless its markup lists variants. */
  hadVariants: boolean;
}

const markedOn = once(markedProduct);
const sizesOf = (offers: Offer[]): number[] => offers.flatMap(({ price }) => (price ? Number(price.amount) : []));

/** The offers of a page's main product, by its markup, its data and what it shows. */
export function productOn(page: Page, past?: ProductPast): Product {
  const { offers: claimed, isFirm } = markedOn(page);
  const prices = shownPrices(page, { ...past?.evidence, marked: sizesOf(claimed) });
  const shown = shownOffer(page, prices);
  const visible = showsProduct(page, prices, shown) ? addressed(page, shown) : undefined;
  const isPriced = claimed.some(({ price }) => price);
  // A product may be called "Basket".
  const isNamed = isPriced && claimed[0]?.source !== "open-graph" && claimed[0]?.name === shown.name;
  const stands =
    visible || ((isFirm || (isPriced && !opensWithCards(page, prices))) && (isNamed || !isNoProductPage(page)));
  const marked = stands ? claimed.map((offer) => addressed(page, offer)) : [];
  const name =
    (marked.length === 1 && marked[0]?.source !== "open-graph" ? marked[0]?.name : null) ??
    shown.name ??
    marked[0]?.name;
  const data = name && (stands || visible) ? dataVariants(page, name, sizesOf([...marked, shown])) : [];
  // Tags that only call the page a product's are no second source.
  const isBare = marked[0]?.source === "open-graph" && !isFirm;
  const sources = { marked: isBare ? [] : marked, data, visible, prices };
  if (marked.length > 1)
    return { ...sources, ...settledVariants(page, prices, shown, markedVariants(page, marked, data, name ?? "")) };
  const [only] = marked;
  const whole = only
    ? settledOffer(page, prices, {
        ...only,
        name: name ?? null,
        sku: only.sku ?? shown.sku,
        gtin: only.gtin ?? shown.gtin,
      })
    : { offers: visible ? [visible] : [], doubts: [], rules: [] };
  const [offer] = whole.offers;
  const variants = offer && (past?.hadVariants ?? true) ? unmarkedVariants(page, offer, data, !!past) : [];
  if (variants.length > 1)
    return { ...sources, ...settledVariants(page, prices, { ...shown, sku: offer?.sku ?? null }, variants) };
  return { ...sources, ...whole, offers: whole.offers.map((one) => filledFrom(one, data)) };
}

/** What the data's only variant says, where nothing else does. */
function filledFrom(offer: Offer, [only, other]: DataVariant[]): Offer {
  if (!only || other) return offer;
  const price = offer.price ?? (only.price ? moneyLike(only.price, only.currency ?? null) : null);
  return {
    ...offer,
    price,
    source: price === offer.price ? offer.source : "data",
    availability: offer.availability ?? only.availability,
  };
}

export const readProduct: (page: Page) => Product = once((page) => productOn(page));

/** As the library and the command line give them. */
export const offersOf = (page: Page): Offer[] =>
  readProduct(page).offers.map(({ isNamed, isSelected, ...offer }) => offer);

/** The text in which the page shows this amount as the current price of its main product. */
export function shownPrice(page: Page, price: Money): string | undefined {
  const sighting = sightingOf(page, readProduct(page).prices, price);
  // Cents in an element of their own keep a space before them, or they would read as hundreds.
  return sighting && tidyText(page.text.slice(sighting.start, sighting.end));
}

const addressed = (page: Page, offer: Offer): Offer => ({
  ...offer,
  url: offer.url ?? headOf(page).canonical ?? page.url ?? null,
});

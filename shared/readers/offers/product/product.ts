import { headOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { once } from "../../../lists.ts";
import type { Offer, Product } from "../../../model/offer.ts";
import { isSoldOut } from "../../../values/stock.ts";
import { tidyText } from "../../../values/text.ts";
import type { Money } from "../../../values/value.ts";
import { markedProduct } from "../markup/main-product.ts";
import { above } from "../markup/prices.ts";
import { canBuy } from "../visible/lines.ts";
import { isNoProductPage, mainPrice, opensWithCards, shownOffer, showsProduct } from "../visible/offer.ts";
import { listPriceBeside, rankedPrices, SURE, sameAmount, sightingOf } from "../visible/price.ts";

const SLIPS = [0.01, 1000];
const MAX_DRIFT = 4;

/** The offers of a page's main product, by its markup and by what it shows. */
export const readProduct: (page: Page) => Product = once((page) => {
  const shown = shownOffer(page);
  const visible = showsProduct(page, shown) ? addressed(page, shown) : undefined;
  const { offers: claimed, isFirm } = markedProduct(page);
  const isPriced = claimed.some(({ price }) => price);
  // A product may be called "Basket".
  const isNamed = isPriced && claimed[0]?.source !== "open-graph" && claimed[0]?.name === shown.name;
  const stands = visible || ((isFirm || (isPriced && !opensWithCards(page))) && (isNamed || !isNoProductPage(page)));
  const marked = stands ? claimed.map((offer) => addressed(page, offer)) : [];
  const offers = marked.length ? reconciled(page, marked, shown) : visible ? [visible] : [];
  // Tags that only call the page a product's are no second source.
  const isBare = marked[0]?.source === "open-graph" && !isFirm;
  return { offers, marked: isBare ? [] : marked, visible };
});

/** The text in which the page shows this amount as the current price of its main product. */
export function shownPrice(page: Page, price: Money): string | undefined {
  const sighting = sightingOf(page, price);
  // Cents in an element of their own keep a space before them, or they would read as hundreds.
  return sighting && tidyText(page.text.slice(sighting.start, sighting.end));
}

const addressed = (page: Page, offer: Offer): Offer => ({
  ...offer,
  url: offer.url ?? headOf(page).canonical ?? page.url ?? null,
});

function reconciled(page: Page, marked: Offer[], shown: Offer): Offer[] {
  const [only] = marked;
  if (only && marked.length === 1) return [completed(page, only, shown)];
  const ofAll = isSoldOut(shown.availability) && !canBuy(page) ? shown.availability : null;
  const selected = selectedOf(page, marked, shown);
  return [selected, ...marked.filter((offer) => offer !== selected)].map((offer) =>
    worded(page, { ...offer, availability: offer.availability ?? ofAll }),
  );
}

/** The variant that the address names, else the one whose SKU or price is shown, else the first. */
function selectedOf(page: Page, offers: Offer[], shown: Offer): Offer {
  const addressed = offers.filter(({ url }) => url === page.url);
  const isShown = ({ price }: Offer): boolean => !!price && Number(price.amount) === Number(shown.price?.amount);
  return (
    (addressed.length === 1 ? addressed[0] : undefined) ??
    offers.find(({ sku }) => sku && sku === shown.sku) ??
    offers.find((offer) => isShown(offer) && !isSoldOut(offer.availability)) ??
    offers.find(isShown) ??
    (offers[0] as Offer)
  );
}

/** Gives a price the page's own text, and the list price that stands beside it. */
function worded(page: Page, offer: Offer): Offer {
  const sighting = offer.price && sightingOf(page, offer.price);
  if (!offer.price || !sighting) return offer;
  const currency = offer.price.currency ?? sighting.money.currency;
  const price = { ...offer.price, currency, text: sighting.hasSymbol ? sighting.money.text : offer.price.text };
  const beside = listPriceBeside(page, sighting);
  const isSame = !offer.listPrice || Number(offer.listPrice.amount) === Number(beside?.amount);
  return { ...offer, price, listPrice: beside && isSame ? { ...beside, currency } : offer.listPrice };
}

function completed(page: Page, marked: Offer, shown: Offer): Offer {
  const isGone = isSoldOut(shown.availability) && !isSoldOut(marked.availability) && !canBuy(page);
  const offer = {
    ...marked,
    name: (marked.source === "open-graph" ? shown.name : null) ?? marked.name ?? shown.name,
    sku: marked.sku ?? shown.sku,
    gtin: marked.gtin ?? shown.gtin,
    availability: isGone ? shown.availability : (marked.availability ?? shown.availability),
  };
  if (!shown.price || !isOverruled(page, marked)) return worded(page, offer);
  const price = { ...shown.price, currency: shown.price.currency ?? marked.price?.currency ?? null };
  const listPrice = shown.listPrice && { ...shown.listPrice, currency: price.currency };
  return { ...offer, price, listPrice: listPrice ?? above(marked.listPrice, price), source: "visible" };
}

/** Markup yields where it has no price, or where the page plainly shows another in the same currency, and not this one. */
function isOverruled(page: Page, { price, availability }: Offer): boolean {
  const best = mainPrice(page);
  if (!best) return false;
  if (!price) return !isSoldOut(availability) || best.merit >= SURE;
  if (best.money.currency && price.currency && best.money.currency !== price.currency) return false;
  const sighting = sightingOf(page, price);
  if (sighting) return sighting.isPartial && !best.isPartial && best.merit >= SURE;
  if (Number(listPriceBeside(page, best)?.amount) === Number(price.amount)) return true;
  const ratio = Number(best.money.amount) / Number(price.amount);
  // Markup in cents, or with a point between thousands.
  if (SLIPS.some((slip) => Math.abs(ratio / slip - 1) < 1e-9)) return true;
  const isAlone = rankedPrices(page).every(({ money }) => sameAmount(money, best.money));
  const isPlain = best.merit >= (isAlone ? SURE - 1 : SURE) && best.hasSymbol && !best.isPartial;
  // An amount of another order is a fee or an instalment, on a page that draws its price by script.
  return isPlain && ratio > 1 / MAX_DRIFT && ratio < MAX_DRIFT;
}

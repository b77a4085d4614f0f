import { firstHeading } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { findText } from "../../../html/search.ts";
import type { Offer } from "../../../model/offer.ts";
import { quoted } from "../../../text.ts";
import { isSoldOut } from "../../../values/stock.ts";
import { type Money, magnitudeOf } from "../../../values/value.ts";
import { type Product, productOn, readProduct, shownPrice } from "../product/product.ts";
import type { Variant } from "../product/variants.ts";
import { isSameAmount } from "../wrapper/rows.ts";
import { type OfferExample, type OfferWrapper, type WrapperPrice, wrapperPriceOn } from "../wrapper/wrapper.ts";
import type { KnownOffers } from "./memory.ts";

/** What a page's sources say together: its markup, the watch's wrapper, and the visible page read without one. */
export interface PriceSources {
  offers: Variant[];
  /** Markup or the wrapper stands behind the price, and not only a reading of the visible page. */
  isVouched: boolean;
  /** The wrapper read the price that was settled on. */
  isWrapped: boolean;
  /** The wrapper missed or misread a price that the markup gives and the page shows. */
  example?: OfferExample | undefined;
  /** How the sources contradict each other, if none can be preferred. */
  contradiction?: string | undefined;
}

export function priceSourcesOf(
  page: Page,
  wrapper: OfferWrapper,
  known: KnownOffers | undefined,
): PriceSources & { product: Product; wrapped: WrapperPrice | undefined } {
  const captions = { ...known?.memory.captions, ...wrapper.captions };
  const evidence = { known: magnitudeOf(known?.rows[0]?.price), captions };
  const product = known ? productOn(page, { evidence, hadVariants: !!known.memory.hasVariants }) : readProduct(page);
  const wrapped = wrapperPriceOn(wrapper, page);
  return {
    ...weighed(page, product, wrapper, isExplained(product, wrapper, wrapped) ? undefined : wrapped),
    product,
    wrapped,
  };
}

/** Whether what stands in the price's place has another role on this page, which it did not have on those that taught. */
function isExplained(
  { prices, marked }: Product,
  { isObvious, overrules }: OfferWrapper,
  wrapped: WrapperPrice | undefined,
): boolean {
  const amount = prices.areas
    .flatMap(({ amounts }) => amounts)
    .find(({ start, end }) => wrapped && start <= wrapped.at && wrapped.at < end);
  if (!amount || overrules || !isObvious) return false;
  const isOnOtherTerms = marked.some(({ price }) => price) && (!!amount.terms.per || amount.terms.tax === "without");
  return amount.role !== "price" || isOnOtherTerms;
}

function weighed(page: Page, product: Product, wrapper: OfferWrapper, wrapped: WrapperPrice | undefined): PriceSources {
  const { offers } = product;
  const [main] = offers;
  const isMarked = !!main?.price && main.source !== "visible";
  if (offers.some(({ price }) => isSameAmount(price, wrapped?.price)))
    return {
      offers:
        isMarked || !isSameAmount(main?.price, wrapped?.price) ? offers : byWrapper(product, wrapped as WrapperPrice),
      isVouched: true,
      isWrapped: true,
    };
  if (wrapper.overrules) return overruled(product, wrapped);
  return isMarked ? againstMarkup(page, product, wrapper, wrapped) : withoutMarkup(product, wrapper, wrapped);
}

/** The name and the price as the page shows them, if it does. */
export function exampleOn(page: Page, name: string | null, price: Money): OfferExample | undefined {
  const shown = shownPrice(page, price);
  const title = [firstHeading(page), name].find((text) => text && findText(page, text, 1).length);
  return shown && title ? { name: title, price: shown } : undefined;
}

function againstMarkup(
  page: Page,
  product: Product,
  { isObvious }: OfferWrapper,
  wrapped: WrapperPrice | undefined,
): PriceSources {
  const { offers } = product;
  const main = offers[0] as Offer;
  const price = main.price as Money;
  const believed = { offers, isVouched: true, isWrapped: false };
  const isInOtherCurrency = !!price.currency && !!wrapped?.price.currency && price.currency !== wrapped.price.currency;
  if (isInOtherCurrency) return believed;
  const example = exampleOn(page, main.name, price);
  if (!wrapped?.isSure) return { ...believed, example };
  // Markup that lags behind the page is common. So is a redesign that puts another amount in the price's place.
  const seen = product.visible?.price;
  const isSeconded = isSameAmount(seen, wrapped.price);
  if (example && !isSeconded) return { ...believed, example };
  if (offers.length === 1 && (isSeconded || !seen || !isObvious)) return byWrapperAlone(product, wrapped);
  return contradiction(
    product,
    `The page's markup says ${quoted(price.text)}, but it shows ${quoted(wrapped.price.text)}.`,
  );
}

function withoutMarkup(product: Product, { isObvious }: OfferWrapper, wrapped: WrapperPrice | undefined): PriceSources {
  const { offers } = product;
  const [main] = offers;
  const unaided = { offers, isVouched: false, isWrapped: false };
  if (!wrapped) return unaided;
  if (!main?.price) {
    const isSeconded = !!main && isSameAmount(product.visible?.price, wrapped.price);
    return (wrapped.isSure || isSeconded) && offers.length < 2 ? byWrapperAlone(product, wrapped) : unaided;
  }
  if (!wrapped.isSure) return unaided;
  if (isSameAmount(main.listPrice, wrapped.price)) return { ...unaided, isVouched: true };
  if (!isObvious) return byWrapperAlone(product, wrapped);
  return contradiction(
    product,
    `The page has ${quoted(wrapped.price.text)} where its price used to stand, but its price seems to be ${quoted(main.price.text)}.`,
  );
}

function overruled(product: Product, wrapped: WrapperPrice | undefined): PriceSources {
  const { offers } = product;
  if (wrapped && (offers.length || wrapped.isSure)) return byWrapperAlone(product, wrapped);
  const isPriceless = offers.every(({ price, availability }) => !price || isSoldOut(availability));
  if (isPriceless)
    return { offers: offers.map((offer) => ({ ...offer, price: null })), isVouched: false, isWrapped: false };
  return contradiction(
    product,
    "The price is no longer where it was taught, and the page's own markup was wrong about it then.",
  );
}

const contradiction = ({ offers }: Product, evidence: string): PriceSources => ({
  offers,
  isVouched: false,
  isWrapped: false,
  contradiction: evidence,
});

const byWrapperAlone = (product: Product, wrapped: WrapperPrice): PriceSources => ({
  offers: byWrapper(product, wrapped),
  isVouched: true,
  isWrapped: true,
});

const NO_OFFER = { name: null, brand: null, sku: null, gtin: null, listPrice: null, availability: null, url: null };

function byWrapper({ offers: [main, ...others], visible }: Product, { name, price }: WrapperPrice): Variant[] {
  const offer = main ?? { ...NO_OFFER, ...visible, name };
  const isReduced = Number(offer.listPrice?.amount) > Number(price.amount);
  const listPrice = isReduced ? offer.listPrice && { ...offer.listPrice, currency: price.currency } : null;
  return [{ ...offer, name: offer.name ?? name, price, listPrice, source: "wrapper" }, ...others];
}

import { firstHeading } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { findText } from "../../../html/search.ts";
import type { Offer, Product } from "../../../model/offer.ts";
import { breakage, type Finding } from "../../../model/reading.ts";
import { quoted } from "../../../text.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Money } from "../../../values/value.ts";
import { readProduct, shownPrice } from "../product/product.ts";
import { isSameAmount } from "../wrapper/rows.ts";
import { type OfferExample, type OfferWrapper, type WrapperPrice, wrapperPriceOn } from "../wrapper/wrapper.ts";

/** What a page's sources say together: its markup, the watch's wrapper, and the visible page read without one. */
export interface PriceSources {
  offers: Offer[];
  /** Markup or the wrapper stands behind the price, and not only a reading of the visible page. */
  isVouched: boolean;
  /** The wrapper read the price that was settled on. */
  isWrapped: boolean;
  /** The wrapper missed or misread a price that the markup gives and the page shows. */
  example?: OfferExample | undefined;
  /** The sources contradict each other, and none can be preferred. */
  finding?: Finding | undefined;
}

export function priceSourcesOf(page: Page, wrapper: OfferWrapper): PriceSources {
  const product = readProduct(page);
  const { offers } = product;
  const [main] = offers;
  const wrapped = wrapperPriceOn(wrapper, page);
  const isMarked = !!main?.price && main.source !== "visible";
  if (offers.some(({ price }) => isSameAmount(price, wrapped?.price)))
    return {
      offers: isMarked ? offers : byWrapper(product, wrapped as WrapperPrice),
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
  return contradiction(`The page's markup says ${quoted(price.text)}, but it shows ${quoted(wrapped.price.text)}.`);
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
    "The price is no longer where it was taught, and the page's own markup was wrong about it then.",
  );
}

const contradiction = (reason: string): PriceSources => ({
  offers: [],
  isVouched: false,
  isWrapped: false,
  finding: breakage("sources-disagree", reason),
});

const byWrapperAlone = (product: Product, wrapped: WrapperPrice): PriceSources => ({
  offers: byWrapper(product, wrapped),
  isVouched: true,
  isWrapped: true,
});

const NO_OFFER = { name: null, brand: null, sku: null, gtin: null, listPrice: null, availability: null, url: null };

function byWrapper({ offers: [main, ...others], visible }: Product, { name, price }: WrapperPrice): Offer[] {
  const offer = main ?? { ...NO_OFFER, ...visible, name };
  const isReduced = Number(offer.listPrice?.amount) > Number(price.amount);
  const listPrice = isReduced ? offer.listPrice && { ...offer.listPrice, currency: price.currency } : null;
  return [{ ...offer, name: offer.name ?? name, price, listPrice, source: "wrapper" }, ...others];
}

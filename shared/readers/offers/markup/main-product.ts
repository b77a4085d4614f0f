import type { Page } from "../../../html/page.ts";
import type { Offer } from "../../../model/offer.ts";
import { microdataItems, microformatItems, rdfaItems } from "./attributes.ts";
import { fitOf, fittestOf, isVariantHere, LEAST_FIT } from "./fit.ts";
import type { MarkupItem } from "./item.ts";
import { jsonLdItems } from "./json-ld.ts";
import { toldApart } from "./keys.ts";
import { adoptVariants, isLoose, isOffer, isProduct, isSideItem, sellersByProduct } from "./kinds.ts";
import { openGraphOffer } from "./open-graph.ts";
import { variantsOf } from "./variants.ts";

export interface Marked {
  offers: Offer[];
  /** The markup speaks of this very page, and gives more than a range of prices. */
  isFirm: boolean;
}

/** The main product's offers, from the syntax that says most, with its gaps filled from the others. */
export function markedProduct(page: Page): Marked {
  const found = [jsonLdItems, microdataItems, rdfaItems, microformatItems].flatMap((read) => mainOf(page, read(page)));
  const tags = openGraphOffer(page);
  const sources = [...found.map(({ offers }) => offers), ...(tags ? [[tags]] : [])];
  const priced = (offers: Offer[]): number => offers.filter(({ price }) => price).length;
  const best = sources.reduce((a, b) => (priced(b) > priced(a) ? b : a), sources[0] ?? []);
  const others = sources.filter((it) => it !== best && it.length === 1).flat();
  const offers = best.map((offer) => others.reduce(best.length === 1 ? filled : branded, offer));
  const name = best[0]?.source === "open-graph" ? found[0]?.offers[0]?.name : undefined;
  return {
    offers: name ? offers.map((offer) => ({ ...offer, name })) : offers,
    isFirm: found.some(({ isFirm }) => isFirm) || !!tags?.price || !!tags?.availability,
  };
}

const branded = (offer: Offer, other: Offer): Offer => ({ ...offer, brand: offer.brand ?? other.brand });

function filled(offer: Offer, other: Offer): Offer {
  const agrees = Number(offer.price?.amount) === Number(other.price?.amount);
  return {
    ...branded(offer, other),
    name: offer.name ?? other.name,
    sku: offer.sku ?? other.sku,
    gtin: offer.gtin ?? other.gtin,
    listPrice: offer.listPrice ?? (agrees ? other.listPrice : null),
    availability: offer.availability ?? other.availability,
  };
}

function mainOf(page: Page, items: MarkupItem[]): Marked[] {
  adoptVariants(items);
  const products = items.filter((item) => isProduct(item) && !isSideItem(item));
  const loose = items.filter((item) => isOffer(item) && isLoose(item));
  const { fit, items: fittest } = fittestOf(page, products.length ? products : loose);
  const siblings = products.filter((item) => isVariantHere(page, item));
  const best = siblings.length > 1 ? siblings : fittest;
  if (fit === 0 || (best !== siblings && new Set(best.map((item) => item.text("name"))).size > 1)) return [];
  if (!products.length && best.length > 1) return [];
  const sellers = sellersByProduct(items);
  // Shops close the product's scope too early, which leaves its offer outside.
  const missedRows = loose.length === 1 ? loose.filter((it) => !it.few("itemoffered").length && fitOf(page, it)) : [];
  const seen = new Set<MarkupItem>();
  const offers = merged(
    best.map((it) => variantsOf(page, it, sellers.get(it) ?? (it.values("offers").length ? [] : missedRows), seen)),
  );
  const isRange = best.some((it) => it.few("offers").some((of) => of.is(/aggregate/) && !of.values("offers").length));
  const saysMuch = offers.some((it) => it.sku ?? it.gtin ?? (!isRange && (it.price ?? it.availability)));
  return [{ offers, isFirm: fit >= LEAST_FIT && saysMuch }];
}

/** Products that fit equally are variants where each has a code, and else repeats, as review widgets add them. */
function merged(readings: Offer[][]): Offer[] {
  const priced = readings.filter((offers) => offers.some(({ price }) => price));
  const all = priced.flat();
  const areVariants = priced.length > 1 && new Set(all.map(({ sku, gtin }) => sku ?? gtin)).add(null).size > all.length;
  if (areVariants) return toldApart(all);
  return priced.reduce((a, b) => (b.length > a.length ? b : a), priced[0] ?? readings[0] ?? []);
}

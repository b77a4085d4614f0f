import type { Offer } from "../../../model/offer.ts";
import { isSoldOut } from "../../../values/stock.ts";

/** Leaves no two offers with one key. Those that nothing tells apart are sellers of one variant. */
export function toldApart(all: Offer[]): Offer[] {
  const variants = new Map<string, Offer>();
  for (const offer of all) {
    const key = JSON.stringify([offer.sku, offer.gtin, offer.name, variantInLink(offer.url)]);
    const known = variants.get(key);
    if (!known || isBetter(offer, known)) variants.set(key, offer);
  }
  const offers = [...variants.values()];
  const [skus, gtins, names] = (["sku", "gtin", "name"] as const).map((field) =>
    repeated(offers.map((it) => it[field])),
  );
  return offers.map((offer) => {
    const sku = skus?.has(offer.sku) ? null : offer.sku;
    const gtin = gtins?.has(offer.gtin) ? null : offer.gtin;
    const mark = names?.has(offer.name) && (sku ?? gtin ?? variantInLink(offer.url) ?? offer.sku ?? offer.gtin);
    return { ...offer, sku, gtin, name: mark ? `${offer.name ?? ""} (${mark})`.trim() : offer.name };
  });
}

const variantInLink = (url: string | null): string | undefined =>
  url?.match(/(?<=[?&#](?:variant|variation|sku|size|colou?r|option|attribute)[\w-]{0,30}=)[^&#]+/gi)?.join(" ");

function repeated<Value>(values: Value[]): Set<Value> {
  const seen = new Set<Value>();
  return new Set(values.filter((value) => seen.has(value) || !seen.add(value)));
}

/** Of one variant's sellers, the cheapest that has it new and in stock. Prices in different currencies are not compared. */
function isBetter(offer: Offer, known: Offer): boolean {
  if (offer.isUsed !== known.isUsed) return !offer.isUsed;
  if (!offer.price || !known.price) return !!offer.price;
  if (offer.price.currency !== known.price.currency) return false;
  if (isSoldOut(offer.availability) !== isSoldOut(known.availability)) return isSoldOut(known.availability);
  return Number(offer.price.amount) < Number(known.price.amount);
}

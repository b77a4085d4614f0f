import type { Offer } from "../../../model/offer.ts";
import { isSoldOut } from "../../../values/stock.ts";

interface Read {
  offer: Offer;
  isUsed: boolean;
}

/** Leaves no two offers with one key. Those that nothing tells apart are sellers of one variant. */
export function toldApart(reads: Read[]): Offer[] {
  const variants = new Map<string, Read>();
  for (const read of reads) {
    const { offer } = read;
    const key = JSON.stringify([offer.sku, offer.gtin, offer.name, variantInLink(offer.url)]);
    const known = variants.get(key);
    if (!known || isBetter(read, known)) variants.set(key, read);
  }
  const offers = [...variants.values()].map(({ offer }) => offer);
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
function isBetter({ offer, isUsed }: Read, { offer: known, isUsed: wasUsed }: Read): boolean {
  if (isUsed !== wasUsed) return wasUsed;
  if (!offer.price || !known.price) return !!offer.price;
  if (offer.price.currency !== known.price.currency) return false;
  if (isSoldOut(offer.availability) !== isSoldOut(known.availability)) return isSoldOut(known.availability);
  return Number(offer.price.amount) < Number(known.price.amount);
}

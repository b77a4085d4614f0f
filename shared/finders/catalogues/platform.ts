import type { Members } from "../../json.ts";
import { groupedBy } from "../../lists.ts";
import type { Entry, EntryOffer } from "../../model/entry.ts";
import { tidyText } from "../../values/text.ts";

export interface Product extends Pick<Entry, "id" | "brand" | "currency"> {
  /** Its page. */
  url: string;
  /** Absent if the catalogue does not tell them all, so that only its page can. */
  offers: EntryOffer[] | undefined;
  /** The variants that are in a list of their own: their names, by their ids. */
  awaited?: [id: string, name: string][] | undefined;
}

/** The product that an offer must be of. */
export type Owner = Pick<Product, "url" | "currency">;

/** The public catalogue of a kind of shop. */
export interface Platform {
  name: string;
  path: string;
  /** The most items that it gives at once, and the query that asks for so many. */
  size: number;
  query: string;
  /** The items of one answer, which are a list if it is a page of this catalogue. */
  itemsIn(data: unknown): unknown;
  productOf(item: Members, catalogue: URL): Product | undefined;
  /** Where a product's variants are listed apart from it: the query for that list, and how to read its items. */
  variants?: { query: string; offerOf(item: Members, of: Owner): Omit<EntryOffer, "name"> | undefined };
}

const LONGEST_TEXT = 500;

/** Null for none. */
export const textIn = (value: unknown): string | null =>
  ((typeof value === "string" || typeof value === "number") && tidyText(String(value).slice(0, LONGEST_TEXT))) || null;

/** Shops give a price of nought to what has none, and a former price to what was never reduced. */
export function pricesOf(price: string, former: string | undefined): Pick<EntryOffer, "price" | "listPrice"> {
  const isPriced = Number(price) > 0;
  return {
    price: isPriced ? price : null,
    listPrice: isPriced && former && Number(former) > Number(price) ? former : null,
  };
}

/** Undefined unless all could be read. A SKU that variants share is their product's, and tells none of them apart. */
export function wholeSet(offers: (EntryOffer | undefined)[]): EntryOffer[] | undefined {
  if (!offers.length || !offers.every((offer) => !!offer)) return undefined;
  const bySku = groupedBy(offers, ({ sku }) => sku ?? "");
  return offers.map((offer) => (bySku.get(offer.sku ?? "")?.length === 1 ? offer : { ...offer, sku: null }));
}

export const listIn = (value: unknown): Members[] =>
  Array.isArray(value) ? value.map((item) => (item && typeof item === "object" ? item : {})) : [];

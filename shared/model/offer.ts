import type { Money } from "../values/value.ts";
import type { WrapperField } from "./reader.ts";

export type OfferSource =
  "json-ld" | "microdata" | "rdfa" | "goodrelations" | "microformat" | "open-graph" | "data" | "visible" | "wrapper";

/** One variant of a page's main product. */
export interface Offer {
  name: string | null;
  brand: string | null;
  sku: string | null;
  gtin: string | null;
  /** What a buyer pays now. Null rather than a guess. */
  price: Money | null;
  listPrice: Money | null;
  /** A bare schema.org name, such as `InStock`. */
  availability: string | null;
  url: string | null;
  /** What the price was read from or, without one, the product. */
  source: OfferSource;
  /** Present where its markup calls it used, refurbished or damaged. */
  isUsed?: true;
}

export const OFFER_FIELDS: WrapperField[] = [
  { name: "name", type: "text", optional: false },
  { name: "price", type: "money", optional: false },
  { name: "listPrice", type: "money", optional: true },
  { name: "availability", type: "text", optional: true },
  { name: "brand", type: "text", optional: true },
  { name: "sku", type: "text", optional: true },
  { name: "gtin", type: "text", optional: true },
  { name: "url", type: "link", optional: true },
];

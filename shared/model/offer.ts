import type { Money } from "../values/value.ts";

export type OfferSource =
  "json-ld" | "microdata" | "rdfa" | "goodrelations" | "microformat" | "open-graph" | "visible" | "wrapper";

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
}

/** What a page says of its main product, and what each source says alone. */
export interface Product {
  /** The selected or default one first. None on a page that is not about one product. */
  offers: Offer[];
  /** By the page's markup alone, even where the visible page contradicts it. */
  marked: Offer[];
  /** By the visible page alone. */
  visible: Offer | undefined;
}

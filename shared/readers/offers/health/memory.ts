import { endOf, type PageEnd } from "../../../html/cut-short.ts";
import { placeOnPage } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import type { FROM_CATALOGUE } from "../../../model/entry.ts";
import type { OfferSource } from "../../../model/offer.ts";
import type { KnownPage } from "../../../model/reading.ts";
import { captionsIn } from "../../../prices/resolve.ts";
import { readAmounts } from "../../../values/amounts.ts";
import type { Money, Row } from "../../../values/value.ts";
import { locateInText } from "../../examples/locate/locate.ts";
import type { Product } from "../product/product.ts";
import { type StockSigns, stockSignsOn } from "./stock.ts";

/** What a product's last healthy page was like. An earlier release did not note what is optional. */
export interface OfferMemory extends PageEnd {
  source: OfferSource | typeof FROM_CATALOGUE;
  /** The wrapper read its price. */
  isWrapped: boolean;
  /** Where its price stood. */
  places: number[];
  /** Words in no table, and whether they have stood at the price or at another amount beside it. */
  captions?: Record<string, boolean>;
  /** The digits of the amounts that it showed. */
  amounts: string[];
  stock: StockSigns;
  /** Its page listed variants, and its address named one of them. */
  hasVariants?: boolean;
  isNamed?: boolean;
  /** The fields on which its sources disagreed then too. */
  disputed?: string[];
  /** Its id in the catalogue, if it was read from there. */
  product?: string;
  /** Whether its page shows the variants that the catalogue has, if that is known. */
  showsVariants?: boolean | undefined;
  /** Some values still stand as the catalogue gave them. */
  isAfterEntry?: boolean;
}

export interface KnownOffers {
  rows: Row[];
  memory: OfferMemory;
}

const MOST_PLACES = 4;
const MOST_AMOUNTS = 60;

export function placesOf(page: Page, price: Money | null): number[] {
  const shown = price ? locateInText(page, price.text, "money").sort((a, b) => a.node.order - b.node.order) : [];
  return [...new Set(shown.map(({ node }) => placeOnPage(node)))].slice(0, MOST_PLACES);
}

export function amountsOn({ text }: Pick<Page, "text">): string[] {
  const amounts = readAmounts(text).filter(({ symbol }) => symbol);
  return [...new Set(amounts.map(({ digits }) => digits.replace(/[.,]00$|\D/g, "")))];
}

export function rememberOffers(
  page: Page,
  product: Product,
  price: Money | null,
  notes: Pick<OfferMemory, "source" | "isWrapped" | "isNamed">,
  earlier: OfferMemory | undefined,
): OfferMemory {
  const area = price
    ? product.prices.areas.find(({ amounts }) => amounts.some(({ size }) => size === Number(price.amount)))
    : undefined;
  return {
    ...notes,
    places: placesOf(page, price),
    captions: captionsIn(area?.amounts ?? [], Number(price?.amount), earlier?.captions),
    amounts: amountsOn(page).slice(0, MOST_AMOUNTS),
    stock: stockSignsOn(page, product),
    hasVariants: product.offers.length > 1 || !!earlier?.hasVariants,
    disputed: product.doubts.map(({ field }) => field),
    ...endOf(page),
  };
}

export const knownOffers = (known: KnownPage<OfferMemory> | undefined): KnownOffers | undefined =>
  known?.memory && known.rows.length ? { rows: known.rows, memory: known.memory } : undefined;

import type { OfferSource } from "../../offers/offer.ts";
import { sightingOf } from "../../offers/visible/price.ts";
import type { Page } from "../../page/page.ts";
import { readAmounts } from "../../values/amounts.ts";
import type { Money, Row } from "../../values/value.ts";
import { locate } from "../../wrapper/locate.ts";
import { placeOnPage, unclosedIn } from "../outline.ts";
import { type StockSigns, stockSignsOn } from "./implied-stock.ts";

/** What a product's last healthy page was like. */
export interface OfferMemory {
  source: OfferSource;
  /** The wrapper read its price. */
  isWrapped: boolean;
  /** Where its price stood. */
  places: number[];
  /** The words before its price, unless they or a class call it a price. */
  caption: string;
  /** The digits of the amounts that it showed. */
  amounts: string[];
  stock: StockSigns;
  ended: boolean;
  unclosed: number;
}

export interface KnownOffers {
  rows: Row[];
  memory: OfferMemory;
}

const MOST_PLACES = 4;
const MOST_AMOUNTS = 60;

export function placesOf(page: Page, price: Money | null): number[] {
  const shown = price ? locate(page, price.text, "money").filter(({ attribute }) => !attribute) : [];
  return [...new Set(shown.map(({ node }) => placeOnPage(node)))].slice(0, MOST_PLACES);
}

export function priceCaption(page: Page, price: Money | null): string {
  const shown = price && sightingOf(page, price);
  return !shown || shown.isCalledPrice || shown.isCalledCurrent ? "" : shown.caption.replace(/\P{L}+/gu, "");
}

export function amountsOn({ text }: Pick<Page, "text">): string[] {
  const amounts = readAmounts(text).filter(({ symbol }) => symbol);
  return [...new Set(amounts.map(({ digits }) => digits.replace(/[.,]00$|\D/g, "")))];
}

export function rememberOffers(page: Page, price: Money | null, source: OfferSource, isWrapped: boolean): OfferMemory {
  const amounts = amountsOn(page).slice(0, MOST_AMOUNTS);
  return {
    source,
    isWrapped,
    places: placesOf(page, price),
    caption: priceCaption(page, price),
    amounts,
    stock: stockSignsOn(page),
    ended: page.ended,
    unclosed: unclosedIn(page),
  };
}

import { endOf, type PageEnd } from "../../../html/cut-short.ts";
import { placeOnPage } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import type { OfferSource } from "../../../model/offer.ts";
import type { KnownPage } from "../../../model/reading.ts";
import { readAmounts } from "../../../values/amounts.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Money, Row } from "../../../values/value.ts";
import { locate } from "../../examples/locate/locate.ts";
import { buyButtons, canBuy, shownAvailability } from "../visible/lines.ts";
import { sightingOf } from "../visible/price.ts";

/** What a product's last healthy page was like. */
export interface OfferMemory extends PageEnd {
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
    ...endOf(page),
  };
}

/** What the visible page shows of stock. */
export interface StockSigns {
  /** It has a line on stock. */
  isWorded: boolean;
  canBuy: boolean;
}

const stockSignsOn = (page: Page): StockSigns => ({ isWorded: !!shownAvailability(page), canBuy: canBuy(page) });

/**
 * Many pages say when a product is sold out, and otherwise only have a buy button. A button alone proves nothing,
 * since a script may switch it, but one that starts or stops working does.
 */
export function withImpliedStock(page: Page, rows: Row[], known: Row[], before: StockSigns): Row[] {
  const [[only], [old]] = [rows, known];
  if (!only || !old || rows.length > 1 || known.length > 1 || only.availability) return rows;
  const availability = impliedBy(page, old, before);
  return availability ? [{ ...only, availability }] : rows;
}

function impliedBy(page: Page, { availability }: Row, before: StockSigns): Row[string] | undefined {
  if (canBuy(page) === before.canBuy) return before.isWorded ? null : availability;
  if (canBuy(page)) return isSoldOut(availability) ? "InStock" : null;
  return buyButtons(page).length ? "OutOfStock" : null;
}

export const knownOffers = (known: KnownPage<OfferMemory> | undefined): KnownOffers | undefined =>
  known?.memory && known.rows.length ? { rows: known.rows, memory: known.memory } : undefined;

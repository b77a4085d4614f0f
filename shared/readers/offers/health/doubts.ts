// The values of a product's offers that are only the likeliest.

import type { Page } from "../../../html/page.ts";
import type { Resolved } from "../../../prices/resolve.ts";
import { type Reason, reason } from "../../../reasons.ts";
import type { Pairing } from "../../../rows/pair.ts";
import { quoted } from "../../../text.ts";
import { factorBetween, LEAP } from "../../../values/compare.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Row } from "../../../values/value.ts";
import type { Product } from "../product/product.ts";
import { isSameAmount, priceOf } from "../wrapper/rows.ts";
import { amountsOn, type KnownOffers, placesOf } from "./memory.ts";
import { exampleOn, type PriceSources } from "./sources.ts";

export interface OfferInput extends PriceSources {
  page: Page;
  product: Product;
  rows: Row[];
  pairing: Pairing;
  known: KnownOffers;
}

export interface ValueDoubt {
  field: string;
  rows: number[];
  why: Reason;
}

export const newAmounts = ({ page, known }: OfferInput): string[] =>
  amountsOn(page).filter((amount) => !known.memory.amounts.includes(amount));

/** The amount that stands where the price did, if the page has only such as are for some buyers, or are a part of it. */
export function onlyAside({ product: { prices }, rows: [row] }: OfferInput): Resolved | undefined {
  const roles = ["for members", "for several", "instalment", "used", "per unit"];
  return row && !row.price
    ? prices.areas.flatMap(({ amounts }) => amounts).find(({ role }) => roles.includes(role))
    : undefined;
}

function priceDoubtOn(input: OfferInput): Reason | undefined {
  const { page, product, rows, pairing, known, contradiction, isVouched } = input;
  if (contradiction) return reason("sources-disagree", contradiction);
  const [old, price] = [priceOf(known.rows[pairing[0] as number] ?? known.rows[0]), priceOf(rows[0])];
  const aside = old && !isSoldOut(rows[0]?.availability) && onlyAside(input);
  if (aside)
    return reason(
      "price-aside",
      `The page shows only ${quoted(aside.money.text)}, which is ${aside.role === "instalment" ? "an instalment" : aside.role}.`,
    );
  if (!old || !price) return undefined;
  const { main } = product.prices;
  if (main?.area.doubt && main.area.amounts.some(({ size }) => size === Number(price.amount)))
    return reason("amount-not-understood", `${main.area.doubt}.`);
  if (isSameAmount(old, price)) return undefined;
  if (factorBetween(old, price) >= LEAP && !exampleOn(page, null, price) && exampleOn(page, null, old))
    return reason(
      "markup-leapt",
      `The price leapt from ${quoted(old.text)} to ${quoted(price.text)} in the page's markup, but not on the page.`,
    );
  return isVouched ? undefined : misplaced(input);
}

/** A new price that nothing vouches for must stand where the old one stood, or beside it, or be the only amount that is new. */
function misplaced(input: OfferInput): Reason | undefined {
  const { page, product, rows, known } = input;
  const [old, price] = [priceOf(known.rows[0]), priceOf(rows[0])];
  if (!old || !price) return undefined;
  const { main } = product.prices;
  const isFee =
    !!main?.unknown &&
    known.memory.captions?.[main.unknown] !== true &&
    main.size < Number(old.amount) / 2 &&
    !main.area.former;
  const isSale =
    isSameAmount(priceOf(rows[0], "listPrice"), old) || isSameAmount(priceOf(known.rows[0], "listPrice"), price);
  const isInPlace = [price, ...(main?.area.amounts ?? []).map(({ money }) => money)].some((one) =>
    placesOf(page, one).some((place) => known.memory.places.includes(place)),
  );
  const isOnlyNews = newAmounts(input).join() === amountsOn(price).join() && !exampleOn(page, null, old);
  if (isSale || (!isFee && (isInPlace || isOnlyNews))) return undefined;
  return reason(
    "price-misplaced",
    `The price seems to be ${quoted(price.text)}, but that is not ${isFee ? "how" : "where"} ${quoted(old.text)} stood.`,
  );
}

export function doubtsOn(input: OfferInput): ValueDoubt[] {
  const { product, offers, known } = input;
  const why = input.rows.length ? priceDoubtOn(input) : undefined;
  const disputes = product.doubts
    .filter(({ field }) => !known.memory.disputed?.includes(field))
    .map(({ field, offers: places, evidence }) => ({
      field,
      rows: places.map((at) => offers.indexOf(product.offers[at] as (typeof offers)[0])).filter((at) => at >= 0),
      why: reason("sources-disagree", `${evidence.replace(/^./, (first) => first.toUpperCase())}.`),
    }));
  return [...(why ? [{ field: "price", rows: [0], why }] : []), ...disputes.filter(({ rows }) => rows.length)];
}

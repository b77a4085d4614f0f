import { cutShort, stopsEarly } from "../../../html/cut-short.ts";
import { firstHeading, titleOf } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { findText } from "../../../html/search.ts";
import type { Offer } from "../../../model/offer.ts";
import { breakage, doubt, type Finding, unusable } from "../../../model/reading.ts";
import { layoutOf } from "../../../rows/key.ts";
import { isNamedAlike, type Pairing, pairRows } from "../../../rows/pair.ts";
import { counted, quoted } from "../../../text.ts";
import { factorBetween, LEAP } from "../../../values/compare.ts";
import { isSoldOut } from "../../../values/stock.ts";
import { type Money, type Row, textOf } from "../../../values/value.ts";
import { shownPrice } from "../product/product.ts";
import { saysNotFound } from "../visible/offer.ts";
import { isSameAmount, OFFER_FIELDS, priceOf, rowOfOffer } from "../wrapper/rows.ts";
import type { OfferExample, OfferWrapper } from "../wrapper/wrapper.ts";
import {
  amountsOn,
  type KnownOffers,
  type OfferMemory,
  placesOf,
  priceCaption,
  rememberOffers,
  withImpliedStock,
} from "./memory.ts";
import { exampleOn, type PriceSources, priceSourcesOf } from "./sources.ts";

export interface OfferVerdict {
  rows: Row[];
  /** With the known rows. */
  pairing: Pairing;
  /** Absent when there is no offer. */
  memory?: OfferMemory | undefined;
  finding?: Finding | undefined;
  /** It has no offer, and its heading or title says that it was not found. */
  isNotFound?: boolean;
  /** What the page could teach the wrapper, and what vouches for it: its markup, or the price that was known. */
  example?: { values: OfferExample; origin: "markup" | "repaired" } | undefined;
}

interface OfferInput extends PriceSources {
  page: Page;
  rows: Row[];
  pairing: Pairing;
  known: KnownOffers;
}

const pairOffers = (known: Row[], rows: Row[], key: string[]): Pairing =>
  pairRows(known, rows, layoutOf(OFFER_FIELDS, key), "first-key");

/** Reads a product page, and tests its offers against those that were known. */
export function judgeOffers(page: Page, wrapper: OfferWrapper, key: string[], known?: KnownOffers): OfferVerdict {
  const sources = priceSourcesOf(page, wrapper);
  const [main] = sources.offers;
  const fresh = sources.offers.map(rowOfOffer);
  const priced = known && !sources.isVouched ? fresh.map((row) => withoutFee(page, row, known)) : fresh;
  const rows = known ? inLightOf(known, page, priced, key) : fresh;
  const pairing = pairOffers(known?.rows ?? [], rows, key);
  const input = known && { ...sources, page, rows, pairing, known };
  const finding = input
    ? TESTS.reduce<Finding | undefined>((found, test) => found ?? test(input), undefined)
    : sources.finding;
  const memory =
    main && rows.length ? rememberOffers(page, priceOf(priced[0]), main.source, sources.isWrapped) : undefined;
  const values = sources.example ?? (input && !finding ? confirmedExample(input) : undefined);
  const example = values && { values, origin: sources.example ? ("markup" as const) : ("repaired" as const) };
  return { rows, pairing, memory, finding, example, isNotFound: !rows.length && saysNotFound(page) };
}

/** Where the price has gone, a fee is next in line. It has a caption that the price never had, and is far less. */
function withoutFee(page: Page, row: Row, { rows, memory }: KnownOffers): Row {
  const [old, price] = [priceOf(rows[0]), priceOf(row)];
  const isFarLess = !!price && (!old || Number(price.amount) < Number(old.amount) / 2);
  const isFee = isFarLess && !row.listPrice && !["", memory.caption].includes(priceCaption(page, price));
  return isFee && (old || isSoldOut(row.availability)) ? { ...row, price: null } : row;
}

function inLightOf({ rows: known, memory }: KnownOffers, page: Page, fresh: Row[], key: string[]): Row[] {
  const [first] = fresh;
  // "Sorry, this is no longer available" reads as a sold-out product by the name of that page's heading.
  if (first && !first.price && !first.sku && !first.gtin && !isNamedAlike(known[0], first)) return [];
  return continued(known, withKnownPrice(page, withImpliedStock(page, fresh, known, memory.stock), known), key);
}

/** A sold-out product's price is hard to pick out, but one that was known is easily seen to be still there. */
function withKnownPrice(page: Page, rows: Row[], known: Row[]): Row[] {
  const [[only], price] = [rows, priceOf(known[0])];
  const isMeant = rows.length === 1 && known.length === 1 && !only?.price && isSoldOut(only?.availability);
  return isMeant && price && shownPrice(page, price) ? [{ ...only, price }] : rows;
}

/** Fills in what a page has stopped saying and cannot have changed. A product that sells out takes its variants along. */
function continued(known: Row[], rows: Row[], key: string[]): Row[] {
  const [only] = rows;
  if (
    rows.length === 1 &&
    known.length > 1 &&
    !only?.price &&
    isSoldOut(only?.availability) &&
    isNamedAlike(known[0], only)
  )
    return known.map((row) => ({ ...row, price: null, listPrice: null, availability: only?.availability ?? null }));
  const pairing = pairOffers(known, rows, key);
  return rows.map((row, index) => {
    const old = known[pairing[index] as number];
    const kept = ["brand", "sku", "gtin"].map((name) => [name, row[name] ?? old?.[name] ?? null]);
    const currency = priceOf(old)?.currency ?? null;
    const amounts = ["price", "listPrice"].map((name) => {
      const money = priceOf(row, name);
      return [name, money && { ...money, currency: money.currency ?? currency }];
    });
    return { ...row, ...Object.fromEntries([...kept, ...amounts]) };
  });
}

/** After a redesign without markup, a page that still asks the known price shows where prices now stand. */
function confirmedExample({ page, offers, isVouched, known }: OfferInput): OfferExample | undefined {
  const { name, price } = offers[0] as Offer;
  const { isWrapped, places } = known.memory;
  if (isVouched || !price || !isSameAmount(price, priceOf(known.rows[0]))) return undefined;
  const hasMoved = isWrapped || (places.length > 0 && !placesOf(page, price).some((place) => places.includes(place)));
  return hasMoved ? exampleOn(page, name, price) : undefined;
}

const TESTS: ((input: OfferInput) => Finding | undefined)[] = [
  isCutShort,
  ({ finding }) => finding,
  hasNoProduct,
  isOtherProduct,
  hasLostVariants,
  hasLostPrice,
  hasMisplacedPrice,
  hasLeapt,
];

function isCutShort({ page, known: { memory } }: OfferInput): Finding | undefined {
  return stopsEarly(page, memory) ? cutShort(page) : undefined;
}

function hasNoProduct({ page, rows, known }: OfferInput): Finding | undefined {
  if (rows.length) return undefined;
  const [name, heading] = [textOf(known.rows[0]?.name), firstHeading(page) || titleOf(page)];
  if (isNamedAlike({ name }, { name: heading }) && findText(page, heading, 1).length && amountsOn(page).length)
    return breakage("no-offer", `The page is still about ${quoted(name)}, but no offer can be read from it.`);
  return unusable(
    "product-absent",
    `The page no longer shows ${quoted(name)}${heading ? `: it is headed ${quoted(heading)}` : ""}.`,
  );
}

function isOtherProduct({ rows, pairing, known }: OfferInput): Finding | undefined {
  if (pairing.some((old) => old >= 0) || isNamedAlike(known.rows[0], rows[0])) return undefined;
  return doubt(
    "other-product",
    `The page is now about ${quoted(textOf(rows[0]?.name))}, not ${quoted(textOf(known.rows[0]?.name))}.`,
  );
}

function hasLostVariants({ offers, pairing, known }: OfferInput): Finding | undefined {
  const [had, kept] = [known.rows.length, pairing.filter((old) => old >= 0).length];
  if (had < 2 || kept * 2 > had) return undefined;
  return offers.length === 1 && offers[0]?.source !== known.memory.source
    ? breakage(
        "variants-unmarked",
        `The markup that listed the product's ${had} variants is gone, and the page shows only one offer.`,
      )
    : doubt("variants-gone", `${had - kept} of the product's ${counted(had, "variant")} are gone.`);
}

const newAmounts = ({ page, known }: OfferInput): string[] =>
  amountsOn(page).filter((amount) => !known.memory.amounts.includes(amount));

function hasLostPrice(input: OfferInput): Finding | undefined {
  const { page, rows, pairing, known } = input;
  const at = rows.findIndex(
    (row, index) => !row.price && !isSoldOut(row.availability) && known.rows[pairing[index] as number]?.price,
  );
  if (at < 0) return undefined;
  if (rows.some(({ price }) => price)) return doubt("variant-unpriced", "A variant has lost its price.");
  const old = priceOf(known.rows[pairing[at] as number]) as Money;
  const isThere = !!exampleOn(page, null, old) || newAmounts(input).some((amount) => Number(amount) > 0);
  return isThere
    ? breakage(
        "price-lost",
        `The price, which was ${quoted(old.text)}, can no longer be told from the page's other amounts.`,
      )
    : unusable(
        "no-price",
        `The page shows no price, where it had ${quoted(old.text)}, and does not say that the product is sold out.`,
      );
}

/** A new price that nothing vouches for must stand where the old one stood, or be the only amount that is new. */
function hasMisplacedPrice(input: OfferInput): Finding | undefined {
  const { page, rows, isVouched, known } = input;
  const [old, price] = [priceOf(known.rows[0]), priceOf(rows[0])];
  if (isVouched || !old || !price || isSameAmount(old, price)) return undefined;
  const isSale =
    isSameAmount(priceOf(rows[0], "listPrice"), old) || isSameAmount(priceOf(known.rows[0], "listPrice"), price);
  const isInPlace = placesOf(page, price).some((place) => known.memory.places.includes(place));
  const isOnlyNews = newAmounts(input).join() === amountsOn(price).join() && !exampleOn(page, null, old);
  if (isSale || isInPlace || isOnlyNews) return undefined;
  return breakage(
    "price-misplaced",
    `The price seems to be ${quoted(price.text)}, but that is not where ${quoted(old.text)} stood.`,
  );
}

function hasLeapt({ page, rows, pairing, known }: OfferInput): Finding | undefined {
  for (const [index, row] of rows.entries()) {
    const [old, price] = [priceOf(known.rows[pairing[index] as number]), priceOf(row)];
    if (!old || !price || old.currency !== price.currency || factorBetween(old, price) < LEAP) continue;
    const leap = `The price leapt from ${quoted(old.text)} to ${quoted(price.text)}`;
    const isOnlyInMarkup = !exampleOn(page, null, price) && !!exampleOn(page, null, old);
    return isOnlyInMarkup
      ? breakage("markup-leapt", `${leap} in the page's markup, but not on the page.`)
      : doubt("leapt", `${leap}.`);
  }
  return undefined;
}

import { cutShort, stopsEarly } from "../../../html/cut-short.ts";
import { firstHeading, titleOf } from "../../../html/outline.ts";
import type { Page } from "../../../html/page.ts";
import { findText } from "../../../html/search.ts";
import type { Offer, OfferSource } from "../../../model/offer.ts";
import { OFFER_FIELDS } from "../../../model/offer.ts";
import { breakage, doubt, type Explanation, type Finding, type RowNote, unusable } from "../../../model/reading.ts";
import { statedTerms } from "../../../model/terms.ts";
import { reason } from "../../../reasons.ts";
import { layoutOf } from "../../../rows/key.ts";
import { isNamedAlike, type Pairing, pairRows } from "../../../rows/pair.ts";
import { counted, quoted } from "../../../text.ts";
import { factorBetween, LEAP } from "../../../values/compare.ts";
import { isSoldOut } from "../../../values/stock.ts";
import { type Money, type Row, textOf } from "../../../values/value.ts";
import { type Product, shownPrice } from "../product/product.ts";
import type { Variant } from "../product/variants.ts";
import { saysNotFound } from "../visible/offer.ts";
import { inKnownCurrency, isSameAmount, priceOf, rowOfOffer, withKnownCodes } from "../wrapper/rows.ts";
import type { OfferExample, OfferWrapper } from "../wrapper/wrapper.ts";
import { doubtsOn, newAmounts, type OfferInput, onlyAside, type ValueDoubt } from "./doubts.ts";
import { explained } from "./explain.ts";
import { amountsOn, type KnownOffers, type OfferMemory, placesOf, rememberOffers } from "./memory.ts";
import { exampleOn, priceSourcesOf } from "./sources.ts";
import { impliedStock, stockSignsOn } from "./stock.ts";

export interface OfferVerdict {
  rows: Row[];
  /** With the known rows. */
  pairing: Pairing;
  notes: RowNote[];
  explanation: () => Explanation;
  /** Absent when there is no offer. */
  memory?: OfferMemory | undefined;
  finding?: Finding | undefined;
  /** It has no offer, and its heading or title says that it was not found. */
  isNotFound?: boolean;
  /** What the page could teach the wrapper, and what vouches for it: its markup, or the price that was known. */
  example?: { values: OfferExample; origin: "markup" | "repaired" } | undefined;
}

const pairOffers = (known: Row[], rows: Row[], key: string[]): Pairing =>
  pairRows(known, rows, layoutOf(OFFER_FIELDS, key), "first-key");

/** Reads a product page, and tests its offers against those that were known. */
export function judgeOffers(
  page: Page,
  wrapper: OfferWrapper,
  key: string[],
  known?: KnownOffers,
  isAccepted = false,
): OfferVerdict {
  const sources = priceSourcesOf(page, wrapper, known);
  const { product } = sources;
  const offers = watched(sources.offers, known);
  const fresh = offers.map(rowOfOffer);
  const rows = known ? inLightOf(known, page, product, fresh, key) : fresh;
  const pairing = pairOffers(known?.rows ?? [], rows, key);
  const input = known && { ...sources, offers, page, rows, pairing, known };
  const stock = input && withImpliedStock(input);
  const finding = input
    ? TESTS.reduce<Finding | undefined>((found, test) => found ?? test(input), undefined)
    : onFirstSight(sources.contradiction, wrapper);
  const doubts = input && !isAccepted ? [...(stock ?? []), ...doubtsOn(input)] : [];
  const price = priceOf(rows[0]);
  const [main] = offers;
  const notes = {
    source: main?.source as OfferSource,
    isWrapped: sources.isWrapped,
    isNamed: !!main?.isNamed && offers.length === 1,
  };
  // What is in doubt teaches nothing.
  const memory = doubts.length
    ? known?.memory
    : main && rows.length
      ? rememberOffers(page, product, price, notes, known?.memory)
      : undefined;
  const values = sources.example ?? (input && !finding ? confirmedExample(input) : undefined);
  return {
    ...{ rows, pairing, memory, finding },
    notes: rows.map((row, at) =>
      noteOn(
        product,
        row,
        offers[at]?.isUsed,
        doubts.filter((one) => one.rows.includes(at)),
      ),
    ),
    explanation: () => explained(page, product, sources.wrapped),
    example: values && { values, origin: sources.example ? "markup" : "repaired" },
    isNotFound: !rows.length && saysNotFound(page),
  };
}

/** With no known price to stand in, markup that the owner has found wrong must not become the baseline. */
const onFirstSight = (contradiction: string | undefined, { overrules }: OfferWrapper): Finding | undefined =>
  contradiction && overrules ? breakage("price-lost", contradiction) : undefined;

/** An address that names a variant is a watch of that variant, unless it has had them all. */
function watched(offers: Variant[], known: KnownOffers | undefined): Variant[] {
  const named = offers.filter(({ isNamed }) => isNamed);
  if (!known) return named.length ? named : offers;
  return known.memory.isNamed && offers.length > 1 ? named : offers;
}

function noteOn({ prices }: Product, row: Row, isUsed: true | undefined, doubts: ValueDoubt[]): RowNote {
  const price = priceOf(row);
  const sighting = price && prices.ranked.find(({ size }) => size === Number(price.amount));
  const terms = statedTerms(isUsed ? { ...sighting?.terms, isUsed } : sighting?.terms);
  return {
    terms: terms && { price: terms },
    unsure: doubts.length ? Object.fromEntries(doubts.toReversed().map(({ field, why }) => [field, why])) : undefined,
  };
}

/** Changes the row in place. */
function withImpliedStock({ page, product, rows, known }: OfferInput): ValueDoubt[] {
  const [[only], [old]] = [rows, known.rows];
  if (!only || !old || product.offers.length > 1 || known.rows.length > 1) return [];
  const implied = impliedStock(
    stockSignsOn(page, product),
    only.availability ?? null,
    old.availability ?? null,
    known.memory.stock,
  );
  if (implied !== undefined) only.availability = implied;
  const why = reason("button-gone", "The buy button is gone, and the page does not say that the product is sold out.");
  return implied === undefined ? [{ field: "availability", rows: [0], why }] : [];
}

function inLightOf(
  { rows: known, memory }: KnownOffers,
  page: Page,
  product: Product,
  fresh: Row[],
  key: string[],
): Row[] {
  const [first] = fresh;
  // "Sorry, this is no longer available" reads as a sold-out product by the name of that page's heading.
  if (first && !first.price && !first.sku && !first.gtin && !isNamedAlike(known[0], first)) return [];
  const former = product.prices.main?.area.former;
  return continued(
    known,
    withKnownPrice(page, withoutFee(product, fresh, { rows: known, memory }), known),
    key,
    former?.money,
    product.prices.main?.money,
  );
}

/** Where a sold-out product's price has gone, a fee is next in line. It has words that the price never had, and is far less. */
function withoutFee({ prices: { main } }: Product, rows: Row[], { rows: [old], memory }: KnownOffers): Row[] {
  const [[only], was] = [rows, priceOf(old)];
  if (!main || rows.length !== 1 || Number(priceOf(only)?.amount) !== main.size || only?.listPrice) return rows;
  const isFee =
    !!main.unknown && memory.captions?.[main.unknown] !== true && (!was || main.size < Number(was.amount) / 2);
  return isFee && isSoldOut(only?.availability) ? [{ ...only, price: null }] : rows;
}

/** A sold-out product's price is hard to pick out, but one that was known is easily seen to be still there. */
function withKnownPrice(page: Page, rows: Row[], known: Row[]): Row[] {
  const [[only], price] = [rows, priceOf(known[0])];
  const isMeant = rows.length === 1 && known.length === 1 && !only?.price && isSoldOut(only?.availability);
  return isMeant && price && shownPrice(page, price) ? [{ ...only, price }] : rows;
}

/** Fills in what a page has stopped saying and cannot have changed. A product that sells out takes its variants along. */
function continued(
  known: Row[],
  rows: Row[],
  key: string[],
  former: Money | undefined,
  shown: Money | undefined,
): Row[] {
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
    // The former price that the page shows for one variant is also that of another which came down from it alike.
    const isAlike =
      isSameAmount(priceOf(row), shown) &&
      [priceOf(old), priceOf(old, "listPrice")].some((one) => isSameAmount(one, former));
    const listPrice = row.listPrice ?? ((isAlike && former) || null);
    const isSameStock = [old, row].every(
      (one) => one?.availability === "SoldOut" || one?.availability === "OutOfStock",
    );
    return {
      ...inKnownCurrency(withKnownCodes({ ...row, listPrice }, old), old),
      ...(isSameStock && { availability: old?.availability }),
    };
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

  hasNoProduct,
  isOtherProduct,
  hasLostVariants,
  hasLostPrice,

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

function hasLostPrice(input: OfferInput): Finding | undefined {
  const { page, rows, pairing, known } = input;
  const at = rows.findIndex(
    (row, index) => !row.price && !isSoldOut(row.availability) && known.rows[pairing[index] as number]?.price,
  );
  if (at < 0) return undefined;
  if (rows.some(({ price }) => price)) return doubt("variant-unpriced", "A variant has lost its price.");
  const old = priceOf(known.rows[pairing[at] as number]) as Money;
  if (onlyAside(input)) return undefined;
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

export function hasLeapt({
  rows,
  pairing,
  known,
}: Pick<OfferInput, "rows" | "pairing" | "known">): Finding | undefined {
  for (const [index, row] of rows.entries()) {
    const [old, price] = [priceOf(known.rows[pairing[index] as number]), priceOf(row)];
    if (!old || !price || old.currency !== price.currency || factorBetween(old, price) < LEAP) continue;
    return doubt("leapt", `The price leapt from ${quoted(old.text)} to ${quoted(price.text)}.`);
  }
  return undefined;
}

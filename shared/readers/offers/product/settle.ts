import type { Page } from "../../../html/page.ts";
import type { Offer } from "../../../model/offer.ts";
import { isSameSize } from "../../../prices/amount.ts";
import { taxRateBetween } from "../../../prices/arithmetic.ts";
import { termsOn } from "../../../prices/page-terms.ts";
import { quoted } from "../../../text.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Money } from "../../../values/value.ts";
import { above } from "../markup/prices.ts";
import { type Ranked, type ShownPrices, SURE, sightingOf } from "../visible/price.ts";
import { choicesOn } from "../visible/sizes.ts";
import { shownStock } from "../visible/stock.ts";
import { moneyLike, type Variant } from "./variants.ts";

// Where a page shows another price or stock than its markup or data give. One overrules the other only when that is explained.

/** The sources disagree on a value of these offers, and nothing explains it. */
export interface OfferDoubt {
  field: "price" | "availability";
  offers: number[];
  evidence: string;
}

export interface Settled {
  offers: Variant[];
  doubts: OfferDoubt[];
  /** What decided, for a person. */
  rules: string[];
}

const SLIPS = [0.01, 1000];
const MAX_DRIFT = 4;

const sizeOf = ({ price }: Pick<Offer, "price">): number | undefined => (price ? Number(price.amount) : undefined);
const isInOtherCurrency = ({ money }: Ranked, price: Money | null): boolean =>
  !!money.currency && !!price?.currency && money.currency !== price.currency;

/** Gives a price the page's own text. The former price beside it belongs to the variant that the page shows. */
function worded(page: Page, prices: ShownPrices, offer: Variant, isShown: boolean): Variant {
  const sighting = offer.price && sightingOf(page, prices, offer.price);
  if (!offer.price || !sighting) return offer;
  const currency = offer.price.currency ?? sighting.money.currency;
  const price = { ...offer.price, currency, text: sighting.hasSymbol ? sighting.money.text : offer.price.text };
  const beside = sighting.area.former;
  const isOwn = offer.listPrice ? isSameSize(Number(offer.listPrice.amount), beside?.size) : isShown;
  return { ...offer, price, listPrice: beside && isOwn ? { ...beside.money, currency } : offer.listPrice };
}

function asShown(offer: Variant, { money, area }: Ranked): Variant {
  const price = { ...money, currency: money.currency ?? offer.price?.currency ?? null };
  const listPrice = area.former ? { ...area.former.money, currency: price.currency } : above(offer.listPrice, price);
  return { ...offer, price, listPrice, source: "visible" };
}

/** Why the page's price counts and not the offer's, if it does. */
function whyShown(page: Page, prices: ShownPrices, { price, availability }: Offer): string | undefined {
  const { main, ranked } = prices;
  if (!main || isInOtherCurrency(main, price)) return undefined;
  if (!price) return !isSoldOut(availability) || main.merit >= SURE ? "the markup has no price" : undefined;
  const size = Number(price.amount);
  if (isSameSize(size, main.size) || main.terms.per) return undefined;
  const { role } = main.area.amounts.find((one) => isSameSize(one.size, size)) ?? {};
  if (role)
    return role === "not understood"
      ? undefined
      : `the markup's amount is ${role === "former" ? "the former price" : role}`;
  const isWhole = main.terms.tax !== "without";
  const sighting = sightingOf(page, prices, price);
  if (sighting)
    return sighting.terms.tax === "without" && isWhole && main.merit >= SURE
      ? "the markup's price is without tax"
      : undefined;
  const ratio = main.size / size;
  if (SLIPS.some((slip) => Math.abs(ratio / slip - 1) < 1e-9))
    return "the markup counts in cents, or has a point between thousands";
  const isAlone = ranked.every((one) => one.size === main.size);
  const isPlain =
    main.merit >= (isAlone ? SURE - 1 : SURE) && main.hasSymbol && (isWhole || !taxRateBetween(main.size, size));
  // An amount of another order is a fee or an instalment, on a page that draws its price by script.
  return isPlain && ratio > 1 / MAX_DRIFT && ratio < MAX_DRIFT
    ? "the page plainly shows another price than its markup"
    : undefined;
}

/** The page overrules in either direction, where its words and its button agree. */
function stockOf(page: Page, marked: string | null): string | null {
  const { availability, isSure } = shownStock(page);
  if (!marked) return availability;
  const differs =
    isSoldOut(marked) !== isSoldOut(availability) || (availability === "PreOrder" && marked === "InStock");
  return differs && isSure ? availability : marked;
}

export function settledOffer(page: Page, prices: ShownPrices, marked: Variant): Settled {
  const availability = stockOf(page, marked.availability);
  const offer = { ...marked, availability };
  const why = whyShown(page, prices, offer);
  const rules = [
    ...(why ? [`The page's price counts: ${why}.`] : []),
    ...(marked.availability && marked.availability !== availability
      ? ["The page's stock counts: its words and its button agree."]
      : []),
  ];
  return {
    offers: [why ? asShown(offer, prices.main as Ranked) : worded(page, prices, offer, true)],
    doubts: [],
    rules,
  };
}

/** The variant that the address names or the page has chosen, else the one whose SKU or price is shown. */
function shownVariant(variants: Variant[], shown: Offer, { main }: ShownPrices): { variant: Variant; isSure: boolean } {
  const chosen =
    variants.find(({ isNamed }) => isNamed) ??
    variants.find(({ isSelected }) => isSelected) ??
    variants.find(({ sku }) => sku && sku === shown.sku);
  const priced =
    [main?.size, main?.area.former?.size]
      .map((size) => variants.filter((one) => isSameSize(sizeOf(one), size)))
      .find(({ length }) => length) ?? [];
  const likely =
    priced.find(({ availability }) => isSoldOut(availability) === isSoldOut(shown.availability)) ?? priced[0];
  return { variant: chosen ?? likely ?? (variants[0] as Variant), isSure: !!chosen || priced.length === 1 };
}

/** The variant that the page shows comes first. */
export function settledVariants(page: Page, prices: ShownPrices, shown: Offer, given: Variant[]): Settled {
  const { variant, isSure } = shownVariant(given, shown, prices);
  const settled: Settled = { offers: [variant, ...given.filter((one) => one !== variant)], doubts: [], rules: [] };
  // With nothing to choose from, what the page says is true of all.
  const isOfAll =
    !choicesOn(page).length && !page.nodes.some((node) => node.tag === "select" || node.attribute("type") === "radio");
  settlePrices(page, prices, settled, isSure, isOfAll);
  settleStock(page, settled, isSure, isOfAll);
  return { ...settled, offers: settled.offers.map((one, at) => worded(page, prices, one, !at || isOfAll)) };
}

function settlePrices(page: Page, prices: ShownPrices, settled: Settled, isSure: boolean, isOfAll: boolean): void {
  const { offers, doubts, rules } = settled;
  const [first, { main }] = [offers[0] as Variant, prices];
  if (!main || isSameSize(sizeOf(first), main.size)) return;
  const rate = main.area.former ? undefined : taxRateBetween(sizeOf(first) ?? 0, main.size);
  const grossOf = (one: Variant): number => (sizeOf(one) ?? 0) * (1 + (rate ?? 0) / 100);
  const isShown = (size: number): boolean =>
    prices.areas.some(({ amounts }) => amounts.some((one) => Math.abs(one.size - size) < 0.011));
  const isOthers = offers.some((one) => isSameSize(sizeOf(one), main.size));
  if (
    rate &&
    (((main.terms.tax ?? termsOn(page).tax) === "with" && !isOthers) || offers.every((one) => isShown(grossOf(one))))
  ) {
    settled.offers = offers.map((one) =>
      one.price ? { ...one, price: moneyLike(grossOf(one), one.price.currency) } : one,
    );
    rules.push(`The markup's prices lack ${rate}% of tax, which the page shows.`);
    return;
  }
  const why = !isOthers && whyShown(page, prices, first);
  if (!why) return;
  const alike = offers.map((one) => sizeOf(one) === sizeOf(first));
  const isEach = (at: number): boolean => (isOfAll && !!alike[at]) || (at === 0 && (isSure || !first.price));
  settled.offers = offers.map((one, at) => (isEach(at) || (alike[at] && !isSure) ? asShown(one, main) : one));
  rules.push(`The page's price counts for the variant that it shows: ${why}.`);
  const evidence = `the page shows ${quoted(main.money.text)}, which its markup gives for no variant`;
  doubts.push({
    field: "price",
    offers: [...offers.keys()].filter((at) => !isEach(at) && offers[at]?.price),
    evidence,
  });
}

function settleStock(page: Page, settled: Settled, isSure: boolean, isOfAll: boolean): void {
  const { offers, doubts, rules } = settled;
  const { availability, isSure: isPlain } = shownStock(page);
  const agrees = (one: Variant): boolean =>
    !!one.availability && isSoldOut(one.availability) === isSoldOut(availability);
  const isOut = isSoldOut(availability) && isPlain;
  if (offers.every((one) => !one.availability)) {
    settled.offers = offers.map((one, at) => (!at || isOut || isOfAll ? { ...one, availability } : one));
    return;
  }
  if (!isPlain || offers.some(agrees)) return;
  // A shop shows a variant that it has, if it has any and none was asked for.
  const isEach = (at: number): boolean => (isOut && (isOfAll || !isSure)) || (at === 0 && isSure);
  settled.offers = offers.map((one, at) => (isEach(at) ? { ...one, availability } : one));
  rules.push("The page's stock counts: its words and its button agree, and the markup has no such variant.");
  if (!isSure && !isOut)
    doubts.push({
      field: "availability",
      offers: [...offers.keys()],
      evidence: "the page sells a variant, and its markup calls all sold out",
    });
}

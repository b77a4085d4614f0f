import Big from "big.js";
import { currenciesIn } from "../../alerts/rules/measure.ts";
import type { Rates } from "../../model/catalog.ts";
import { type PriceTerms, termsText } from "../../model/terms.ts";
import { WITH_THOUSANDTHS, WITHOUT_DECIMALS } from "../../values/currencies.ts";
import { packOf } from "../../values/pack.ts";
import type { Money } from "../../values/value.ts";

// What a price comes to in another currency, and for another size of pack. Stored prices are never converted.

/** What prices are to be compared in. */
export interface Basis {
  currency: string | null;
  /** What a bare `$` or a bare number means, if the owner has said. */
  bare?: string | undefined;
  rates?: Rates | undefined;
}

export interface Converted {
  money: Money;
  /** Units of the new currency for one of the old. */
  rate: string | null;
}

const placesOf = (currency: string | null): number =>
  WITHOUT_DECIMALS.has(currency ?? "") ? 0 : WITH_THOUSANDTHS.has(currency ?? "") ? 3 : 2;

export function moneyOf(amount: Big.BigSource, currency: string | null): Money {
  const text = Big(amount).toFixed(placesOf(currency));
  return { text: currency ? `${text} ${currency}` : text, amount: text, currency };
}

export function currencyOfPrice(price: Money, bare: string | undefined): string | null {
  const possible = currenciesIn(price);
  return price.currency ?? (bare && (!possible.length || possible.includes(bare)) ? bare : null);
}

/** `share` scales it to another size of pack. Undefined if its currency is not known, or has no rate. */
export function converted(price: Money, { currency, bare, rates }: Basis, share = 1): Converted | undefined {
  const own = currencyOfPrice(price, bare);
  if (!own || !currency) return undefined;
  const amount = Big(price.amount).times(share);
  if (own === currency) return { money: share === 1 ? { ...price, currency } : moneyOf(amount, currency), rate: null };
  const [from, to] = [rates?.perUnit[own], rates?.perUnit[currency]];
  if (!from || !to) return undefined;
  return { money: moneyOf(amount.times(to).div(from), currency), rate: Big(to).div(from).prec(6).toFixed() };
}

interface Packed {
  name: string;
  gtin: string | null | undefined;
}

export interface PackShare {
  /** Our pack as a share of theirs. */
  share: number;
  note: string | undefined;
}

const sizeText = ({ amount, unit }: NonNullable<ReturnType<typeof packOf>>): string =>
  unit === "piece" ? `${amount} piece${amount === 1 ? "" : "s"}` : `${amount} ${unit}`;

/** Only two stated sizes are compared, since a name that gives none may be of any. */
export function packShare(ours: Packed, theirs: Packed, { per }: PriceTerms = {}): PackShare {
  const measure = per ? packOf(/^\d/.test(per) ? per : `1 ${per}`) : undefined;
  const isMeasured = !!measure && measure.unit !== "piece";
  if (!isMeasured && ours.gtin && ours.gtin === theirs.gtin) return { share: 1, note: undefined };
  const [own, other] = [packOf(ours.name), isMeasured ? measure : packOf(theirs.name)];
  if (own && other && own.unit === other.unit) {
    const share = own.amount / other.amount;
    const isSame = Math.abs(share - 1) < 0.01;
    return isSame ? { share: 1, note: undefined } : { share, note: `${sizeText(other)}, scaled to ${sizeText(own)}` };
  }
  if (other && other.unit === "piece" && other.amount > 1) return { share: 1, note: `a pack of ${other.amount}` };
  return { share: 1, note: ours.gtin && theirs.gtin ? "another barcode" : undefined };
}

const PERIOD = /^(?:hour|night|day|week|month|year)$/;

/** How a price's terms differ from ours, and whether that puts it out of the comparison. */
function otherTerms(
  terms: PriceTerms | undefined,
  ours: PriceTerms,
  isScaled: boolean,
): { note: string; isOut: boolean } | undefined {
  const differing = {
    tax: terms?.tax === ours.tax ? undefined : terms?.tax,
    per: isScaled ? undefined : terms?.per,
    isUsed: ours.isUsed ? undefined : terms?.isUsed,
  };
  const note = termsText(differing);
  const { per = "" } = differing;
  const isMeasure = !!per && (packOf(`1 ${per}`)?.unit ?? "piece") !== "piece";
  return note ? { note, isOut: !!differing.tax || !!differing.isUsed || isMeasure || PERIOD.test(per) } : undefined;
}

/** Their price as one of our pack, in the basis's currency. */
export interface LikeWithLike {
  /** Undefined without a price, or if its currency is not known or has no rate. */
  comparable: Converted | undefined;
  isScaled: boolean;
  /** How their pack and terms differ from ours. */
  notes: string[];
  /** Their terms put the price out of the comparison. */
  isOut: boolean;
}

export function likeWithLike(
  ours: Packed & { terms: PriceTerms },
  theirs: Packed & { price: Money | null; terms: PriceTerms | undefined },
  basis: Basis,
): LikeWithLike {
  const isPerSame = theirs.terms?.per === ours.terms.per;
  const pack = packShare(ours, theirs, isPerSame ? undefined : theirs.terms);
  const isScaled = pack.share !== 1;
  const other = otherTerms(theirs.terms, ours.terms, isPerSame || isScaled);
  return {
    comparable: theirs.price ? converted(theirs.price, basis, pack.share) : undefined,
    isScaled,
    notes: [pack.note, other?.note].filter((note): note is string => !!note),
    isOut: !!other?.isOut,
  };
}

import type { Offer } from "../../../model/offer.ts";
import { OFFER_FIELDS } from "../../../model/offer.ts";
import { findAmounts } from "../../../values/amounts.ts";
import { currenciesOf } from "../../../values/currencies.ts";
import { canonicalDecimal } from "../../../values/decimal.ts";
import type { Money, Row } from "../../../values/value.ts";

/** An offer's key is the first of these that it has. */
export const OFFER_KEY = ["sku", "gtin", "name"];

export const rowOfOffer = (offer: Offer): Row =>
  Object.fromEntries(OFFER_FIELDS.map(({ name }) => [name, offer[name as Exclude<keyof Offer, "isUsed">]]));

export const priceOf = (row: Row | undefined, field = "price"): Money | null => (row?.[field] as Money) ?? null;

/** Sources agree on a price where its amount is the same. A bare `$` does not say which dollar is meant. */
export const isSameAmount = (a: Money | null | undefined, b: Money | null | undefined): boolean =>
  !!a && !!b && canonicalDecimal(a.amount) === canonicalDecimal(b.amount);

/** A source that stops giving an offer's codes has not changed them. */
export const withKnownCodes = (row: Row, old: Row | undefined): Row => ({
  ...row,
  ...Object.fromEntries(["brand", "sku", "gtin"].map((name) => [name, row[name] ?? old?.[name] ?? null])),
});

/** Gives prices without a currency the one that was known, if their sign allows it. */
export function inKnownCurrency(row: Row, old: Row | undefined): Row {
  const currency = priceOf(old)?.currency ?? null;
  const amounts = ["price", "listPrice"].map((name) => {
    const money = priceOf(row, name);
    const symbol = money && findAmounts(money.text)[0]?.symbol;
    const mayBe = !symbol || currenciesOf(symbol).includes(currency ?? "");
    return [name, money && { ...money, currency: money.currency ?? (mayBe ? currency : null) }];
  });
  return { ...row, ...Object.fromEntries(amounts) };
}

import { hintsOf } from "../../../html/head.ts";
import type { Page } from "../../../html/page.ts";
import { bareName } from "../../../text.ts";
import { DAY_MS } from "../../../time.ts";
import { WITH_THOUSANDTHS } from "../../../values/currencies.ts";
import { canonicalDecimal } from "../../../values/decimal.ts";
import { readMoneyColumn } from "../../../values/money.ts";
import type { Money } from "../../../values/value.ts";
import type { Literal, MarkupItem } from "./item.ts";

export interface Prices {
  price: Money | null;
  listPrice: Money | null;
}

const AMOUNT = ["price", "hascurrencyvalue", "lowprice", "minprice", "hasmincurrencyvalue"];
const CURRENCY = ["pricecurrency", "hascurrency", "currency"];
const LIST_TYPE = /^(listprice|strikethroughprice|msrp|srp|rrp|maximumretailprice|regularprice)$/;
const OTHER_TYPE = /^(minimumadvertisedprice|invoiceprice|installment|downpayment|activationfee|cleaningfee)$/;

/** Shops write 0 for a price that they do not state, so it is none. */
export function moneyOf(page: Page, literal: Literal | undefined, declared: string | undefined): Money | null {
  if (!literal) return null;
  const hints = hintsOf(page);
  const isDecimal = literal.isData && /^\d{1,15}(\.\d+)?$/.test(literal.text);
  const [money] = readMoneyColumn([isDecimal ? "1" : literal.text], { ...hints, currency: declared ?? hints.currency });
  if (!money) return null;
  const amount = isDecimal ? decimalOf(literal.text, money) : money.amount;
  if (!(Number(amount) > 0)) return null;
  const isBare = !/[^\d\s.,]/.test(literal.text);
  return { ...money, amount, text: isBare ? `${amount} ${money.currency ?? ""}`.trim() : money.text };
}

/** Drops the padding of `34.0000` and the noise of `19.989999999999998`. */
function decimalOf(text: string, { currency }: Money): string {
  const exact = canonicalDecimal(/\.\d{9}/.test(text) ? Number(text).toFixed(6) : text.replace(/^0+(?=\d)/, ""));
  const [whole, fraction = ""] = exact.split(".");
  if (!text.includes(".")) return exact;
  return `${whole}.${fraction.padEnd(WITH_THOUSANDTHS.has(currency ?? "") ? 3 : 2, "0")}`;
}

export function leastQuantity(item: MarkupItem): number {
  const [range] = item.few("eligiblequantity", "haseligiblequantity");
  return Number(range?.text("minvalue", "value", "hasminvalue", "hasminvalueinteger", "hasminvaluefloat")) || 1;
}

const typeOf = (specification: MarkupItem): string =>
  specification.text("islistprice") === "true" ? "listprice" : bareName(specification.text("pricetype") ?? "");

/** Whether any buyer of one piece pays this for the thing itself. */
function isOutright(specification: MarkupItem): boolean {
  if (specification.is(/charge/) || leastQuantity(specification) > 1) return false;
  if (OTHER_TYPE.test(typeOf(specification))) return false;
  return !["validformembertier", "billingduration", "pricecomponenttype"].some((it) => specification.values(it).length);
}

const taxOf = (item: MarkupItem): string | undefined =>
  item.text("valueaddedtaxincluded")?.toLowerCase().replace(/.*\//, "");

const withTaxFirst = (specifications: MarkupItem[]): MarkupItem[] =>
  specifications.toSorted((a, b) => Number(taxOf(a) === "false") - Number(taxOf(b) === "false"));

/** A date without a time holds for its whole day, in any zone. */
const LEEWAY_MS = 1.5 * DAY_MS;

/**
 * Leaves out what has expired or is yet to begin. Many shops never renew the date on their only price, so all stay
 * if none is left, unless there is `another`.
 */
export function inForce<One>(page: Page, all: One[], itemOf: (one: One) => MarkupItem, hasAnother = false): One[] {
  const { moment } = page;
  const valid = all.filter((one) => {
    const [from, until] = [itemOf(one).text("validfrom"), itemOf(one).text("validthrough", "pricevaliduntil")];
    return !moment.isBefore(Date.parse(from ?? "") - LEEWAY_MS) && !moment.isAfter(Date.parse(until ?? "") + LEEWAY_MS);
  });
  return valid.length || hasAnother ? valid : all;
}

/** The price and list price of an offer, or of a product that states them itself. */
export function pricesOf(page: Page, offer: MarkupItem, inherited?: string): Prices {
  const currency = offer.text(...CURRENCY) ?? inherited;
  const read = (item: MarkupItem): Money | null =>
    AMOUNT.map((name) => moneyOf(page, item.literal(name), item.text(...CURRENCY) ?? currency)).find(Boolean) ?? null;
  const stated = offer.few("pricespecification", "haspricespecification").filter(isOutright);
  const all = withTaxFirst(inForce(page, stated, (it) => it, !!read(offer)));
  const whole = all.filter((it) => !it.values("referencequantity").length);
  const own = read(offer);
  const specifications = whole.length || own ? whole : all;
  const ofType = (wanted: (type: string) => boolean): Money | undefined =>
    specifications.filter((it) => wanted(typeOf(it))).flatMap((it) => read(it) ?? [])[0];
  const list = ofType((type) => LIST_TYPE.test(type));
  const gross = all.find((it) => taxOf(it) === "true" && !LIST_TYPE.test(typeOf(it)));
  const isNet =
    !!own && (taxOf(offer) === "false" || all.some((it) => taxOf(it) === "false" && read(it)?.amount === own.amount));
  const current =
    ofType((type) => type === "saleprice") ??
    (isNet && gross ? read(gross) : own) ??
    ofType((type) => !LIST_TYPE.test(type));
  // Outside a sale, the regular price is the one that is paid.
  const price = current ?? ofType((type) => type === "regularprice") ?? null;
  return { price, listPrice: above(list ?? (isNet ? null : own), price) };
}

/** A list price is one only while it is higher than the price. */
export function above(list: Money | null | undefined, price: Money | null): Money | null {
  return list && (!price || (Number(list.amount) > Number(price.amount) && list.currency === price.currency))
    ? list
    : null;
}

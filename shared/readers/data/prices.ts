// A price in data has its currency, its terms and its sale in the members around it.

import { type Place, type Plain, plainOf, valueAt } from "../../data/leaves.ts";
import type { Item } from "../../data/lists.ts";
import type { Moment } from "../../html/moment.ts";
import { isMembers, type Members } from "../../json.ts";
import { once } from "../../lists.ts";
import { type PriceTerms, statedTerms } from "../../model/terms.ts";
import { isPlainPriceName, namingStep, type PriceRole, roleOfName, wordsOf } from "./names.ts";
import { flagOf } from "./values.ts";

const CODES = new Set(Intl.supportedValuesOf("currency"));
const CURRENCY = /currenc|^@?cur$|währung|waehrung|valuta|devise|moneda|валюта/i;
const WITH_TAX = /(?:incl|with(?!out))\w*(?:tax|vat)|(?:tax|vat)\w*incl/i;
const WITHOUT_TAX = /(?:excl|without)\w*(?:tax|vat)|(?:tax|vat)\w*excl/i;
const PERIOD = /interval|period|frequency|recurr/i;
const MINOR_UNIT = /minor_?unit|fraction_?digits|decimal_?places/i;

export interface Said extends PriceTerms {
  currency?: string | undefined;
  /** The decimals of its whole numbers. */
  scale?: number | undefined;
}

function codeIn(value: unknown): string | undefined {
  const texts = isMembers(value) ? Object.values(value).slice(0, 8) : [value];
  const codes = texts.map((one) => (typeof one === "string" ? one.trim().toUpperCase().replace("RUR", "RUB") : ""));
  return codes.find((code) => CODES.has(code));
}

const SAYS_SOMETHING = new RegExp(
  [CURRENCY, WITH_TAX, WITHOUT_TAX, PERIOD, MINOR_UNIT].map(({ source }) => source).join("|"),
  "i",
);

function saidBy(members: Members): Said {
  const said: Said = {};
  for (const key in members) {
    if (!SAYS_SOMETHING.test(key)) continue;
    const plain = plainOf(members[key]) ?? "";
    const flag = flagOf(plain);
    if (MINOR_UNIT.test(key) && /^\d$/.test(String(plain))) said.scale ??= Number(plain);
    else if (CURRENCY.test(key)) said.currency ??= codeIn(members[key]);
    else if (PERIOD.test(key)) said.per ??= /day|daily|week|month|year|annual/i.exec(String(plain))?.[0].toLowerCase();
    else if (flag !== undefined) said.tax ??= flag === WITH_TAX.test(key) ? "with" : "without";
  }
  return said;
}

/** What holds for all rows often stands in a part of its own, such as `meta` or `shop`. */
const saidAround = once((item: Item): Said => {
  const own = isMembers(item.value) ? item.value : {};
  const parts = item.isListed && item.parent ? [] : Object.values(own).slice(0, 100).filter(isMembers);
  return joined([saidBy(own), ...parts.map(saidBy), item.parent ? saidAround(item.parent) : {}]);
});

function joined(all: Said[]): Said {
  const said: Said = {};
  for (const { currency, tax, per, scale } of all) {
    said.currency ??= currency;
    said.tax ??= tax;
    said.per ??= per;
    said.scale ??= scale;
  }
  return said;
}

/** What is said of the amount at a place. The nearest member counts. */
export function saidOf(item: Item, { up, path }: Place): Said {
  const holders = path.map((_, at) => valueAt(item, { up, path: path.slice(0, path.length - at) }));
  const named = path.flatMap((step) =>
    typeof step === "string" ? (/(?:^|[_ ]|[a-z](?=[A-Z]))([a-z]{3})$/i.exec(step)?.[1] ?? []) : [],
  );
  const currency = named.map((word) => word.toUpperCase()).findLast((code) => NAMED_CODES.has(code));
  const near = [...holders.flatMap((one) => (Array.isArray(one) ? one[0] : one)), item.value].filter(isMembers);
  return joined([{ currency }, ...near.map(saidBy), item.parent ? saidAround(item.parent) : {}]);
}

/** Some codes are also everyday words, and say nothing at the end of a name. */
const NAMED_CODES = new Set([...CODES].filter((code) => !/^(?:ALL|TOP|CUP|TRY|GEL|PEN|MAD|BOB|SOS|MOP)$/.test(code)));

export const termsIn = ({ tax, per }: Said): PriceTerms | undefined => statedTerms({ tax, per });

/** The same place under each name beside it that has this role. */
export function placesBeside(item: Item, { up, path }: Place, role: PriceRole): Place[] {
  const at = namingStep(path);
  const found = valueAt(item, { up, path: path.slice(0, at) });
  const holder = Array.isArray(found) ? found[0] : found;
  if (!isMembers(holder) || typeof path[at] !== "string") return [];
  const isAmount = (key: string): boolean => at > 0 || /pri[cs]|prix|preis|amount|^(?:was|rrp|msrp)$/i.test(key);
  return Object.keys(holder)
    .filter((key) => key !== path[at] && isAmount(key) && roleOfName(key) === role && isPlainPriceName(key))
    .map((key) => ({ up, path: path.with(at, key) }));
}

const SALE_PART = /^(?:sale|promo|promotion|deal|special|special offer)$/;
const CONDITION = /\b(?:code|coupon|voucher|members?|club|loyalty|min\w*|quantity|qty|requires?)\b/;

/** Whether a part such as `promotion` holds now, and for everybody. */
function holdsForAll(part: Members, moment: Moment): boolean {
  return Object.entries(part).every(([key, member]) => {
    const [words, plain] = [wordsOf(key), plainOf(member) ?? ""];
    if (CONDITION.test(words)) return !plain;
    if (/\b(?:active|enabled|live)\b/.test(words)) return flagOf(plain) !== false;
    if (typeof plain !== "string") return true;
    if (/\b(?:from|start\w*)\b/.test(words)) return isWithin(moment, plain, "");
    return !/\b(?:to|ends?|until|expir\w+)\b/.test(words) || isWithin(moment, "", plain);
  });
}

/** Where a price may have its sale: under another name beside it, or under its own in a part such as `promotion`. */
export function placesOfSale(item: Item, price: Place, moment: Moment): Place[] {
  const { up, path } = price;
  const at = namingStep(path);
  const holder = valueAt(item, { up, path: path.slice(0, at) });
  const parts = Object.entries(isMembers(holder) ? holder : {}).filter(
    ([key, part]) => isMembers(part) && SALE_PART.test(wordsOf(key)) && holdsForAll(part, moment),
  );
  return [...placesBeside(item, price, "sale"), ...parts.map(([key]) => ({ up, path: path.toSpliced(at, 0, key) }))];
}

const isWithin = (moment: Moment, from: string, to: string): boolean =>
  !moment.isBefore(Date.parse(from)) && !moment.isAfter(Date.parse(to.length === 10 ? `${to}T23:59:59Z` : to));

const ON_SALE = /^(?:is )?(?:on sale|sale active|discounted)$/;
const SALE_DATES = /^(?:sale|special) (?:price )?(?:effective date|dates|(from|start)\w*|(to|end|until)\w*)/;

/** Platforms keep a sale's price after the sale, and say beside it whether it holds. */
export function isSaleOn({ value }: Item, moment: Moment): boolean {
  return Object.entries(isMembers(value) ? value : {}).every(([key, member]) => {
    const [words, plain] = [wordsOf(key), plainOf(member) ?? ("" as Plain)];
    if (ON_SALE.test(words)) return flagOf(plain) !== false;
    const [isDated, isStart, isEnd] = SALE_DATES.exec(words) ?? [];
    if (!isDated || typeof plain !== "string") return true;
    const [from = "", to = ""] = isStart ? [plain] : isEnd ? ["", plain] : plain.split("/");
    return isWithin(moment, from, to);
  });
}

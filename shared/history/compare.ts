import { InputError } from "../errors.ts";
import { groupedBy } from "../lists.ts";
import { hostOf } from "../model/address.ts";
import { hasRows } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { keyOfRow } from "../readers/traits.ts";
import { columnsOf } from "../store/archive.ts";
import { comparable } from "../values/compare.ts";
import { gtin14, isGlobal } from "../values/gtin.ts";
import { fieldFor, titleOfRow } from "../values/roles.ts";
import { saysSoldOut } from "../values/stock.ts";
import { type Field, type Money, type Row, textOf } from "../values/value.ts";
import { FIT, fitter, noSuchRow } from "./pick.ts";
import { type ListedRow, listedRows } from "./rows.ts";
import { fieldNamed } from "./trend.ts";

export interface CompareOptions {
  /** The field that names a product in every shop. By default its GTIN. */
  by?: string | undefined;
  /** The field with the price. */
  field?: string | undefined;
  /** Only the products that these words fit in some shop. */
  row?: string | undefined;
}

export interface Quote {
  watch: string;
  ref: string;
  name: string;
  url: string;
  price: Money | null;
  availability: string | null;
  /** Its page's last check failed, so the price may be out of date. */
  isStale: boolean;
  /** No other in its currency is cheaper, of those that are up to date and not sold out. */
  isCheapest: boolean;
}

export interface ComparedProduct {
  /** A GTIN in 14 digits, or the value of the chosen field. */
  code: string;
  name: string;
  /** By currency, and in each from the lowest price up. */
  quotes: Quote[];
}

export interface Comparison {
  /** Those in two shops or more, by name. A shop is one host in one watch. With `row`, those in one shop too. */
  products: ComparedProduct[];
  /** Rows without a code that another shop could share. */
  uncoded: number;
  /** The watches that lack the field or a price, each with the reason. */
  leftOut: string[];
}

interface Shop {
  watch: Watch;
  by: Field;
  price: Field;
  availability: Field | undefined;
}

const GTIN_FIELD = /^(gtin|ean|upc|jan|isbn|barcode)[-_ ]?\d*$/i;

export async function compare(world: World, watches: Watch[], options: CompareOptions = {}): Promise<Comparison> {
  const found = await Promise.all(watches.map((watch) => shopOf(world, watch, options)));
  const [shops, leftOut] = [
    found.filter((one) => typeof one !== "string"),
    found.filter((one) => typeof one === "string"),
  ];
  if (!shops.length) throw new InputError(leftOut[0] ?? "There is no watch.", { remedy: { do: "name-fields" } });
  const wanted = options.row === undefined ? undefined : await codesFitting(world, shops, options.row);
  const byCode = new Map<string, ComparedProduct>();
  let uncoded = 0;
  for await (const [shop, listed] of rowsOf(world, shops)) {
    const code = codeOf(listed.row, shop);
    if (!code) uncoded++;
    else if (!wanted || wanted.has(code)) addQuote(byCode, code, shop, listed);
  }
  const products = [...byCode.values()].filter((product) => wanted || isShared(product)).map(ranked);
  const { compare: byAlphabet } = new Intl.Collator();
  return { products: products.sort((a, b) => byAlphabet(a.name, b.name)), uncoded, leftOut };
}

async function shopOf(world: World, watch: Watch, options: CompareOptions): Promise<Shop | string> {
  const fields = await columnsOf(world, watch);
  const isGtin = GTIN_FIELD.test(options.by ?? "gtin");
  const by = fieldNamed(fields, options.by ?? "gtin") ?? fields.find(({ name }) => isGtin && GTIN_FIELD.test(name));
  const prices = fields.filter(({ type }) => type === "money");
  const price = options.field ? fieldNamed(prices, options.field) : fieldFor("price", fields);
  if (by && price) return { watch, by, price, availability: fieldFor("availability", fields) };
  const lack = by ? `price${options.field ? ` named ${options.field}` : ""}` : `field ${options.by ?? "gtin"}`;
  return `"${watch.name}" has no ${lack}, only ${fields.map(({ name }) => name).join(", ")}.`;
}

async function* rowsOf(world: World, shops: Shop[]): AsyncIterable<[Shop, ListedRow]> {
  for (const shop of shops) for await (const listed of listedRows(world, shop.watch)) yield [shop, listed];
}

function codeOf(row: Row, { by }: Shop): string | undefined {
  const text = textOf(row[by.name]);
  if (!GTIN_FIELD.test(by.name)) return comparable(text, by.type).toLowerCase();
  const gtin = gtin14(text);
  return gtin && isGlobal(gtin) ? gtin : undefined;
}

async function codesFitting(world: World, shops: Shop[], typed: string): Promise<Set<string>> {
  const fitOf = fitter(typed);
  let [best, codes] = [FIT.address, new Set<string>()];
  for await (const [shop, { ref, target, row }] of rowsOf(world, shops)) {
    const named = { ref, key: keyOfRow(row, shop.watch), title: titleOfRow(row), url: target.url };
    const [fit, code] = [fitOf({ ...named, codes: [textOf(row[shop.by.name])] }), codeOf(row, shop)];
    if (code && fit > best) [best, codes] = [fit, new Set()];
    if (code && fit === best) codes.add(code);
  }
  if (!codes.size)
    throw noSuchRow(
      shops.map(({ watch }) => watch),
      typed,
    );
  return codes;
}

function addQuote(
  byCode: Map<string, ComparedProduct>,
  code: string,
  shop: Shop,
  { ref, target, row, unsure }: ListedRow,
): void {
  const name = titleOfRow(row);
  const product = byCode.get(code) ?? {
    code: GTIN_FIELD.test(shop.by.name) ? code : textOf(row[shop.by.name]),
    name,
    quotes: [],
  };
  byCode.set(code, product);
  product.quotes.push({
    watch: shop.watch.name,
    ref,
    name,
    url: target.url,
    price: (row[shop.price.name] ?? null) as Money | null,
    availability: (shop.availability && textOf(row[shop.availability.name])) || null,
    isStale: !hasRows(target.last?.status) || !!unsure,
    isCheapest: false,
  });
}

const isShared = ({ quotes }: ComparedProduct): boolean =>
  quotes.length > 1 && new Set(quotes.map(({ watch, url }) => `${watch} ${hostOf(url)}`)).size > 1;

/** A price whose currency is not known is compared with none. */
function ranked(product: ComparedProduct): ComparedProduct {
  const amountOf = ({ price }: Quote): number => Number(price?.amount ?? Infinity);
  const groups = [...groupedBy(product.quotes, ({ price }) => price?.currency ?? "unknown")].sort(([a], [b]) =>
    a < b ? -1 : 1,
  );
  const quotes = groups.flatMap(([currency, group]) => {
    if (currency === "unknown" || group.length < 2) return group;
    const canWin = ({ isStale, availability }: Quote): boolean =>
      !isStale && !saysSoldOut(availability ?? "", "availability");
    const best = group.sort((a, b) => amountOf(a) - amountOf(b)).find(canWin);
    return group.map((quote) => ({
      ...quote,
      isCheapest: !!best && canWin(quote) && amountOf(quote) === amountOf(best),
    }));
  });
  return { ...product, quotes };
}

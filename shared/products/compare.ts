import { InputError } from "../errors.ts";
import { FIT, fitter, noSuchRow } from "../history/pick.ts";
import { fieldNamed } from "../history/trend.ts";
import { groupedBy, shareOf } from "../lists.ts";
import type { Catalog } from "../model/catalog.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { keyOfRow } from "../readers/traits.ts";
import { readCatalog } from "../store/catalog.ts";
import { comparable } from "../values/compare.ts";
import { fieldFor } from "../values/roles.ts";
import { type Field, type Money, textOf } from "../values/value.ts";
import { groupsOf, linksByKey, linksByName, linksByOwner, type RowLink, shopKeyOf } from "./links/between-rows.ts";
import { marketOf, rowsOfWatches } from "./links/market.ts";
import { Verdicts } from "./links/verdicts.ts";
import { type Basis, converted, currencyOfPrice, otherTerms, packShare } from "./offers/like-with-like.ts";
import { ECB_RATES, ratesFrom } from "./offers/rates.ts";
import {
  distinctOffers,
  GTIN_FIELD,
  offerKeyOf,
  type PricedWatch,
  type ShopRow,
  shopOfUrl,
} from "./offers/shop-rows.ts";
import { amountOf } from "./report/lines.ts";

export interface CompareOptions {
  /** The field that names a product in every shop. By default rows are linked by barcodes, names and the owner's word. */
  by?: string | undefined;
  /** The field with the price. */
  field?: string | undefined;
  /** Only the products that these words fit in some shop. */
  row?: string | undefined;
  /** What a bare `$` means, and what other currencies are converted to. */
  currency?: string | undefined;
  rates?: Catalog["rates"];
}

export interface Quote {
  watch: string;
  /** The watch's name or, where it has several hosts, the host. */
  shop: string;
  ref: string;
  name: string;
  url: string;
  price: Money | null;
  /** In the currency that was asked for, and for the product's size of pack, where that is another amount. */
  comparable: Money | null;
  rate: string | null;
  /** How its pack or its terms differ from the product's. */
  differences: string[];
  availability: string | null;
  /** The price may be out of date, for the reason in `note`. */
  isStale: boolean;
  /** Why it cannot be the cheapest. */
  note: ShopRow["doubt"] | "sold out" | "no price" | "currency unknown" | "other terms" | null;
  /** No other in its currency is cheaper, of those that are up to date and not sold out. */
  isCheapest: boolean;
}

export interface ComparedProduct {
  /** A GTIN in 14 digits, or the value of the chosen field. Without either, an id of one of its rows. */
  code: string;
  gtin14: string | null;
  name: string;
  /** By currency, and in each from the lowest price up. */
  quotes: Quote[];
}

export interface Comparison {
  /** Those in two shops or more, by name. A shop is one host in one watch. With `row`, those in one shop too. */
  products: ComparedProduct[];
  /** Rows without a code that another shop could share, and with no link to another shop's. */
  uncoded: number;
  /** Likely links that wait for the owner's answer. */
  proposed: number;
  /** The watches that lack the field or a price, each with the reason. */
  leftOut: string[];
}

/** Some watches' rows as products. */
export interface LinkedRows {
  rows: ShopRow[];
  groups: ShopRow[][];
  /** The sure links, and the likely ones that would join two groups. */
  links: RowLink[];
  codeOf(row: ShopRow): string | undefined;
  leftOut: string[];
}

/** A product's name is its title, whatever a watch calls that. */
function fieldBy({ fields }: PricedWatch, by: string): Field | undefined {
  if (GTIN_FIELD.test(by)) return fields.find(({ name }) => GTIN_FIELD.test(name));
  return fieldNamed(fields, by) ?? (/^(name|title|product)$/i.test(by) ? fieldFor("title", fields) : undefined);
}

export async function linkedRows(
  world: World,
  watches: Watch[],
  { by, field }: CompareOptions = {},
): Promise<LinkedRows> {
  const found = await rowsOfWatches(world, watches, field);
  const fields = new Map(found.priced.map((one) => [one.watch, by ? fieldBy(one, by) : undefined]));
  const lacking = found.priced.filter(({ watch }) => by && !fields.get(watch));
  const leftOut = [
    ...lacking.map(
      ({ watch, fields: own }) => `"${watch.name}" has no field ${by}, only ${own.map(({ name }) => name).join(", ")}.`,
    ),
    ...found.leftOut,
  ];
  if (lacking.length === found.priced.length)
    throw new InputError(leftOut[0] ?? "There is no watch.", { remedy: { do: "name-fields" } });
  const rows = distinctOffers(found.rows.filter(({ watch }) => !by || fields.get(watch)));
  const codeOf = ({ watch, row, gtin }: ShopRow): string | undefined => {
    const own = fields.get(watch);
    return own && !GTIN_FIELD.test(own.name) ? comparable(row[own.name], own.type).toLowerCase() : gtin;
  };
  const verdicts = await Verdicts.of(world);
  const links = by
    ? linksByKey(rows, codeOf, GTIN_FIELD.test(by) ? "gtin" : "name")
    : [
        ...linksByOwner(rows, verdicts),
        ...linksByKey(rows, codeOf, "gtin"),
        ...(await linksByCatalog(world, rows)),
        ...linksByName(rows, verdicts),
      ];
  // Two things of one name that have the same barcode are one, whatever a third of that name is.
  const sameBarcode = by
    ? linksByKey(rows, (row) => codeOf(row) && row.gtin && `${row.gtin} ${codeOf(row)}`, "gtin")
    : [];
  const groups = groupsOf(rows, [...sameBarcode, ...links], verdicts);
  const groupOf = new Map(groups.flatMap((group) => group.map((row) => [row, group])));
  const shopsOf = (row: ShopRow): string[] => (groupOf.get(row) ?? []).map(shopKeyOf);
  const isKept = ({ rows: [a, b], isSure }: RowLink): boolean =>
    isSure ? groupOf.get(a) === groupOf.get(b) : !shopsOf(a).some((shop) => shopsOf(b).includes(shop));
  const byPair = groupedBy(links.filter(isKept), ({ rows: pair, isSure }) =>
    pair
      .map((row) => (isSure ? row : groupOf.get(row)?.[0])?.side.id)
      .sort()
      .join(),
  );
  return { rows, groups, links: [...byPair.values()].map(([first]) => first as RowLink), codeOf, leftOut };
}

/** Rows that are offers of one product of the catalogue. */
async function linksByCatalog(world: World, rows: ShopRow[]): Promise<RowLink[]> {
  const catalog = await readCatalog(world.table);
  if (!catalog || catalog.ownWatchId) return [];
  const { links } = await marketOf(world, catalog);
  const productOf = new Map(
    links.filter(({ isSure }) => isSure).map(({ row, product }) => [offerKeyOf(row), product.id]),
  );
  return linksByKey(rows, (row) => productOf.get(offerKeyOf(row)), "name");
}

export async function compare(world: World, watches: Watch[], options: CompareOptions = {}): Promise<Comparison> {
  const { rows, groups, links, codeOf, leftOut } = await linkedRows(world, watches, options);
  const isShared = (group: ShopRow[]): boolean => new Set(group.map(shopKeyOf)).size > 1;
  const chosen = options.row === undefined ? groups.filter(isShared) : groupsFitting(groups, options.row, watches);
  const basis = await basisFor(world, chosen.flat(), options);
  const hosts = groupedBy([...new Map(rows.map((row) => [shopKeyOf(row), row])).values()], ({ watch }) => watch.id);
  const shopOf = ({ watch, page }: ShopRow): string =>
    (hosts.get(watch.id)?.length ?? 0) > 1 ? shopOfUrl(page) : watch.name;
  const products = chosen.map((group): ComparedProduct => {
    const [first] = group as [ShopRow];
    const gtin14 = group.find(({ gtin }) => gtin)?.gtin ?? null;
    const named =
      options.by && !GTIN_FIELD.test(options.by)
        ? textOf(
            first.row[
              fieldNamed(
                Object.keys(first.row).map((name) => ({ name, type: "text" })),
                options.by,
              )?.name ?? ""
            ],
          ) || first.name
        : undefined;
    const quotes = ranked(
      group.map((row) => quoteOf(row, group, shopOf(row), basis)),
      basis,
    );
    return { code: named ?? gtin14 ?? first.side.id.replace(" ", "-"), gtin14, name: first.name, quotes };
  });
  const { compare: byAlphabet } = new Intl.Collator();
  return {
    products: products.sort((a, b) => byAlphabet(a.name, b.name)),
    uncoded: groups
      .filter((group) => !isShared(group))
      .flat()
      .filter((row) => !codeOf(row)).length,
    proposed: links.filter(({ isSure }) => !isSure).length,
    leftOut,
  };
}

async function basisFor(world: World, rows: ShopRow[], { currency, rates }: CompareOptions): Promise<Basis> {
  const isForeign = ({ price }: ShopRow): boolean =>
    !!price && (currencyOfPrice(price, currency) ?? currency) !== currency;
  const source = currency && rows.some(isForeign) && (rates ?? (await readCatalog(world.table))?.rates ?? ECB_RATES);
  return { currency: currency ?? null, bare: currency, rates: source ? await ratesFrom(world, source) : undefined };
}

function groupsFitting(groups: ShopRow[][], typed: string, watches: Watch[]): ShopRow[][] {
  const fitOf = fitter(typed);
  const fitOfRow = ({ ref, row, watch, name, page, gtin, sku, model }: ShopRow): number =>
    fitOf({
      ref,
      key: keyOfRow(row, watch),
      title: name,
      url: page,
      codes: [gtin, sku, model].flatMap((code) => code ?? []),
    });
  const fits = groups.map((group) => Math.max(...group.map(fitOfRow)));
  const best = fits.reduce((most, fit) => Math.max(most, fit), FIT.address);
  const fitting = groups.filter((_, at) => fits[at] === best);
  if (!fitting.length) throw noSuchRow(watches, typed);
  return fitting;
}

/** The product's first row gives its pack. Prices are with tax, unless most of its rows say that they are not. */
function quoteOf(row: ShopRow, group: ShopRow[], shop: string, basis: Basis): Quote {
  const { watch, ref, name, page, price, availability, doubt, isSoldOut, terms } = row;
  const [first = row] = group;
  const isPerSame = terms?.per === first.terms?.per;
  const pack = packShare(first, row, isPerSame ? undefined : terms);
  const tax = shareOf(group, (one) => one.terms?.tax === "without") > 0.5 ? "without" : "with";
  const other = otherTerms(terms, tax, isPerSame || pack.share !== 1);
  const currency = price && currencyOfPrice(price, basis.bare);
  const { money, rate = null } =
    (price && converted(price, { ...basis, currency: basis.currency ?? currency }, pack.share)) || {};
  const lack = price ? (currency ? null : "currency unknown") : "no price";
  return {
    ...{ watch: watch.name, shop, ref, name, url: page, price, availability, isStale: !!doubt, isCheapest: false },
    ...{ comparable: money && (rate || pack.share !== 1) ? money : null, rate },
    differences: [pack.note, other?.note].flatMap((note) => note ?? []),
    note: doubt ?? (isSoldOut ? "sold out" : (lack ?? (other?.isOut ? "other terms" : null))),
  };
}

/** A price whose currency is not known is compared with none. */
function ranked(quotes: Quote[], { bare }: Basis): Quote[] {
  const amount = (quote: Quote): number => amountOf(quote.comparable ?? quote.price) || Number.MAX_VALUE;
  const currencyOf = ({ comparable: other, price }: Quote): string =>
    other?.currency ?? (price && currencyOfPrice(price, bare)) ?? "unknown";
  return [...groupedBy(quotes, currencyOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, group]) => {
      const best = group.length > 1 ? group.sort((a, b) => amount(a) - amount(b)).find(({ note }) => !note) : undefined;
      return group.map((quote) => ({ ...quote, isCheapest: !!best && !quote.note && amount(quote) === amount(best) }));
    });
}

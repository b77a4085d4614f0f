import { FIT, fitter, noSuchRow } from "../history/pick.ts";
import { groupedBy, shareOf } from "../lists.ts";
import type { Catalog } from "../model/catalog.ts";
import type { PriceTerms } from "../model/terms.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { keyOfRow } from "../readers/traits.ts";
import { readCatalog } from "../store/catalog.ts";
import type { Money } from "../values/value.ts";
import { shopKeyOf } from "./links/between-rows.ts";
import { type LinkedRows, type LinkOptions, linkedRows } from "./links/linked-rows.ts";
import { type Basis, currencyOfPrice, likeWithLike } from "./offers/like-with-like.ts";
import { ECB_RATES, ratesFrom } from "./offers/rates.ts";
import type { ShopRow } from "./offers/shop-rows.ts";
import { amountOf } from "./report/lines.ts";

export interface CompareOptions extends LinkOptions {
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
  note: NonNullable<ShopRow["doubt"]> | "sold out" | "no price" | "currency unknown" | "other terms" | null;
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

export async function compare(world: World, watches: Watch[], options: CompareOptions = {}): Promise<Comparison> {
  const { rows, groups, links, codeOf, labelOf, leftOut } = await linkedRows(world, watches, options);
  const chosen = options.row === undefined ? groups.filter(isShared) : groupsFitting(groups, options.row, watches);
  const basis = await basisFor(world, chosen.flat(), options);
  const shopOf = shopNamer(rows);
  const products = chosen.map((group): ComparedProduct => {
    const [first] = group as [ShopRow];
    const product = { ...first, terms: termsOfGroup(group) };
    const quotes = ranked(
      group.map((row) => quoteOf(row, product, shopOf(row), basis)),
      basis,
    );
    return { ...identityOf(group, labelOf), quotes };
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

export const isShared = (group: ShopRow[]): boolean => new Set(group.map(shopKeyOf)).size > 1;

export function identityOf(group: ShopRow[], labelOf: LinkedRows["labelOf"]): Omit<ComparedProduct, "quotes"> {
  const [first] = group as [ShopRow];
  const gtin14 = group.find(({ gtin }) => gtin)?.gtin ?? null;
  return { code: labelOf(first) ?? gtin14 ?? first.side.id.replace(" ", "-"), gtin14, name: first.name };
}

/** A shop goes by its watch's name or, where that has several hosts, by its host. */
export function shopNamer(rows: ShopRow[]): (row: ShopRow) => string {
  const hosts = groupedBy([...new Map(rows.map((row) => [shopKeyOf(row), row])).values()], ({ watch }) => watch.id);
  return ({ watch, site }) => ((hosts.get(watch.id)?.length ?? 0) > 1 ? site : watch.name);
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

/** Prices are with tax, unless most of a product's rows say that they are not. Its first row gives the measure. */
export const termsOfGroup = (group: ShopRow[]): PriceTerms => ({
  tax: shareOf(group, ({ terms }) => terms?.tax === "without") > 0.5 ? "without" : "with",
  isUsed: group.every(({ terms }) => terms?.isUsed) || undefined,
  per: group[0]?.terms?.per,
});

function quoteOf(row: ShopRow, product: ShopRow & { terms: PriceTerms }, shop: string, basis: Basis): Quote {
  const { watch, ref, name, page, price, availability, doubt, isSoldOut } = row;
  const currency = price && currencyOfPrice(price, basis.bare);
  const like = likeWithLike(product, row, { ...basis, currency: basis.currency ?? currency });
  const { money, rate = null } = like.comparable ?? {};
  const lack = price ? (currency ? null : "currency unknown") : "no price";
  return {
    ...{ watch: watch.name, shop, ref, name, url: page, price, availability, isStale: !!doubt, isCheapest: false },
    ...{ comparable: money && (rate || like.isScaled) ? money : null, rate, differences: like.notes },
    note: doubt ?? (isSoldOut ? "sold out" : (lack ?? (like.isOut ? "other terms" : null))),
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

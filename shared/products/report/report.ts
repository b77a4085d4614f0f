import { ExpectedError } from "../../errors.ts";
import { groupedBy, sumBy } from "../../lists.ts";
import type { Catalog, Product, Rates } from "../../model/catalog.ts";
import type { Target } from "../../model/job.ts";
import type { World } from "../../ports/world.ts";
import { type Reason, reason } from "../../reasons.ts";
import { targetRecordsOf } from "../../store/jobs.ts";
import { counted } from "../../text.ts";
import { isoOf } from "../../time.ts";
import { type Known, type Market, marketOf } from "../links/market.ts";
import { currencyOfPrice } from "../offers/like-with-like.ts";
import { ECB_RATES, ratesFrom } from "../offers/rates.ts";
import {
  amountOf,
  bestOffers,
  commonCurrency,
  isCurrent,
  type LineBasis,
  lineOf,
  type Offer,
  offerOf,
  type ReportLine,
  STANDINGS,
  type Standing,
} from "./lines.ts";
import { movesSinceYesterday, type PriceMove } from "./since.ts";

export interface ReportOptions extends Known {
  /** Converts every amount to it. */
  currency?: string | undefined;
  /** In place of the catalogue's, or of the ECB's. */
  rates?: Catalog["rates"];
}

export interface ShopSummary {
  shop: string;
  /** How many of our products it has, and of those how many can be compared with our price. */
  products: number;
  compared: number;
  /** The geometric mean of its prices over those, where ours are 100. */
  index: number | null;
  cheaper: number;
  dearer: number;
}

export interface Report {
  at: string;
  lines: ReportLine[];
  /** The whole catalogue's lines, where only some are shown. */
  allLines?: ReportLine[];
  shops: ShopSummary[];
  changes: PriceMove[];
  /** The rates that some amount was converted by. */
  rates: Pick<Rates, "source" | "day"> | null;
  /** What was left out or assumed, each with its count. */
  remarks: Reason[];
}

/** The lines of a report, with what they were made of. */
export interface Lines {
  market: Market;
  lines: ReportLine[];
  basisOf(product: Product): LineBasis;
  rates: Rates | undefined;
  remarks: Reason[];
}

export async function linesOf(world: World, catalog: Catalog, options: ReportOptions = {}): Promise<Lines> {
  const market = await marketOf(world, catalog, options);
  const links = market.links.filter(({ isSure }) => isSure);
  const remarks: Reason[] = [];
  const bare = catalog.currency ?? options.currency ?? assumedCurrency(market, remarks);
  const byProduct = groupedBy(links, ({ product }) => product.id);
  const currencyOf = ({ id, price }: Product): string | null =>
    options.currency ??
    (price && currencyOfPrice(price, bare)) ??
    bare ??
    commonCurrency((byProduct.get(id) ?? []).map(({ row }) => row.price));
  const isForeign = (product: Product): boolean =>
    [product.price, product.cost, product.map, ...(byProduct.get(product.id) ?? []).map(({ row }) => row.price)].some(
      (price) => price && (currencyOfPrice(price, bare) ?? currencyOf(product)) !== currencyOf(product),
    );
  const source = options.rates ?? catalog.rates ?? (options.currency && ECB_RATES);
  const rates = source && market.products.some(isForeign) ? await ratesOrRemark(world, source, remarks) : undefined;
  const tax = catalog.tax ?? usualTax(market);
  const basisOf = (product: Product): LineBasis => ({ currency: currencyOf(product), bare, rates, tax });
  const missing = await missingOffers(world, market);
  const lines = market.products.map((product) => {
    const basis = basisOf(product);
    const offers = (byProduct.get(product.id) ?? []).map((link) => offerOf(link, basis));
    return lineOf(product, [...offers, ...(missing.get(product.id) ?? [])], basis, market.own.get(product.id));
  });
  return { market, lines, basisOf, rates, remarks };
}

/** A sheet of bare numbers is in the currency of its shops, if they have only one. */
function assumedCurrency({ products, links }: Market, remarks: Reason[]): string | undefined {
  if (!products.some(({ price }) => price && !price.currency)) return undefined;
  const [only, other] = new Set(links.flatMap(({ row, isSure }) => (isSure && row.price?.currency) || []));
  if (!only || other) return undefined;
  const evidence = `Your prices name no currency, and are taken to be in ${only}, as every shop's are.`;
  remarks.push(reason("currency-assumed", evidence, { do: "catalog-currency" }));
  return only;
}

/** Prices are with tax, unless most shops say that theirs are not. */
function usualTax({ links, own }: Market): "with" | "without" {
  const stated = [...own.values()].find(({ terms }) => terms?.tax)?.terms?.tax;
  const shops = [...groupedBy(links, ({ shop }) => shop).values()];
  const without = shops.filter((offers) => offers.some(({ row }) => row.terms?.tax === "without"));
  return stated ?? (without.length * 2 > shops.length ? "without" : "with");
}

async function ratesOrRemark(world: World, source: string | Rates, remarks: Reason[]): Promise<Rates | undefined> {
  try {
    return await ratesFrom(world, source);
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    remarks.push(reason("no-rates", `Nothing was converted, for want of exchange rates. ${error.message}`));
    return undefined;
  }
}

function whyNoOffer(target: Target | undefined): Standing {
  const { last } = target ?? {};
  if (!last) return target ? "unread" : "unavailable";
  if (last.gone) return "gone";
  return last.reasons[0]?.rule === "no-product" || !target?.failures ? "no-offer" : "unavailable";
}

/** By a product's id, the pages that its owner named and that gave no offer. */
async function missingOffers({ table }: World, { unlinked, catalog, watches }: Market): Promise<Map<string, Offer[]>> {
  const offers: { id: string; offer: Offer }[] = [];
  for (const [shop, pages] of groupedBy(unlinked, (page) => page.shop)) {
    const watch = watches.get(catalog.watches[shop] ?? "")?.watch;
    const targets = new Map((watch ? await targetRecordsOf(table, watch.id) : []).map(({ data }) => [data.url, data]));
    for (const { product, url, doubt } of pages) {
      const target = targets.get(url);
      const offer: Offer = {
        ...{ shop, watch: watch?.name ?? null, ref: null, url, name: null, price: null, comparable: null, rate: null },
        ...{
          availability: null,
          standing: doubt ?? whyNoOffer(target),
          notes: [],
          linkedBy: "address",
        },
        checkedAt: target?.last ? isoOf(target.last.atMs) : null,
      };
      offers.push({ id: product.id, offer });
    }
  }
  return new Map([...groupedBy(offers, ({ id }) => id)].map(([id, own]) => [id, own.map(({ offer }) => offer)]));
}

export const reportOf = async (world: World, catalog: Catalog, options: ReportOptions = {}): Promise<Report> =>
  reportFrom(world, await linesOf(world, catalog, options));

export async function reportFrom(world: World, made: Lines): Promise<Report> {
  const { lines, market, rates } = made;
  const isConverted = lines.some(({ stated, offers }) => stated || offers.some(({ rate }) => rate));
  return {
    at: isoOf(world.clock.nowMs()),
    lines,
    shops: shopsOf(lines),
    changes: await movesSinceYesterday(world, made),
    rates: isConverted && rates ? { source: rates.source, day: rates.day } : null,
    remarks: [
      ...made.remarks,
      ...leftOutOf(lines, market, !!rates || made.remarks.some(({ rule }) => rule === "no-rates")),
    ],
  };
}

export function shopsOf(lines: ReportLine[]): ShopSummary[] {
  const offers = lines.flatMap((line) =>
    bestOffers(line).map((offer) => ({
      offer,
      ratio: isCurrent(offer) && line.rank ? amountOf(offer.comparable) / amountOf(line.price) : undefined,
    })),
  );
  return [...groupedBy(offers, ({ offer }) => offer.shop)]
    .map(([shop, own]) => {
      const ratios = own.flatMap(({ ratio }) => ratio ?? []);
      const mean = Math.exp(sumBy(ratios, Math.log) / ratios.length);
      return {
        ...{ shop, products: own.filter(({ offer }) => offer.ref).length, compared: ratios.length },
        index: ratios.length ? Math.round(1000 * mean) / 10 : null,
        cheaper: ratios.filter((ratio) => ratio < 1).length,
        dearer: ratios.filter((ratio) => ratio > 1).length,
      };
    })
    .sort((a, b) => a.shop.localeCompare(b.shop, "en", { numeric: true }));
}

type Remedies = Partial<Record<Standing, Reason["remedy"]>>;

function countsOf(all: { standing: Standing }[], subject: (count: number) => string, remedies: Remedies): Reason[] {
  const standings = all.flatMap(({ standing }) => (standing === "current" ? [] : standing));
  return [...groupedBy(standings, String)].map(([name, { length }]) => {
    const standing = name as keyof typeof STANDINGS;
    return reason(standing, `${subject(length)}: ${STANDINGS[standing]}.`, remedies[standing]);
  });
}

export function leftOutOffers(lines: ReportLine[], remedies: Remedies = {}): Reason[] {
  const offers = lines.flatMap((line) => line.offers);
  return countsOf(offers, (count) => `Left out ${counted(count, "offer")}`, remedies);
}

function leftOutOf(lines: ReportLine[], { links }: Market, asksForRates: boolean): Reason[] {
  const remedies: Remedies = {
    "other-currency": asksForRates ? undefined : { do: "convert" },
    "no-currency": { do: "catalog-currency" },
    "unclear-variant": { do: "review-links" },
    "other-product": { do: "review-links" },
    "other-terms": { do: "catalog-tax" },
  };
  const proposed = links.filter(({ isSure, by }) => !isSure && by === "name").length;
  const alone = lines.filter(({ offers }) => !offers.length).length;
  return [
    ...leftOutOffers(lines, remedies),
    ...countsOf(lines, (count) => `No rank for ${count} of your products`, remedies),
    ...(proposed
      ? [
          reason("proposed", `Left out ${counted(proposed, "offer")}: a likely match that waits for your answer.`, {
            do: "review-links",
          }),
        ]
      : []),
    ...(alone ? [reason("no-offers", `No competitor is known for ${counted(alone, "product")}.`)] : []),
  ];
}

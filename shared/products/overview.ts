import type { Catalog, Product, Side } from "../model/catalog.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { reason } from "../reasons.ts";
import { isoOf } from "../time.ts";
import { identityOf, isShared, shopNamer, termsOfGroup } from "./compare.ts";
import { type LinkOptions, linkedRows } from "./links/linked-rows.ts";
import type { Known } from "./links/market.ts";
import { productOfRow } from "./links/market.ts";
import { type AnsweredPair, answeredPairs, type Pair, pairOfLink } from "./links/pairs.ts";
import { sideOfProduct } from "./links/verdicts.ts";
import type { ShopRow } from "./offers/shop-rows.ts";
import { commonCurrency, lineOf, type Offer, offerOf, type ReportLine } from "./report/lines.ts";
import { leftOutOffers, linesOf, type Report, reportFrom, shopsOf } from "./report/report.ts";

/** Products by shops, with the links behind them. */
export interface ProductOverview {
  report: Report;
  /** The likely links, the likeliest first. */
  proposals: Pair[];
  hasAnswers: boolean;
  answered(): AnsweredPair[];
  /** The pairs to say no to, if an offer is not its line's product. */
  tiesOf(line: ReportLine, offer: Offer): [Side, Side][];
}

const isRowOf =
  (offer: Offer) =>
  ({ watch, ref }: ShopRow): boolean =>
    ref === offer.ref && watch.name === offer.watch;

const proposalsIn = (links: Parameters<typeof pairOfLink>[0][]): Pair[] =>
  links
    .filter(({ isSure }) => !isSure)
    .map(pairOfLink)
    .sort((a, b) => b.score - a.score);

export async function overviewOfCatalog(world: World, catalog: Catalog, known?: Known): Promise<ProductOverview> {
  const made = await linesOf(world, catalog, known);
  const { links, products, rows, verdicts } = made.market;
  return {
    report: await reportFrom(world, made),
    proposals: proposalsIn(links),
    hasAnswers: verdicts.count > 0,
    answered: () => answeredPairs(verdicts, products, rows),
    tiesOf(line, offer) {
      const row = rows.find(isRowOf(offer));
      return row ? [[sideOfProduct(line), row.side]] : [];
    },
  };
}

/** The products that two shops or more have, by name. None has a price of the owner's. */
export async function overviewOfShops(world: World, watches: Watch[], options: LinkOptions): Promise<ProductOverview> {
  const { rows, groups, links, labelOf, leftOut, verdicts } = await linkedRows(world, watches, {
    ...options,
    mayBeEmpty: true,
  });
  const shopOf = shopNamer(rows);
  const groupOf = new Map<ReportLine, ShopRow[]>();
  for (const group of groups.filter(isShared)) {
    const { code, gtin14 } = identityOf(group, labelOf);
    const product = { ...productOfRow(group[0] as ShopRow), id: code, sku: null, gtin: gtin14, price: null };
    groupOf.set(lineOfGroup(product, group, shopOf), group);
  }
  const { compare } = new Intl.Collator();
  const lines = [...groupOf.keys()].sort((a, b) => compare(a.name, b.name));
  const remarks = [...leftOutOffers(lines), ...leftOut.map((text) => reason("watch-left-out", text))];
  return {
    report: { at: isoOf(world.clock.nowMs()), lines, shops: shopsOf(lines), changes: [], rates: null, remarks },
    proposals: proposalsIn(links),
    hasAnswers: verdicts.count > 0,
    answered: () => answeredPairs(verdicts, rows, rows),
    tiesOf(line, offer) {
      const group = groupOf.get(line) ?? [];
      const row = group.find(isRowOf(offer));
      return row ? group.filter((other) => other !== row).map(({ side }) => [side, row.side]) : [];
    },
  };
}

function lineOfGroup(product: Product, group: ShopRow[], shopOf: (row: ShopRow) => string): ReportLine {
  const terms = termsOfGroup(group);
  const basis = { currency: commonCurrency(group.map(({ price }) => price)), tax: terms.tax, terms };
  const offers = group.map((row) => {
    const by = row.gtin && group.some((other) => other !== row && other.gtin === row.gtin) ? "gtin" : "name";
    return offerOf({ product, row, shop: shopOf(row), by }, basis);
  });
  return lineOf(product, offers, basis);
}

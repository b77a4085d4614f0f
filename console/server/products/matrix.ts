import {
  amountOf,
  bestOffers,
  isCurrent,
  type Offer,
  type ProductOverview,
  type ReportLine,
} from "../../../shared/app/report.ts";
import { matcherOf, searchable } from "../views/row-table.ts";

export const FILTERS = {
  undercut: ({ undercut }) => undercut,
  cheapest: ({ rank, lowest }) => rank === 1 && !!lowest,
  "below-map": ({ belowMap }) => belowMap,
  "left-out": ({ offers }) => !offers.every(isCurrent),
  alone: ({ offers }) => !offers.length,
} satisfies Record<string, (line: ReportLine) => boolean>;

export type Filter = keyof typeof FILTERS;

export interface MatrixQuery {
  search?: string | undefined;
  only?: Filter | undefined;
  /** One of `SORTS`, or `at:` and a shop. Without one, the catalogue's order stands. */
  sort?: string | undefined;
  order?: "asc" | "desc" | undefined;
}

/** Amounts are sorted within their currencies, so a key is a text and then a number. Null comes last either way. */
type SortKey = [text: string, size: number] | null;

const ofText = (text: string | null): SortKey => (text === null ? null : [text, 0]);
const ofSize = (size: number | null): SortKey => (size === null ? null : ["", size]);
const ofMoney = (money: ReportLine["price"]): SortKey => money && [money.currency ?? "", amountOf(money)];

export const SORTS: Record<string, (line: ReportLine) => SortKey> = {
  name: ({ name }) => ofText(name),
  price: ({ price }) => ofMoney(price),
  lowest: ({ lowest }) => ofMoney(lowest),
  gap: ({ gapPercent }) => ofSize(gapPercent),
  margin: ({ marginPercent }) => ofSize(marginPercent),
  spread: (line) => ofSize(spreadOf(line)),
};

export const AT_SHOP = "at:";

/** By how many percent the dearest shop is above the cheapest. */
export function spreadOf(line: ReportLine): number | null {
  const [first, ...others] = bestOffers(line).filter(isCurrent);
  const last = others.at(-1);
  return first && last ? Math.round(1000 * (amountOf(last.comparable) / amountOf(first.comparable) - 1)) / 10 : null;
}

const countedPrice = (offer: Offer | undefined): Offer["comparable"] =>
  offer && isCurrent(offer) ? offer.comparable : null;

/** Products by shops, in memory. Each order is worked out once, when it is first asked for. */
export class Matrix {
  readonly counts: Record<Filter | "all", number>;
  readonly hasCosts: boolean;
  private readonly orders = new Map<string, ReportLine[]>();
  private readonly texts = new Map<ReportLine, string>();

  constructor(readonly overview: ProductOverview) {
    const { lines } = overview.report;
    const counts = Object.entries(FILTERS).map(([name, test]) => [name, lines.filter(test).length]);
    this.counts = { all: lines.length, ...Object.fromEntries(counts) };
    this.hasCosts = lines.some(({ cost }) => cost);
  }

  select({ search, only, sort, order }: MatrixQuery): ReportLine[] {
    const matches = matcherOf(search);
    const lines = sort ? this.sorted(sort, order === "desc" ? -1 : 1) : this.overview.report.lines;
    return lines.filter((line) => (!only || FILTERS[only](line)) && (!search || matches(this.textOf(line))));
  }

  private textOf(line: ReportLine): string {
    const { name, sku, gtin14, other } = line;
    const text = this.texts.get(line) ?? searchable([name, sku, gtin14, ...Object.values(other)].join(" "));
    this.texts.set(line, text);
    return text;
  }

  private sorted(sort: string, sign: number): ReportLine[] {
    const name = `${sign} ${sort}`;
    const lines = this.orders.get(name) ?? sortedBy(this.overview.report.lines, keyFor(sort), sign);
    this.orders.set(name, lines);
    return lines;
  }
}

const keyFor = (sort: string): ((line: ReportLine) => SortKey) =>
  SORTS[sort] ?? (({ offers }) => ofMoney(countedPrice(offers.find(({ shop }) => AT_SHOP + shop === sort))));

function sortedBy(lines: ReportLine[], keyOf: (line: ReportLine) => SortKey, sign: number): ReportLine[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return lines
    .map((line) => ({ line, key: keyOf(line) }))
    .sort(({ key: a }, { key: b }) => {
      if (!a || !b) return Number(!a) - Number(!b);
      return sign * (a[0] === b[0] ? a[1] - b[1] : compare(a[0], b[0]));
    })
    .map(({ line }) => line);
}

import { column, distinctlyNamed, type ExportColumn } from "../../exports/formats/columns.ts";
import { bestOffers, isCurrent, type Offer, type ReportLine } from "../report/lines.ts";
import type { Report } from "../report/report.ts";

// A report as columns for a program.

const IDENTITY: ExportColumn<ReportLine>[] = [
  column("sku", ({ sku }) => sku),
  column("name", ({ name }) => name),
  column("gtin14", ({ gtin14 }) => gtin14),
];

/** A cost or a minimum that could not be brought to the line's currency is left out. */
const amount = (name: "price" | "cost" | "map" | "lowest" | "gap"): ExportColumn<ReportLine> =>
  column(name, (line) => (line[name]?.currency === currencyOf(line) ? line[name]?.amount : null), "decimal");

const currencyOf = ({ lowest, price }: ReportLine): string | null => (lowest ?? price)?.currency ?? null;

const FIGURES: ExportColumn<ReportLine>[] = [
  column("currency", currencyOf),
  ...(["price", "cost", "map", "lowest"] as const).map(amount),
  column("lowest_shop", ({ lowestShop }) => lowestShop),
  column("lowest_at", ({ lowestAt }) => lowestAt),
  column("rank", ({ rank }) => rank, "number"),
  amount("gap"),
  column("gap_percent", ({ gapPercent }) => gapPercent, "number"),
  column("margin_percent", ({ marginPercent }) => marginPercent, "number"),
  column("undercut", ({ undercut }) => String(undercut)),
  column("below_map", ({ belowMap }) => String(belowMap)),
  column("standing", ({ standing }) => standing),
];

/** Two columns for each shop: its price if that counts, and what there is to say of it. */
export function reportColumns({ shops, lines }: Report): ExportColumn<ReportLine>[] {
  const offerAt = (shop: string, line: ReportLine): Offer | undefined =>
    bestOffers(line).find((one) => one.shop === shop);
  const noteOf = ({ standing, price, comparable, rate, notes }: Offer): string => {
    const isAsStated = standing === "current" && !rate && comparable?.amount === price?.amount;
    const stated =
      price && !isAsStated && `${price.amount} ${price.currency ?? ""}`.trim() + (rate ? ` at ${rate}` : "");
    return [standing !== "current" && standing, stated, ...notes].filter(Boolean).join("; ");
  };
  const ofShops = shops.flatMap(({ shop }) => [
    column<ReportLine>(
      shop,
      (line) => [offerAt(shop, line)].find((one) => one && isCurrent(one))?.comparable?.amount,
      "decimal",
    ),
    column<ReportLine>(`${shop} note`, (line) => [offerAt(shop, line)].map((one) => one && noteOf(one))[0]),
  ]);
  const others = [...new Set(lines.flatMap(({ other }) => Object.keys(other)))];
  return distinctlyNamed([
    ...IDENTITY,
    ...FIGURES,
    ...ofShops,
    ...others.map((name) => column<ReportLine>(name, ({ other }) => other[name])),
  ]);
}

export interface OfferRecord {
  line: ReportLine;
  offer: Offer;
}

const products: ExportColumn<ReportLine>[] = [
  column("product_id", ({ id }) => id),
  ...IDENTITY,
  ...FIGURES,
  column("fields", ({ other }) => JSON.stringify(other)),
];

const offers: ExportColumn<OfferRecord>[] = [
  column("product_id", ({ line }) => line.id),
  ...IDENTITY.map((one) => ({ ...one, cell: ({ line }: OfferRecord) => one.cell(line) })),
  ...(["shop", "watch", "url", "standing", "availability"] as const).map((name) =>
    column<OfferRecord>(name, ({ offer }) => offer[name]),
  ),
  column("row_id", ({ offer }) => offer.ref),
  column("title", ({ offer }) => offer.name),
  column("price", ({ offer }) => offer.price?.amount, "decimal"),
  column("currency", ({ offer }) => offer.price?.currency),
  column("comparable", ({ offer }) => offer.comparable?.amount, "decimal"),
  column("comparable_currency", ({ offer }) => offer.comparable?.currency),
  column("rate", ({ offer }) => (offer.rate ? Number(offer.rate) : null), "number"),
  column("notes", ({ offer }) => offer.notes.join("; ") || null),
  column("linked_by", ({ offer }) => offer.linkedBy),
  column("checked_at", ({ offer }) => offer.checkedAt, "time"),
];

/** The daily export's files and the Glue tables are both made from it. */
export const CATALOG_TABLES = { products, offers };

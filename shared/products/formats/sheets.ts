import { counted } from "../../text.ts";
import type { Money } from "../../values/value.ts";
import { moneyOf } from "../offers/like-with-like.ts";
import { amountOf, bestOffers, isCurrent, type Offer, type ReportLine, STANDINGS } from "../report/lines.ts";
import type { Report } from "../report/report.ts";

// A report as tables for a person, which the terminal, the workbook and the page all show.

export interface Cell {
  text: string;
  /** For a spreadsheet to calculate with, and how to show it. */
  number?: { value: number; format: string };
  url?: string | undefined;
  tone?: "bad" | "good" | "muted" | undefined;
  /** Said beside the value. */
  note?: string | undefined;
}

export interface Sheet {
  title: string;
  header: string[];
  rows: Cell[][];
}

const text = (value: string | null | undefined, more: Partial<Cell> = {}): Cell => ({ text: value ?? "", ...more });

function money(value: Money | null, more: Partial<Cell> = {}): Cell {
  if (!value) return text("", more);
  const { amount, currency } = moneyOf(value.amount, value.currency);
  const format = `#,##0${amount.replace(/^[^.]*/, "").replace(/\d/g, "0")}${currency ? ` "${currency}"` : ""}`;
  return { text: currency ? `${amount} ${currency}` : value.text, number: { value: amountOf(value), format }, ...more };
}

const figure = (value: number | null, format = "0", more: Partial<Cell> = {}): Cell =>
  value === null
    ? text("")
    : { text: format === "0" ? String(value) : value.toFixed(1), number: { value, format }, ...more };

const percent = (value: number | null, tone?: Cell["tone"], sign = ""): Cell =>
  value === null
    ? text("")
    : {
        text: `${value > 0 ? sign : ""}${value.toFixed(1)}%`,
        number: { value: value / 100, format: sign ? "+0.0%;-0.0%;0.0%" : "0.0%" },
        tone,
      };

export const standingText = ({ standing }: Pick<Offer, "standing">): string =>
  standing === "current" ? "" : STANDINGS[standing];

function offerCell(offer: Offer | undefined, line: ReportLine): Cell {
  if (!offer) return text("");
  const { comparable, price, rate, url, notes } = offer;
  const isAltered = !!comparable && !!price && (!!rate || comparable.amount !== price.amount);
  const stated = isAltered && `${money(price).text}${rate ? ` at ${rate}` : ""}`;
  const isUnder = !!line.rank && amountOf(comparable) < amountOf(line.price);
  const note = [offer.standing !== "other-terms" && standingText(offer), ...notes, stated].filter(Boolean).join("; ");
  return money(comparable ?? price, { url, note, tone: isCurrent(offer) ? (isUnder ? "bad" : undefined) : "muted" });
}

export function productsSheet({ lines, shops }: Report): Sheet {
  const has = (test: (line: ReportLine) => unknown): boolean => lines.some(test);
  const columns: [string, (line: ReportLine) => Cell, unknown?][] = [
    ["SKU", ({ sku }) => text(sku), has(({ sku }) => sku)],
    ["Product", ({ name }) => text(name)],
    ["Our price", ownCell, has(({ price }) => price)],
    ["Lowest", ({ lowest, lowestAt }) => money(lowest, { url: lowestAt ?? undefined })],
    ["At", ({ lowestShop }) => text(lowestShop)],
    ["Rank", ({ rank }) => figure(rank), has(({ rank }) => rank)],
    ["Gap", ({ gapPercent, undercut }) => percent(gapPercent, undercut ? "bad" : "good", "+"), has(({ gap }) => gap)],
    ["Margin", ({ marginPercent }) => percent(marginPercent), has(({ cost }) => cost)],
    [
      "At lowest",
      ({ marginAtLowestPercent: one }) => percent(one, (one ?? 0) < 0 ? "bad" : undefined),
      has(({ cost }) => cost),
    ],
    [
      "Minimum",
      ({ map, belowMap }) => money(map, belowMap ? { tone: "bad", note: "not kept" } : {}),
      has(({ map }) => map),
    ],
    ...shops.map(({ shop }): [string, (line: ReportLine) => Cell] => [
      shop,
      (line) =>
        offerCell(
          bestOffers(line).find((offer) => offer.shop === shop),
          line,
        ),
    ]),
  ];
  const shown = columns.filter(([, , isShown = true]) => isShown);
  return {
    title: "Products",
    header: shown.map(([name]) => name),
    rows: lines.map((line) => shown.map(([, cell]) => cell(line))),
  };
}

function ownCell(line: ReportLine): Cell {
  const { price, stated } = line;
  const note = [price && standingText(line), stated && `${money(stated).text} at ${stated.rate}`];
  return money(price, { note: note.filter(Boolean).join("; ") });
}

export const shopsSheet = ({ shops }: Report): Sheet => ({
  title: "Shops",
  header: ["Shop", "Products", "Compared", "Price index", "Cheaper", "Dearer"],
  rows: shops.map(({ shop, products, compared, index, cheaper, dearer }) => [
    ...[text(shop), figure(products), figure(compared)],
    ...[figure(index, "0.0", { tone: (index ?? 100) < 100 ? "bad" : undefined }), figure(cheaper), figure(dearer)],
  ]),
});

export const changesSheet = ({ changes }: Report): Sheet => ({
  title: "Since yesterday",
  header: ["Product", "Shop", "Change", "Before", "After", "By", "We are"],
  rows: changes.map(({ name, shop, url, event, before, after, percent: by, position }) => [
    ...[text(name), text(shop ?? "ours", { url: url ?? undefined }), text(event), money(before), money(after)],
    percent(by, undefined, "+"),
    text(position, { tone: position === "now undercut" ? "bad" : "good" }),
  ]),
});

/** A row for each offer, with all that is known of it. */
export const offersSheet = ({ lines }: Report): Sheet => ({
  title: "Offers",
  header: [
    "SKU",
    "Product",
    "GTIN-14",
    "Shop",
    "Its name",
    "Its price",
    "Rate",
    "Comparable",
    "Note",
    "Linked by",
    "Checked",
    "Address",
  ],
  rows: lines.flatMap(({ sku, name, gtin14, offers }) =>
    offers.map((offer) => [
      ...[text(sku), text(name), text(gtin14), text(offer.shop), text(offer.name), money(offer.price)],
      offer.rate ? { text: offer.rate, number: { value: Number(offer.rate), format: "0.0#####" } } : text(""),
      money(offer.comparable, { tone: isCurrent(offer) ? undefined : "muted" }),
      text([standingText(offer), ...offer.notes].filter(Boolean).join("; ")),
      ...[
        text(offer.linkedBy),
        text(offer.checkedAt && `${offer.checkedAt.slice(0, 16).replace("T", " ")} UTC`),
        text(offer.url),
      ],
    ]),
  ),
});

export function headlineOf(report: Report): string {
  const lines = report.allLines ?? report.lines;
  const count = (test: (line: ReportLine) => unknown): number => lines.filter(test).length;
  if (!count(({ rank }) => rank))
    return `${count(({ lowest }) => lowest)} of ${counted(lines.length, "product")} can be bought`;
  const below = count(({ belowMap }) => belowMap);
  return `Undercut on ${count(({ undercut }) => undercut)} of ${counted(lines.length, "product")}${below ? `, ${below} below the minimum` : ""}`;
}

export const ratesText = ({ rates }: Report): string[] =>
  rates ? [`Converted at the rates of ${rates.source}${rates.day ? ` for ${rates.day}` : ""}.`] : [];

export const LEGEND =
  "Gap is how far our price is above the lowest that can be bought. A shop's price index is the geometric mean of its prices, where ours are 100.";

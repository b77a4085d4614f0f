import { type ListedRow, listedRows } from "../../history/rows.ts";
import { fieldNamed } from "../../history/trend.ts";
import { once } from "../../lists.ts";
import type { Side } from "../../model/catalog.ts";
import { hasRows } from "../../model/check.ts";
import type { Target } from "../../model/job.ts";
import { nextRunMs } from "../../model/schedule.ts";
import type { PriceTerms } from "../../model/terms.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import { shapeOf } from "../../readers/traits.ts";
import { columnsOf, wrapperOf } from "../../store/archive.ts";
import { DAY_MS } from "../../time.ts";
import { gtin14, isGlobal } from "../../values/gtin.ts";
import { comparableRowLink, siteOf } from "../../values/link.ts";
import { fieldFor, isLink, titleOfRow } from "../../values/roles.ts";
import { saysSoldOut } from "../../values/stock.ts";
import { type Field, isMoney, type Money, type Row, textOf } from "../../values/value.ts";

/** What a row says of a product, whatever its watch calls its fields. */
export interface Facts {
  name: string;
  brand: string | undefined;
  model: string | undefined;
  /** In 14 digits, and only if it names one product in every shop. */
  gtin: string | undefined;
  sku: string | undefined;
  price: Money | null;
  availability: string | null;
  isSoldOut: boolean;
}

/** A watch's row as an offer. */
export interface ShopRow extends Facts {
  side: Side;
  watch: Watch;
  ref: string;
  row: Row;
  /** The address that was checked, and the row's own link if it has one. */
  page: string;
  url: string;
  /** The page's host. */
  site: string;
  /** The address that was checked led to another path. */
  isRedirected: boolean;
  /** Why its price may not be today's. */
  doubt: "paused" | "stale" | "unsure" | undefined;
  terms: PriceTerms | undefined;
  checkedAtMs: number;
}

/** A watch that has prices. */
export interface PricedWatch {
  watch: Watch;
  fields: Field[];
  price: Field;
  isList: boolean;
  factsOf(row: Row): Facts;
}

export const GTIN_FIELD = /^(gtin|ean|upc|jan|isbn|barcode)[-_ ]?\d*$/i;
const FIELDS = {
  gtin: GTIN_FIELD,
  brand: /^(brand|manufacturer|maker?|vendor)$/i,
  model: /^(model|mpn|part[-_ ]?(no|number))$/i,
  sku: /^sku$/i,
  stock: /stock|availab|sold/i,
};

/** Gives the reason in its place for a watch without a price. `priceField` is another than the current price. */
export async function pricedWatch(world: World, watch: Watch, priceField?: string): Promise<PricedWatch | string> {
  const fields = await columnsOf(world, watch);
  const prices = fields.filter(({ type }) => type === "money");
  const price = priceField ? fieldNamed(prices, priceField) : fieldFor("price", fields);
  if (!price)
    return `"${watch.name}" has no price${priceField ? ` named ${priceField}` : ""}, only ${fields.map(({ name }) => name).join(", ")}.`;
  const [gtin, brand, model, sku, stock] = Object.values(FIELDS).map(
    (name) => fields.find((one) => name.test(one.name))?.name,
  );
  const factsOf = (row: Row): Facts => {
    const text = (name: string | undefined): string | undefined => (name && textOf(row[name])) || undefined;
    const [code, amount] = [gtin14(text(gtin) ?? ""), row[price.name]];
    return {
      ...{ name: titleOfRow(row), brand: text(brand), model: text(model), sku: text(sku) },
      gtin: code && isGlobal(code) ? code : undefined,
      price: isMoney(amount) && Number(amount.amount) > 0 ? amount : null,
      availability: text(stock) ?? null,
      isSoldOut: saysSoldOut(text(stock) ?? "", stock),
    };
  };
  return { watch, fields, price, factsOf, isList: shapeOf(watch, await wrapperOf(world, watch)).isList };
}

/** A page that has missed its check by more than a day is as good as failing. */
function doubtOf({ paused, settings }: Watch, { last }: Target, nowMs: number): "paused" | "stale" | undefined {
  if (paused) return "paused";
  if (!last || !hasRows(last.status)) return "stale";
  return nowMs - last.atMs > DAY_MS && nextRunMs(settings, last.atMs) + DAY_MS < nowMs ? "stale" : undefined;
}

export const aliasOf = ({ id }: Watch, url: string, code = ""): string => `${id} ${comparableRowLink(url)} ${code}`;

const pathOf = (url: string): string => new URL(url).pathname.replace(/\/$/, "");

export async function shopRowsOf(world: World, priced: PricedWatch): Promise<ShopRow[]> {
  const { watch, fields, price, factsOf, isList } = priced;
  const link =
    fieldFor(
      "url",
      fields.filter(({ name }) => !/image|img|photo|picture/i.test(name)),
    )?.name ?? "";
  const nowMs = world.clock.nowMs();
  const rowOf = ({ ref, target, row, unsure, terms }: ListedRow): ShopRow => {
    const [facts, own] = [factsOf(row), isLink(row[link]) ? textOf(row[link]) : undefined];
    const code = facts.sku ?? facts.gtin;
    const isTold = !!code || (isList ? !!own : target.last?.rows === 1);
    const url = own ?? target.url;
    const alias = isTold ? aliasOf(watch, url, code) : undefined;
    const isUnsure = unsure?.some((name) => name === price.name || FIELDS.stock.test(name));
    return {
      ...{
        ...facts,
        side: { id: `${watch.id} ${ref}`, alias },
        watch,
        ref,
        row,
        page: target.url,
        url,
        site: siteOf(target.url),
      },
      isRedirected: !!target.healthy?.askedUrl && pathOf(target.healthy.url) !== pathOf(target.url),
      doubt: doubtOf(watch, target, nowMs) ?? (isUnsure ? "unsure" : undefined),
      terms: terms?.[price.name],
      checkedAtMs: target.last?.atMs ?? 0,
    };
  };
  const rows: ShopRow[] = [];
  for await (const listed of listedRows(world, watch)) rows.push(rowOf(listed));
  return rows;
}

/** Equal for one offer that two watches, or two lists of one watch, have both found. */
export const offerKeyOf = once(
  ({ url, sku, gtin, name }: ShopRow): string => `${comparableRowLink(url)} ${sku ?? gtin ?? name}`,
);

/** Each offer once, from the watch that has seen it last. */
export function distinctOffers(rows: ShopRow[]): ShopRow[] {
  const byAge = rows.toSorted((a, b) => Number(!a.doubt) - Number(!b.doubt) || a.checkedAtMs - b.checkedAtMs);
  const newest = new Map(byAge.map((row) => [offerKeyOf(row), row]));
  return rows.filter((row) => newest.get(offerKeyOf(row)) === row);
}

import { parseShopsRule } from "../alerts/rules/across-shops.ts";
import { InputError } from "../errors.ts";
import { type ProductSheet, readProductSheet } from "../files/product-sheet.ts";
import { readRates } from "../files/rates.ts";
import { checkedAddress } from "../model/address.ts";
import type { Catalog, Rates, ReportSchedule } from "../model/catalog.ts";
import type { TypedSettings } from "../model/settings.ts";
import type { World } from "../ports/world.ts";
import { optionKey } from "../reasons.ts";
import { CATALOG, REPORT, SHOP_SETTINGS } from "../watch-file/keys.ts";
import { readProductsFile } from "../watch-file/products.ts";
import { type Reading, Section } from "../watch-file/section.ts";
import { PRODUCTS } from "../watch-file/written.ts";
import type { Tree } from "../watch-file/yaml.ts";
import { ECB_RATES, reportScheduleOf, watchNamesOf } from "./catalog.ts";
import { pagesByShop } from "./import-catalog.ts";

// The catalogue of a watch file: how it is read and written.

export type FiledChoices = Pick<Catalog, "currency" | "tax" | "rates" | "when" | "notify" | "schedule" | "paused">;

/** It has a sheet or a watch. */
export interface FiledCatalog {
  line: number;
  sheet: ProductSheet | undefined;
  watch: string | undefined;
  choices: FiledChoices;
  /** For the shops' watches that the file does not list. */
  settings: TypedSettings;
}

type Item = Section<typeof CATALOG>;

export async function readFiledCatalog(
  reading: Reading,
  tree: Tree | undefined,
): Promise<FiledCatalog | false | undefined> {
  if (!tree) return undefined;
  if (tree.value === "false") return false;
  if (!(tree.value instanceof Map)) {
    reading.mistakes.push({ line: tree.line, message: '"catalog" takes keys such as "file:", or false for none.' });
    return undefined;
  }
  const item = new Section(reading, CATALOG, tree);
  const { watch, tax, when = [], notify = [], paused = false } = item.values;
  checkSource(item);
  const typed = item.typed();
  const settings = Object.fromEntries(SHOP_SETTINGS.map((name) => [name, typed[name]]));
  const { currency } = item.settings({ ...settings, currency: typed.currency });
  for (const [at, rule] of when.entries())
    await item.attempt(item.lineOfItem("when", at), () => parseShopsRule(rule, "catalog"));
  const sheet = await sheetIn(item, currency);
  const choices = {
    ...{ currency: currency ?? sheet?.currency, tax: tax ?? sheet?.tax, rates: await ratesIn(item) },
    ...{ when: [...new Set(when)], notify: [...new Set(notify)], schedule: await reportIn(item), paused },
  };
  return item.isSound ? { line: item.line, sheet, watch, choices, settings: { ...settings, currency } } : undefined;
}

function checkSource(item: Item): void {
  if (item.has("file") === item.has("watch"))
    item.note(item.line, 'The catalogue has its products from a "file" or from a "watch". Give one of the two.');
  else if (item.has("watch"))
    for (const key of ["column", ...SHOP_SETTINGS.map(optionKey)].filter((one) => item.has(one)))
      item.note(key, `"${key}" goes with "file".`);
}

async function sheetIn(item: Item, currency: string | undefined): Promise<ProductSheet | undefined> {
  const { file, column: roles } = item.values;
  if (!file) return undefined;
  return item.file("file", file, async (bytes) => {
    const sheet = /\.json$/i.test(file)
      ? readProductsFile(bytes, file)
      : await readProductSheet(bytes, file, { currency, roles });
    for (const { url } of sheet.products.flatMap(({ pages }) => pages)) checkedAddress(url);
    return sheet;
  });
}

async function ratesIn(item: Item): Promise<Catalog["rates"]> {
  const { rates } = item.values;
  if (typeof rates === "object") return item.attempt("rates", () => ratesOf(rates));
  if (!rates || rates.toLowerCase() === "ecb") return rates && ECB_RATES;
  return /^https?:/i.test(rates)
    ? item.attempt("rates", () => checkedAddress(rates))
    : item.file("rates", rates, readRates);
}

function ratesOf({ day, ...perUnit }: Record<string, string>): Rates {
  const entries = Object.entries(perUnit);
  const isRate = ([code, rate]: [string, string]): boolean =>
    /^[A-Z]{3}$/.test(code) && /^\d+(\.\d+)?$/.test(rate) && !!Number(rate);
  if (entries.length < 2 || !entries.every(isRate) || !entries.some(([, rate]) => Number(rate) === 1))
    throw new InputError(
      "Give each currency's units for one unit of yours, and yours with 1, as in {EUR: 1, GBP: 0.85}.",
    );
  if (day && !/^\d{4}-\d\d-\d\d$/.test(day)) throw new InputError('The "day" of the rates is written as 2030-01-31.');
  return { source: "the watch file", day: day ?? null, perUnit };
}

async function reportIn(catalog: Item): Promise<ReportSchedule | undefined> {
  if (!catalog.values.report) return undefined;
  const item = new Section(catalog.reading, REPORT, catalog.tree("report") as Tree);
  const out: string[] = [];
  for (const given of item.values.out ?? [])
    out.push((await item.place("out", given))?.replace(/^s3:/i, "s3:") ?? given);
  return item.isSound ? item.attempt(item.line, () => reportScheduleOf({ ...item.values, out }, undefined)) : undefined;
}

/** What a watch's `shop` stands for. With a catalogue that has mistakes, that cannot be told. */
export function pagesOfShops(
  hasKey: boolean,
  catalog: FiledCatalog | false | undefined,
): (shop: string) => string[] | undefined {
  const { sheet } = catalog || {};
  const pages = sheet && pagesByShop(sheet.products);
  return (shop) => {
    if (hasKey && catalog === undefined) return undefined;
    if (!pages) throw new InputError('"shop" is for a catalogue that has a "file".');
    return pages.get(shop) ?? [];
  };
}

/** A catalogue's choices under their keys. */
export function choicesEntry(
  { currency, tax, rates, when, notify, schedule, paused }: FiledChoices,
  place: (stored: string) => string,
) {
  const some = (items: string[]): string[] | undefined => (items.length ? items : undefined);
  return {
    ...{ currency, tax },
    rates:
      typeof rates === "object"
        ? { ...rates.perUnit, day: rates.day ?? undefined }
        : rates === ECB_RATES
          ? "ecb"
          : rates,
    ...{ when: some(when), notify: some(notify) },
    report: schedule && {
      ...{ cron: schedule.cron, timezone: schedule.timezone, notify: some(schedule.channels) },
      ...{ out: some(schedule.places.map(place)), format: schedule.formats },
    },
    paused: paused || undefined,
  };
}

export async function catalogEntry(
  world: World,
  catalog: Catalog,
  place: (stored: string) => string,
  warnings: string[],
): Promise<object | undefined> {
  const { own } = await watchNamesOf(world, catalog);
  if (!catalog.ownWatchId || own)
    return { ...(own ? { watch: own } : { file: PRODUCTS }), ...choicesEntry(catalog, place) };
  warnings.push("The catalogue is left out, since the watch of your own shop has been removed.");
  return undefined;
}

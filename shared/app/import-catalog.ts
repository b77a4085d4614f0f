import pMap from "p-map";
import { checkJobs, type Progress } from "../checking/check-now.ts";
import { paceWarningFor } from "../checking/pace.ts";
import type { ProductSheet } from "../files/product-sheet.ts";
import { groupedBy, sumBy } from "../lists.ts";
import { hostOf } from "../model/address.ts";
import type { Catalog, Product } from "../model/catalog.ts";
import type { Settings, TypedSettings } from "../model/settings.ts";
import { settingsAfter, settingsFrom } from "../model/typed-settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { type Reimported, reimported } from "../products/reimport.ts";
import { READERS } from "../readers/readers.ts";
import type { Reason } from "../reasons.ts";
import { CATALOG, catalogAddress, readCatalog, readProducts } from "../store/catalog.ts";
import { setPaused, targetRecordsOf } from "../store/jobs.ts";
import { update } from "../store/table.ts";
import { isNameTaken, readWatch } from "../store/watches.ts";
import { applyRules, type CatalogChoices, checkChoices, saveCatalog } from "./catalog.ts";
import { addressesOf, applyEdit, changesNothing, planEdit } from "./edit.ts";
import { createWatch, validated } from "./new-watch.ts";

export interface ImportRequest {
  sheet: ProductSheet;
  choices: CatalogChoices;
  /** For the shops' watches. Those that exist keep what is not given. */
  settings: TypedSettings;
  /** Shops whose watches are seen to elsewhere. */
  otherShops?: string[];
}

export interface ImportedShop {
  shop: string;
  watch: Watch;
  pages: number;
  added: number;
  dropped: number;
}

export interface Imported extends Omit<Reimported, "products"> {
  catalog: Catalog;
  products: number;
  shops: ImportedShop[];
  warning: Reason | undefined;
}

export const pagesByShop = (products: Pick<Product, "pages">[]): Map<string, string[]> =>
  new Map(
    [
      ...groupedBy(
        products.flatMap(({ pages }) => pages),
        ({ shop }) => shop,
      ),
    ].map(([shop, pages]) => [shop, [...new Set(pages.map(({ url }) => url))]]),
  );

/** Stores the products, and a watch for each shop. It fetches nothing, and is safe to repeat after it was stopped. */
export async function importCatalog(world: World, request: ImportRequest): Promise<Imported> {
  const { sheet, choices, settings, otherShops = [] } = request;
  const wanted = pagesByShop(sheet.products);
  const currency = choices.currency ?? sheet.currency;
  const typed = { ...settings, currency: choices.currency };
  for (const urls of wanted.values()) validated({ name: CATALOG, urls, teaching: {}, settings: settingsFrom(typed) });
  await checkChoices(world, choices);
  const known = await readProducts(world.table);
  const stated = { ...(currency && { currency }), ...(sheet.tax && { tax: sheet.tax }) };
  let catalog = await saveCatalog(world, { ...stated, ...choices, ownWatchId: undefined, ownShops: sheet.ownShops });
  const had = pagesByShop(known);
  const shops: ImportedShop[] = [];
  for (const shop of new Set([...wanted.keys(), ...had.keys()])) {
    if (otherShops.includes(shop)) continue;
    const watch = await readWatch(world.table, catalog.watches[shop] ?? "none");
    const urls = wanted.get(shop) ?? [];
    const done = watch
      ? await editShop(world, watch, urls, had.get(shop) ?? [], typed)
      : await addShop(world, shop, urls, typed);
    if (!done) continue;
    shops.push({ shop, pages: urls.length, ...done });
    if (!watch)
      catalog = await saveCatalog(world, {
        watches: { ...(await readCatalog(world.table))?.watches, [shop]: done.watch.id },
      });
  }
  const { products, ...counts } = reimported(known, sheet.products, world.clock.nowMs());
  await update<Product[]>(world.table, catalogAddress("products"), () => ({ data: products }));
  const requests = [...groupedBy([...wanted.values()].flat(), hostOf)].map(
    ([host, { length }]) => [host, length] as const,
  );
  const warning = shops[0] && (await paceWarningFor(world, shops[0].watch.settings, new Map(requests)));
  return { ...counts, catalog, products: products.length, shops, warning };
}

/** What importing a sheet would do. */
export interface ImportPlan extends Omit<Reimported, "products"> {
  products: number;
  shops: { shop: string; pages: number }[];
  /** The products are now the rows of the owner's own shop. */
  replacesOwnShop: boolean;
}

export async function planImport(world: World, sheet: ProductSheet): Promise<ImportPlan> {
  const { products, ...counts } = reimported(await readProducts(world.table), sheet.products, world.clock.nowMs());
  const shops = [...pagesByShop(products)].map(([shop, { length }]) => ({ shop, pages: length }));
  const replacesOwnShop = !!(await readCatalog(world.table))?.ownWatchId;
  return { ...counts, products: products.length, shops, replacesOwnShop };
}

/** The catalogue as it stood before an import. */
export interface CatalogState {
  catalog: Catalog;
  products: Product[];
}

export async function catalogState({ table }: World): Promise<CatalogState | undefined> {
  const catalog = await readCatalog(table);
  return catalog && { catalog, products: await readProducts(table) };
}

/** Undoes an import. The products keep their ids, and so the owner's answers. A watch that it made is paused. */
export async function restoreCatalog(world: World, { catalog, products }: CatalogState): Promise<void> {
  const { currency, tax, ownWatchId, ownShops = [] } = catalog;
  const sheet = { products, columns: [], currency, tax, ownShops, warnings: [] };
  await importCatalog(world, { sheet, choices: {}, settings: {} });
  await update<Product[]>(world.table, catalogAddress("products"), () => ({ data: products }));
  await applyRules(world, await saveCatalog(world, { currency, tax, ownWatchId }));
}

type ShopEdit = Pick<ImportedShop, "watch" | "added" | "dropped">;

async function addShop(
  world: World,
  shop: string,
  urls: string[],
  typed: TypedSettings,
): Promise<ShopEdit | undefined> {
  if (!urls.length) return undefined;
  const base =
    shop
      .toLowerCase()
      .replace(/[^\p{L}\p{N}.]+/gu, "-")
      .replace(/^[.-]+|-$/g, "")
      .slice(0, 58) || "shop";
  let name = base;
  for (let copy = 2; await isNameTaken(world, name); copy++) name = `${base}-${copy}`;
  const settings = settingsFrom({ ...typed, tag: [CATALOG, ...(typed.tag || [])] });
  const wrapper = READERS.offers.learn([], {});
  const first = { reader: "offers" as const, key: READERS.offers.keyFor([], wrapper.fields), learned: { wrapper } };
  const { watch } = await createWatch(world, validated({ name, urls, teaching: {}, settings }), async () => first);
  return { watch, added: urls.length, dropped: 0 };
}

export const shopSettingsAfter = ({ settings }: Watch, typed: TypedSettings): Settings =>
  settingsAfter(settings, { ...typed, tag: typed.tag && [CATALOG, ...typed.tag] });

/** Addresses that the owner has added to the watch stay. One that is left with none is paused, with its history. */
async function editShop(
  world: World,
  given: Watch,
  urls: string[],
  had: string[],
  typed: TypedSettings,
): Promise<ShopEdit> {
  const standing = await addressesOf(world, given);
  const [isKept, isOld] = [new Set(urls), new Set(had)];
  const dropped = new Set(standing.filter((url) => isOld.has(url) && !isKept.has(url)));
  const all = [...new Set([...standing, ...urls])];
  const left = all.filter((url) => !dropped.has(url));
  const settings = shopSettingsAfter(given, typed);
  let watch = given;
  // In two steps, since an only address that gives way to another would hand its rows on to another product.
  for (const step of left.length ? [all, left] : []) {
    const plan = await planEdit(world, watch, { urls: step, settings });
    if (!changesNothing(plan)) watch = await applyEdit(world, plan);
  }
  const isPaused = !left.length || (watch.paused && had.length > 0);
  if (isPaused !== watch.paused) await setPaused(world, watch.name, isPaused);
  return { watch: { ...watch, paused: isPaused }, added: all.length - standing.length, dropped: dropped.size };
}

/** A shop with more is left to the scheduler, since a command should not run for hours. */
const MOST_READ_AT_ONCE = 500;
const SHOPS_AT_ONCE = 8;

/** Reads the pages that have had no check, the shops side by side. Counts those that are left, and that gave no offer. */
export async function readNewPages(
  world: World,
  { shops, catalog }: Imported,
  { onPage }: Progress = {},
): Promise<{ left: number; failed: number }> {
  const active = shops.filter(({ watch }) => !watch.paused);
  const unread = await Promise.all(
    active.map(async ({ watch }) => (await targetRecordsOf(world.table, watch.id)).filter(({ data }) => !data.last)),
  );
  const total = sumBy(unread, ({ length }) => Math.min(length, MOST_READ_AT_ONCE));
  let [done, failed] = [0, 0];
  const jobs = active.map(({ watch }, at) => ({ watch, records: (unread[at] ?? []).slice(0, MOST_READ_AT_ONCE) }));
  const byHost = groupedBy(
    jobs.filter(({ records }) => records.length),
    ({ records }) => hostOf(records[0]?.data.url as string),
  );
  const readHost = async (own: typeof jobs): Promise<void> => {
    for (const { watch, records } of own) {
      const checks = await checkJobs(world, watch, records, { onPage: () => onPage?.(++done, total) });
      failed += checks.filter(({ rows }) => !rows).length;
    }
  };
  await pMap(byHost.values(), readHost, { concurrency: SHOPS_AT_ONCE });
  await applyRules(world, catalog);
  return { left: unread.flat().length - total, failed };
}

export { COLUMN_MEANINGS, COLUMN_ROLES, type ColumnRole } from "../files/product-columns.ts";
export { samplesOf } from "../files/product-header.ts";
export {
  MAX_SHEET_MEGABYTES,
  type ProductSheet,
  productSheetOf,
  readProductSheet,
  readSheetRows,
} from "../files/product-sheet.ts";
export type { SourceRow } from "../files/source.ts";

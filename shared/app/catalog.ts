import { randomBytes } from "node:crypto";
import { listenersOf } from "../alerts/outbox/named-channels.ts";
import { parseShopsRule } from "../alerts/rules/across-shops.ts";
import { checkChannels } from "../alerts/validate.ts";
import { InputError, OptionError } from "../errors.ts";
import { CATALOG_FORMAT, type Catalog, REPORT_FILES, type ReportFile, type ReportSchedule } from "../model/catalog.ts";
import type { TypedTimes } from "../model/schedule.ts";
import { timesOf } from "../model/typed-settings.ts";
import { ABSENT, type Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { senderOf } from "../products/alerts.ts";
import { lookAtPricesNow, scheduleReport } from "../products/job.ts";
import { pricedWatch } from "../products/offers/shop-rows.ts";
import { alertsOf } from "../store/addresses.ts";
import { CATALOG, catalogAddress, notePriceNews, readCatalog, requireCatalog } from "../store/catalog.ts";
import { all, update } from "../store/table.ts";
import { clear, readWatch, watchNamed } from "../store/watches.ts";

// The owner's choices for the catalogue.

export type CatalogChoices = Partial<Omit<Catalog, "format" | "id">>;

const MOST_RULES = 50;

const newCatalog = (): Catalog => ({
  ...{ format: CATALOG_FORMAT, id: randomBytes(8).toString("hex") },
  ...{ watches: {}, when: [], notify: [], paused: false },
});

/** Channels that are `coming` need not exist yet. */
export async function checkChoices(world: World, choices: CatalogChoices, coming?: string[]): Promise<void> {
  const { when = [], notify = [], schedule } = choices;
  if (when.length > MOST_RULES) throw new InputError(`The catalogue takes at most ${MOST_RULES} rules.`);
  for (const rule of when) parseShopsRule(rule, "catalog");
  await checkChannels(
    world,
    senderOf({ ...newCatalog(), notify: [...notify, ...(schedule?.channels ?? [])] }).settings,
    coming,
  );
}

/** Makes the catalogue if there is none. A member of `choices` that is there and undefined is taken away. */
export async function saveCatalog(world: World, choices: CatalogChoices): Promise<Catalog> {
  await checkChoices(world, choices);
  await readCatalog(world.table);
  const saved = await update<Catalog>(world.table, catalogAddress("settings"), (old = newCatalog()) => ({
    data: { ...old, ...choices },
  }));
  const catalog = saved?.data as Catalog;
  if ("schedule" in choices || "paused" in choices) await scheduleReport(world, catalog);
  return catalog;
}

/** Has the rules note how things stand, and tell what a change of our own prices has brought about. */
export async function applyRules(world: World, { when }: Catalog): Promise<void> {
  if (when.length) await notePriceNews(world, world.clock.nowMs());
  await lookAtPricesNow(world);
}

export async function editCatalog(world: World, choices: CatalogChoices): Promise<Catalog> {
  await requireCatalog(world.table);
  const catalog = await saveCatalog(world, choices);
  await applyRules(world, catalog);
  return catalog;
}

/** Takes the rows of a watch of the owner's own shop for the products. */
export async function useOwnShop(world: World, name: string, choices: CatalogChoices): Promise<Catalog> {
  const watch = await watchNamed(world.table, name);
  const priced = await pricedWatch(world, watch);
  if (typeof priced === "string") throw new InputError(priced);
  const catalog = await saveCatalog(world, { ...choices, ownWatchId: watch.id });
  await applyRules(world, catalog);
  return catalog;
}

export interface RemovedCatalog {
  catalog: Catalog;
  /** Its products, answers, and what its rules have told. */
  records: Item[];
}

/** Forgets the products, rules, schedule and answers. The watches stay. */
export async function removeCatalog({ table }: World): Promise<RemovedCatalog> {
  const catalog = await requireCatalog(table);
  const records = (await all(table, CATALOG)).filter(({ id }) => id !== catalogAddress("settings").id);
  for (const partition of [alertsOf(CATALOG), CATALOG]) await clear(table, { partition });
  return { catalog, records };
}

/** Messages that were waiting are not brought back. The settings come last, so that it is never seen in part. */
export async function putCatalogBack(world: World, { catalog, records }: RemovedCatalog): Promise<Catalog> {
  if (await readCatalog(world.table))
    throw new InputError("Other products have been imported since, so the removed ones cannot be brought back.");
  await checkChoices(world, catalog);
  await world.table.putEach(records.map((item) => ({ item: { ...item, due: undefined }, condition: ABSENT })));
  const saved = await saveCatalog(world, catalog);
  await applyRules(world, saved);
  return saved;
}

export const listenersOfCatalog = (world: World, catalog: Catalog): Promise<string[]> =>
  listenersOf(world, senderOf(catalog), "rows");

export async function watchNamesOf(
  { table }: World,
  { ownWatchId, watches }: Catalog,
): Promise<{ own: string | undefined; shops: string[] }> {
  const names = await Promise.all(
    [ownWatchId, ...Object.values(watches)].map(async (id) => (id ? (await readWatch(table, id))?.name : undefined)),
  );
  return { own: names[0], shops: names.slice(1).flatMap((name) => name ?? []) };
}

/** What is left out stays as it was. */
export interface ScheduleRequest extends TypedTimes {
  notify?: string[] | undefined;
  out?: string[] | undefined;
  format?: string[] | undefined;
}

export function reportScheduleOf(given: ScheduleRequest, old: ReportSchedule | undefined): ReportSchedule {
  const { cron, timezone } = timesOf(given, old);
  const formats = [...new Set(given.format?.map((one) => one.toLowerCase()) ?? old?.formats ?? ["xlsx", "html"])];
  if (!formats.every((one) => (REPORT_FILES as readonly string[]).includes(one)))
    throw new OptionError("format", `takes ${REPORT_FILES.join(", ")}.`);
  const [channels, places] = [given.notify ?? old?.channels ?? [], given.out ?? old?.places ?? []];
  if (!channels.length && !places.length)
    throw new OptionError("notify", "names a channel for the report. Give one, or a place to write it to.");
  return { cron, timezone, channels, places, formats: formats as ReportFile[] };
}

export { type Catalog, REPORT_FILES, type ReportFile } from "../model/catalog.ts";
export { ECB_RATES } from "../products/offers/rates.ts";
export { readCatalog, readProducts, requireCatalog } from "../store/catalog.ts";

import type { Catalog } from "../model/catalog.ts";
import { nextCronMs } from "../model/schedule.ts";
import type { HostMessage, World } from "../ports/world.ts";
import { CATALOG_HOST, catalogAddress, catalogDueAt, type PriceNews, readCatalog } from "../store/catalog.ts";
import { wakeHost } from "../store/hosts.ts";
import { takeTurn, underLease } from "../store/lease.ts";
import { read, update } from "../store/table.ts";
import { HOUR_MS } from "../time.ts";

// The catalogue's work has a lease of its own, so one worker at a time does it. Its code is loaded when some is due.

/** A look at the prices is followed by a rest of so many times its length. */
const REST_FACTOR = 20;

/** A worker's turn on the catalogue, which the dispatcher found due. */
export const workCatalog = (world: World, message: HostMessage): Promise<void> =>
  takeTurn(world, message, async () => {
    const nowMs = world.clock.nowMs();
    return Math.min(await lookAtPrices(world, nowMs), await reportIfDue(world, nowMs));
  });

/** For a command that has checked some watches: has the rules across shops look now, if there is anything to see. */
export async function lookAtPricesNow(world: World): Promise<void> {
  if ((await world.table.get(catalogAddress("news")))?.due)
    await underLease(world, CATALOG_HOST, () => lookAtPrices(world, Infinity));
}

/** Gives the time when it is next due. News that comes meanwhile leaves it due. */
async function lookAtPrices(world: World, dueByMs: number): Promise<number> {
  const { table, clock } = world;
  const news = await read<PriceNews>(table, catalogAddress("news"));
  if (!news?.due || news.due.atMs > dueByMs) return news?.due?.atMs ?? Infinity;
  const startMs = clock.nowMs();
  const { tellAcrossShops } = await import("./alerts.ts");
  // A check may have written its rows, and not yet have said so.
  await tellAcrossShops(world, Math.min(news.data.sinceMs ?? Infinity, startMs - HOUR_MS));
  const data: PriceNews = { sinceMs: null, restUntilMs: clock.nowMs() + REST_FACTOR * (clock.nowMs() - startMs) };
  if (await table.put({ ...news, data, due: undefined, version: news.version + 1 }, { versionIs: news.version }))
    return Infinity;
  const due = catalogDueAt(data.restUntilMs);
  await update<PriceNews>(table, news, (later) => later && { data: later, due });
  return due.atMs;
}

async function reportIfDue(world: World, nowMs: number): Promise<number> {
  const record = await world.table.get(catalogAddress("report"));
  if (!record?.due || record.due.atMs > nowMs) return record?.due?.atMs ?? Infinity;
  const catalog = await readCatalog(world.table);
  if (catalog?.schedule && !catalog.paused)
    await (await import("./scheduled-report.ts")).sendReport(world, catalog, catalog.schedule, record.due.atMs);
  return scheduleReport(world, await readCatalog(world.table));
}

/** Counted from now, so a schedule that was slept through sends once. Gives the time of the next report. */
export async function scheduleReport(world: World, catalog: Catalog | undefined): Promise<number> {
  const { schedule, paused } = catalog ?? {};
  const atMs = schedule && !paused ? nextCronMs(schedule.cron, schedule.timezone, world.clock.nowMs()) : undefined;
  await update(world.table, catalogAddress("report"), () => ({ data: {}, due: atMs ? catalogDueAt(atMs) : undefined }));
  if (atMs) await wakeHost(world, CATALOG_HOST, atMs);
  return atMs ?? Infinity;
}

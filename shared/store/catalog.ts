import { InputError } from "../errors.ts";
import { CATALOG_FORMAT, type Catalog, type Product } from "../model/catalog.ts";
import type { Address, Due, Table } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { MINUTE_MS } from "../time.ts";
import { laneOf } from "./addresses.ts";
import { wakeHost } from "./hosts.ts";
import { checkFormat, read, update } from "./table.ts";

export const CATALOG = "catalog";

/** The catalogue's work is scheduled as a host's is. No host name has a slash. */
export const CATALOG_HOST = "catalog/";

const RECORDS = ["settings", "products", "rates", "news", "fired", "report"] as const;

export const catalogAddress = (id: (typeof RECORDS)[number]): Address => ({ partition: CATALOG, id });
export const VERDICT = "verdict-";

export const catalogDueAt = (atMs: number): Due => ({ lane: laneOf(CATALOG_HOST), atMs });

export async function readCatalog(table: Table): Promise<Catalog | undefined> {
  const catalog = (await read<Catalog>(table, catalogAddress("settings")))?.data;
  checkFormat("The catalogue", catalog?.format, CATALOG_FORMAT);
  return catalog;
}

export async function requireCatalog(table: Table): Promise<Catalog> {
  const catalog = await readCatalog(table);
  if (!catalog) throw new InputError("There is no catalogue.", { remedy: { do: "import-catalog" } });
  return catalog;
}

export const readProducts = async (table: Table): Promise<Product[]> =>
  (await read<Product[]>(table, catalogAddress("products")))?.data ?? [];

/** Prices have moved since the rules across shops last looked at them. */
export interface PriceNews {
  /** The time of the earliest check with such news. Null while there is none. */
  sinceMs: number | null;
  /** Looking takes time, so the next look is not before then. */
  restUntilMs: number;
}

/** The shops of one round are given time to share a look, and a message. */
export const GATHER_MS = MINUTE_MS;

/** Has the rules across shops look at the prices soon. Safe to repeat. */
export async function notePriceNews(world: Pick<World, "table" | "clock">, atMs: number): Promise<void> {
  const soonMs = world.clock.nowMs() + GATHER_MS;
  const noted = await update<PriceNews>(world.table, catalogAddress("news"), (news, due) => ({
    data: { sinceMs: Math.min(atMs, news?.sinceMs ?? atMs), restUntilMs: news?.restUntilMs ?? 0 },
    due: due ?? catalogDueAt(Math.max(soonMs, Math.min(news?.restUntilMs ?? 0, soonMs + 60 * GATHER_MS))),
  }));
  await wakeHost(world, CATALOG_HOST, noted?.due?.atMs ?? soonMs);
}

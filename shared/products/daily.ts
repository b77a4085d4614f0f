import { dayOf } from "../exports/days.ts";
import { encodeFile } from "../exports/formats/formats.ts";
import { dayFolder } from "../exports/formats/tables.ts";
import type { Destination } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import { readCatalog } from "../store/catalog.ts";
import { CATALOG_TABLES } from "./formats/columns.ts";
import { linesOf } from "./report/report.ts";

/**
 * Writes the products and their offers as they stand, under the day of `atMs`. With `once`, a day that has its files is
 * left as it is. False if nothing was written.
 */
export async function exportCatalog(
  world: World,
  destination: Destination,
  atMs: number,
  once = false,
): Promise<boolean> {
  const catalog = await readCatalog(world.table);
  const fileOf = (table: keyof typeof CATALOG_TABLES): string => `${dayFolder(table, dayOf(atMs))}data.parquet`;
  if (!catalog || (once && (await destination.stamp(fileOf("products"))))) return false;
  const { lines } = await linesOf(world, catalog);
  const offers = lines.flatMap((line) => line.offers.map((offer) => ({ line, offer })));
  await destination.write(fileOf("offers"), encodeFile(CATALOG_TABLES.offers, offers, { format: "parquet" }).bytes);
  await destination.write(fileOf("products"), encodeFile(CATALOG_TABLES.products, lines, { format: "parquet" }).bytes);
  return true;
}

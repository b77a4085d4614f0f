import type { Watch } from "../model/watch.ts";
import type { Destination } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import type { ExportColumn } from "./formats/columns.ts";
import { encodeFile } from "./formats/formats.ts";
import type { Owner } from "./formats/tables.ts";
import type { Manifest } from "./manifest.ts";

/** One run of the partitioned export on one watch. Its steps keep `manifest` and `totals` up to date. */
export interface ExportRun {
  world: World;
  watch: Watch;
  owner: Owner;
  destination: Destination;
  manifest: Manifest;
  /** Exclusive. */
  untilMs: number;
  hasTime(): boolean;
  totals: Totals;
}

export interface Totals {
  /** The days' files that were written or deleted. */
  files: number;
  inexactAmounts: number;
}

/** Gives the number of records. */
export async function writeParquet<Item>(
  { destination, totals }: ExportRun,
  file: string,
  columns: ExportColumn<Item>[],
  items: AsyncIterable<Item> | Iterable<Item>,
): Promise<number> {
  const { bytes, counts } = encodeFile(columns, items, { format: "parquet" });
  await destination.write(file, bytes);
  totals.inexactAmounts += counts.inexactAmounts;
  return counts.records;
}

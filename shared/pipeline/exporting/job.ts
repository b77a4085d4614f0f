import type { ExportColumn } from "../../exports/columns.ts";
import { encodeFile } from "../../exports/formats.ts";
import type { Owner } from "../../exports/tables.ts";
import type { Watch } from "../records.ts";
import type { World } from "../world.ts";
import type { Destination } from "./destination.ts";
import type { Manifest } from "./manifest.ts";

/** One run of the partitioned export on one watch. Its steps keep `manifest` and `totals` up to date. */
export interface Job {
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
  { destination, totals }: Job,
  file: string,
  columns: ExportColumn<Item>[],
  items: AsyncIterable<Item> | Iterable<Item>,
): Promise<number> {
  const { bytes, counts } = encodeFile(columns, items, { format: "parquet" });
  await destination.write(file, bytes);
  totals.inexactAmounts += counts.inexactAmounts;
  return counts.records;
}

import type { Difference } from "../../rows/diff.ts";
import { currencyOf, type Row } from "../../values/value.ts";
import { amountCell, column, type ExportColumn } from "./columns.ts";
import { type Highlights, shown } from "./highlights.ts";

/** What a record of the partitioned tables needs to know of its watch. */
export interface Owner {
  id: string;
  name: string;
  highlights: Highlights;
}

interface Placed {
  owner: Owner;
  /** Tells a row from all others of its watch, for as long as it is listed. */
  rowId: string;
  key: string;
  page: string;
}

export interface ChangeRecord extends Placed, Omit<Difference, "rowId"> {
  id: string;
  at: string;
}

export interface SnapshotRecord extends Placed {
  row: Row;
  status: string;
}

export interface WatchRecord {
  owner: Owner;
  tags: string[];
  paused: boolean;
  until: string;
}

const OWNER: ExportColumn<{ owner: Owner }>[] = [
  column("watch_id", ({ owner }) => owner.id),
  column("watch", ({ owner }) => owner.name),
];

const identity = <Item extends Placed>(rowOf: (item: Item) => Row | null): ExportColumn<Item>[] => [
  ...OWNER,
  column("row_id", ({ rowId }) => rowId),
  column("row_key", ({ key }) => key),
  ...(["title", "gtin", "url"] as const).map((role) =>
    column<Item>(role, (item) => shown(item.owner.highlights[role](rowOf(item)))),
  ),
  column("page", ({ page }) => page),
];

function state<Item extends Placed>(rowOf: (item: Item) => Row | null, prefix = ""): ExportColumn<Item>[] {
  const of = (role: keyof Highlights, item: Item) => item.owner.highlights[role](rowOf(item));
  return [
    column(`${prefix}price`, (item) => amountCell(of("price", item)), "decimal"),
    column(`${prefix}currency`, (item) => currencyOf(of("price", item))),
    column(`${prefix}list_price`, (item) => amountCell(of("listPrice", item)), "decimal"),
    column(`${prefix}list_currency`, (item) => currencyOf(of("listPrice", item))),
    column(`${prefix}availability`, (item) => shown(of("availability", item))),
    column(`${prefix}fields`, (item) => rowOf(item) && JSON.stringify(rowOf(item))),
  ];
}

/** It comes last, so that files written without it line up, whether an engine reads columns by name or by place. */
const barcode = <Item extends Placed>(rowOf: (item: Item) => Row | null): ExportColumn<Item> =>
  column("gtin14", (item) => shown(item.owner.highlights.gtin14(rowOf(item))));

const changes: ExportColumn<ChangeRecord>[] = [
  column("change_id", ({ id }) => id),
  column("changed_at", ({ at }) => at, "time"),
  column("kind", ({ kind }) => kind),
  ...identity<ChangeRecord>(({ before, after }) => after ?? before),
  ...state<ChangeRecord>(({ before }) => before, "before_"),
  ...state<ChangeRecord>(({ after }) => after, "after_"),
  barcode<ChangeRecord>(({ before, after }) => after ?? before),
];

const snapshots: ExportColumn<SnapshotRecord>[] = [
  ...identity<SnapshotRecord>(({ row }) => row),
  ...state<SnapshotRecord>(({ row }) => row),
  column("status", ({ status }) => status),
  barcode<SnapshotRecord>(({ row }) => row),
];

const watches: ExportColumn<WatchRecord>[] = [
  ...OWNER,
  column("tags", ({ tags }) => tags.join(",")),
  column("state", ({ paused }) => (paused ? "paused" : "active")),
  column("exported_until", ({ until }) => until, "time"),
];

/** One schema for every watch. The files and the Glue tables are both made from it. */
export const TABLES = { changes, snapshots, watches };

export const DAILY_TABLES = ["changes", "snapshots"] as const;
export type DailyTable = (typeof DAILY_TABLES)[number];

/** Not `date`, which Athena reserves. */
export const DAY_COLUMN = "day";

export const dayFolder = (table: string, day: string): string => `${table}/${DAY_COLUMN}=${day}/`;

/**
 * A watch's folder is named by its id, so that a rename doubles nothing.
 * An id may be all digits, so an engine that infers a folder's type must be told that it is text: DuckDB by
 * `hive_types`, and Spark by turning off `spark.sql.sources.partitionColumnTypeInference.enabled`.
 */
export const dayFile = (table: DailyTable, day: string, watchId: string): string =>
  `${dayFolder(table, day)}watch_id=${watchId}/data.parquet`;
export const watchFile = (watchId: string): string => `watches/${watchId}.parquet`;

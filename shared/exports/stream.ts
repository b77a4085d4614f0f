import { Readable } from "node:stream";
import { InputError, OptionError } from "../errors.ts";
import { changesIn } from "../history/changes.ts";
import type { Period } from "../history/period.ts";
import { hasStaleRows, hasUnsureRows, isStale, type ListedRow, listedRows } from "../history/rows.ts";
import type { Change } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { columnsOf } from "../store/archive.ts";
import { mapped } from "../streams.ts";
import type { Field } from "../values/value.ts";
import { refOfChange } from "./change-days.ts";
import { barcodeColumns } from "./formats/barcode.ts";
import { column, distinctlyNamed, type ExportColumn, fieldColumns } from "./formats/columns.ts";
import { type Encoded, type Encoding, encodeFile } from "./formats/formats.ts";
import { type Records, stacked } from "./formats/stacked.ts";
import { priceColumns, priceFields, pricePoints } from "./prices.ts";

export interface ExportRequest extends Encoding {
  data: "rows" | "changes" | "prices";
  period?: Period | undefined;
}

export const fileNameOf = ({ name }: Watch, { data, format }: ExportRequest): string => `${name}-${data}.${format}`;

export function checkRequest(request: ExportRequest): ExportRequest {
  const { data, format, dialect, period } = request;
  if (data === "rows" && (period?.sinceMs ?? period?.untilMs) !== undefined)
    throw new InputError("The current rows have no period.", { remedy: { do: "export-history" } });
  if (dialect && format !== "csv") throw new OptionError("dialect", `is for CSV, and the format is ${format}.`);
  return request;
}

/** One watch's data as the bytes of a file, for any sink. The store is read only as fast as they are taken. */
export async function exportOf(world: World, watch: Watch, request: ExportRequest): Promise<Encoded> {
  const isRows = request.data === "rows";
  const marks = {
    unsure: isRows && (await hasUnsureRows(world, watch)),
    stale: isRows && (await hasStaleRows(world, watch)),
  };
  return encoded(await recordsOf(world, watch, request, marks), request);
}

/**
 * Several watches in one file, one after another, with a `watch` column. Among others' rows, old ones would not be
 * noticed, so current rows always have the columns that mark them.
 */
export async function exportAcross(world: World, watches: Watch[], request: ExportRequest): Promise<Encoded> {
  const tables: Records[] = [];
  for (const watch of watches) {
    const { columns, items } = await recordsOf(world, watch, request, { unsure: true, stale: true });
    const named = request.data === "prices" ? columns : [column("watch", () => watch.name), ...columns];
    tables.push({ columns: named, items });
  }
  return encoded(stacked(tables), request);
}

/** Rows that a screen has chosen and ordered, with those marked whose page's last check failed. */
export function exportOfShown(fields: Field[], rows: ShownRow[], encoding: Encoding): Encoded {
  const marks = { unsure: rows.some(({ unsure }) => unsure), stale: rows.some((row) => row.isStale) };
  return encoded({ columns: rowColumns(fields, marks), items: () => Readable.from(rows) }, encoding);
}

const encoded = <Item>({ columns, items }: Records<Item>, encoding: Encoding): Encoded =>
  encodeFile(distinctlyNamed(columns), items(), encoding);

async function recordsOf(world: World, watch: Watch, request: ExportRequest, marks: Marks): Promise<Records> {
  const { data, period = {} } = checkRequest(request);
  const fields = await columnsOf(world, watch);
  if (data === "rows")
    return { columns: rowColumns(fields, marks), items: () => mapped(listedRows(world, watch), shownRow) };
  if (data === "changes") return { columns: changeColumns(fields), items: () => changesIn(world, watch, period) };
  const items = (): AsyncIterable<unknown> => pricePoints(world, watch, priceFields(fields, watch), period);
  return { columns: priceColumns(watch, fields), items };
}

/** The watches that have such data. It is wrong use if there are some and none has. */
export async function exportable(world: World, watches: Watch[], { data }: ExportRequest): Promise<Watch[]> {
  if (data !== "prices") return watches;
  const priced: Watch[] = [];
  for (const watch of watches) {
    const fields = priceFields(await columnsOf(world, watch), watch);
    if (fields.some(({ type }) => type === "money")) priced.push(watch);
  }
  if (priced.length || !watches.length) return priced;
  const subject = watches.length > 1 ? "None of these watches records a" : `"${watches[0]?.name}" records no`;
  throw new InputError(`${subject} price.`, { remedy: { do: "export-changes" } });
}

type ShownRow = { url: string; isStale: boolean } & Pick<ListedRow, "row" | "unsure">;

/** Which of the columns that mark rows there are. */
type Marks = Record<"unsure" | "stale", boolean>;

const shownRow = ({ target, row, unsure }: ListedRow): ShownRow => ({
  url: target.url,
  row,
  unsure,
  isStale: isStale(target),
});

const rowColumns = (fields: Field[], marks: Marks): ExportColumn<ShownRow>[] => [
  ...fieldColumns<ShownRow>(fields, ({ row }) => row),
  column("_page", ({ url }) => url),
  ...(marks.unsure ? [column<ShownRow>("_unsure", ({ unsure }) => unsure?.join(", "))] : []),
  ...(marks.stale ? [column<ShownRow>("_stale", (row) => (row.isStale ? "yes" : undefined))] : []),
  ...barcodeColumns<ShownRow>(fields, ({ row }) => row),
];

const changeColumns = (fields: Field[]): ExportColumn<Change>[] => [
  column("change_id", ({ id }) => id),
  column("changed_at", ({ at }) => at, "time"),
  column("kind", ({ kind }) => kind),
  column("row_id", refOfChange),
  column("row_key", ({ key }) => key),
  ...fieldColumns<Change>(fields, ({ before }) => before, "before_"),
  ...fieldColumns<Change>(fields, ({ after }) => after, "after_"),
  column("page", ({ url }) => url),
  ...barcodeColumns<Change>(fields, ({ before, after }) => after ?? before),
];

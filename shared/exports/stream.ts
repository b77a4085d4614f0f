import { Readable } from "node:stream";
import { InputError, OptionError } from "../errors.ts";
import { changesIn } from "../history/changes.ts";
import type { Period } from "../history/period.ts";
import { currentRows, hasUnsureRows, type ListedRow } from "../history/rows.ts";
import type { Change } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { columnsOf } from "../store/archive.ts";
import type { Field } from "../values/value.ts";
import { refOfChange } from "./change-days.ts";
import { barcodeColumns } from "./formats/barcode.ts";
import { column, distinctlyNamed, type ExportColumn, fieldColumns } from "./formats/columns.ts";
import { type Encoded, type Encoding, encodeFile } from "./formats/formats.ts";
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
  const { data, period = {} } = checkRequest(request);
  const fields = await columnsOf(world, watch);
  const encoded = <Item>(columns: ExportColumn<Item>[], items: AsyncIterable<Item>): Encoded =>
    encodeFile(distinctlyNamed(columns), items, request);
  if (data === "rows") return encoded(rowColumns(fields, await hasUnsureRows(world, watch)), currentRows(world, watch));
  if (data === "changes") return encoded(changeColumns(fields), changesIn(world, watch, period));
  return encoded(priceColumns(watch, fields), pricePoints(world, watch, priceFields(fields, watch), period));
}

/** Rows that a screen has chosen and ordered, with those marked whose page's last check failed. */
export function exportOfShown(fields: Field[], rows: ShownRow[], encoding: Encoding): Encoded {
  const stale = column<ShownRow>("_stale", ({ isStale }) => (isStale ? "yes" : undefined));
  const columns: ExportColumn<ShownRow>[] = [
    ...rowColumns(
      fields,
      rows.some(({ unsure }) => unsure),
    ),
    ...(rows.some(({ isStale }) => isStale) ? [stale] : []),
  ];
  return encodeFile(distinctlyNamed(columns), Readable.from(rows), encoding);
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

type CurrentRow = { url: string } & Pick<ListedRow, "row" | "unsure">;
type ShownRow = CurrentRow & { isStale: boolean };

const rowColumns = (fields: Field[], hasUnsure: boolean): ExportColumn<CurrentRow>[] => [
  ...fieldColumns<CurrentRow>(fields, ({ row }) => row),
  column("_page", ({ url }) => url),
  ...(hasUnsure ? [column<CurrentRow>("_unsure", ({ unsure }) => unsure?.join(", "))] : []),
  ...barcodeColumns<CurrentRow>(fields, ({ row }) => row),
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

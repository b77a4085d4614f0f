import type { EXPORT_FORMATS } from "../../model/export.ts";
import { batched } from "../../streams.ts";
import type { ExportColumn } from "./columns.ts";
import { csvWriter, DIALECTS, type TextWriter } from "./csv.ts";
import { parquetBytes } from "./parquet.ts";
import { xlsxBytes } from "./xlsx.ts";

export const MEDIA_TYPES: Record<(typeof EXPORT_FORMATS)[number], string> = {
  csv: "text/csv; charset=utf-8",
  jsonl: "application/jsonl",
  parquet: "application/vnd.apache.parquet",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

export interface Encoding {
  /** Also the file's extension. */
  format: keyof typeof MEDIA_TYPES;
  dialect?: keyof typeof DIALECTS | undefined;
}

/** A file that is made as it is read, once. Its counts are final when its bytes have ended. */
export interface Encoded {
  bytes: AsyncIterable<Uint8Array>;
  /** `sheets` are a workbook's. */
  counts: { records: number; inexactAmounts: number; sheets: number };
}

type Items<Item> = AsyncIterable<Item> | Iterable<Item>;

const LINES_AT_ONCE = 200;

export function encodeFile<Item>(
  columns: ExportColumn<Item>[],
  items: Items<Item>,
  { format, dialect }: Encoding,
): Encoded {
  const counts = { records: 0, inexactAmounts: 0, sheets: 0 };
  async function* counted(): AsyncIterable<Item> {
    for await (const item of items) {
      counts.records++;
      yield item;
    }
  }
  if (format === "parquet") return { counts, bytes: parquetBytes(columns, counted(), () => counts.inexactAmounts++) };
  if (format === "xlsx") return { counts, bytes: xlsxBytes(columns, counted(), () => counts.sheets++) };
  const writer = format === "csv" ? csvWriter(columns, DIALECTS[dialect ?? "excel"]) : jsonWriter(columns);
  return { counts, bytes: textBytes(writer, counted()) };
}

function jsonWriter<Item>(columns: ExportColumn<Item>[]): TextWriter<Item> {
  const lineOf = (item: Item): string =>
    `${JSON.stringify(Object.fromEntries(columns.map(({ name, cell }) => [name, cell(item)])))}\n`;
  return { header: "", lines: (items) => items.map(lineOf).join("") };
}

async function* textBytes<Item>({ header, lines }: TextWriter<Item>, items: Items<Item>): AsyncIterable<Uint8Array> {
  yield Buffer.from(header);
  for await (const batch of batched(items, LINES_AT_ONCE)) yield Buffer.from(lines(batch));
}

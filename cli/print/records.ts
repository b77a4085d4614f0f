import { type Field, type Row, textOf } from "../../shared/app/basics.ts";
import { column, type ExportColumn, fieldColumns } from "../../shared/app/columns.ts";
import type { TextWriter } from "../../shared/app/csv.ts";
import type { Layout } from "./table.ts";
import { inert, jsonLine, print, write } from "./terminal.ts";

/** How one kind of record is laid out in columns, for a person and for a spreadsheet. */
export interface Columns<Item> {
  table: Layout & { header: string[]; cells: (item: Item) => string[] };
  /** By default, the table's. */
  csv?: ExportColumn<Item>[];
}

const NO_COLUMNS = { table: { header: [], cells: () => [] } };

/** Prints records as they come, except in a table, whose widths depend on all of them. Returns their number. */
export async function printRecords<Item>(
  items: AsyncIterable<Item> | Iterable<Item>,
  format: Format,
  columns: Columns<Item> = NO_COLUMNS,
): Promise<number> {
  const csv = format === "csv" ? await csvFor(columns) : undefined;
  const lines: string[][] = [];
  let count = 0;
  if (csv) await write(csv.header);
  for await (const item of items) {
    if (format === "table") lines.push(columns.table.cells(item));
    else if (csv) await write(csv.lines([item]));
    else await write(format === "json" ? `${count ? "," : "["}${jsonLine(item)}` : jsonLine(item));
    count++;
  }
  if (format === "json") await write(count ? "]\n" : "[]\n");
  if (lines.length) print((await import("./table.ts")).table(columns.table.header, lines, columns.table));
  return count;
}

async function csvFor<Item>({ table, csv }: Columns<Item>): Promise<TextWriter<Item>> {
  const { csvWriter, DIALECTS, withoutFormulas } = await import("../../shared/app/csv.ts");
  const columns = csv ?? table.header.map((name, at) => column(name, (item: Item) => table.cells(item)[at]));
  return csvWriter(columns, { ...DIALECTS.plain, protect: (text) => withoutFormulas(inert(text)) });
}

/** The columns for the rows of several watches. A field whose type differs between them is given as text. */
export function unitedFields(lists: Field[][]): Field[] {
  const types = new Map<string, Field["type"]>();
  for (const { name, type } of lists.flat()) types.set(name, (types.get(name) ?? type) === type ? type : "text");
  return [...types].map(([name, type]) => ({ name, type }));
}

export function rowColumns(fields: Field[], withPage: boolean, withUnsure = false): Columns<Row> {
  const added = [...(withPage ? ["_page"] : []), ...(withUnsure ? ["_unsure"] : [])];
  const all = [...fields, ...added.map((name): Field => ({ name, type: "text" }))];
  return {
    table: { header: all.map(({ name }) => name), cells: (row) => all.map(({ name }) => textOf(row[name])) },
    csv: fieldColumns(all, (row) => row),
  };
}

export type Format = "table" | "jsonl" | "json" | "csv";

import Big from "big.js";
import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import type { ColumnType, ExportCell, ExportColumn } from "./columns.ts";

/** The widest decimal that Athena, Spark and DuckDB have. */
export const DECIMAL = { precision: 38, scale: 8 };
const TOO_LARGE = new Big(10).pow(DECIMAL.precision);

/** Each type is named the old way and the new, as the format asks of writers. */
const ELEMENTS: Record<ColumnType, Omit<SchemaElement, "name">> = {
  text: { type: "BYTE_ARRAY", converted_type: "UTF8", logical_type: { type: "STRING" } },
  number: { type: "DOUBLE" },
  decimal: {
    type: "FIXED_LEN_BYTE_ARRAY",
    type_length: 16,
    converted_type: "DECIMAL",
    logical_type: { type: "DECIMAL", ...DECIMAL },
    ...DECIMAL,
  },
  time: {
    type: "INT64",
    converted_type: "TIMESTAMP_MILLIS",
    logical_type: { type: "TIMESTAMP", isAdjustedToUTC: true, unit: "MILLIS" },
  },
};

/** A row group is held in memory until it is written, so it ends at this many cells or characters. */
const GROUP = { cells: 100_000, characters: 4_000_000 };

type Stored = ExportCell | bigint;

/** `onInexact` hears of each amount that the decimal type cannot hold. */
export async function* parquetBytes<Item>(
  columns: ExportColumn<Item>[],
  items: AsyncIterable<Item> | Iterable<Item>,
  onInexact: () => void,
): AsyncIterable<Uint8Array> {
  const writer = new ByteWriter();
  const file = new ParquetWriter({ writer, schema: schemaOf(columns) });
  const drained = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  for await (const group of groupsOf(columns, items, onInexact)) {
    const columnData = columns.map(({ name }, at) => ({ name, data: group[at] as Stored[] }));
    await file.write({ columnData, rowGroupSize: GROUP.cells });
    yield drained();
  }
  await file.finish();
  yield drained();
}

const schemaOf = <Item>(columns: ExportColumn<Item>[]): SchemaElement[] => [
  { name: "schema", num_children: columns.length },
  ...columns.map(({ name, type }): SchemaElement => ({ name, repetition_type: "OPTIONAL", ...ELEMENTS[type] })),
];

async function* groupsOf<Item>(
  columns: ExportColumn<Item>[],
  items: AsyncIterable<Item> | Iterable<Item>,
  onInexact: () => void,
): AsyncIterable<Stored[][]> {
  let [group, cells, characters] = [columns.map((): Stored[] => []), 0, 0];
  for await (const item of items) {
    for (const [at, { cell, type }] of columns.entries()) {
      const value = stored(cell(item), type, onInexact);
      group[at]?.push(value);
      if (typeof value === "string") characters += value.length;
    }
    cells += columns.length;
    if (cells < GROUP.cells && characters < GROUP.characters) continue;
    yield group;
    [group, cells, characters] = [columns.map(() => []), 0, 0];
  }
  if (cells) yield group;
}

function stored(cell: ExportCell, type: ColumnType, onInexact: () => void): Stored {
  if (cell === null) return null;
  if (type === "time") return BigInt(Date.parse(String(cell)));
  if (type !== "decimal") return cell;
  const exact = new Big(cell).times(10 ** DECIMAL.scale);
  const units = exact.round();
  const fits = units.abs().lt(TOO_LARGE);
  if (!fits || !units.eq(exact)) onInexact();
  return fits ? BigInt(units.toFixed()) : null;
}

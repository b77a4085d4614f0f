import { type ColumnType, distinctlyNamed, type ExportColumn } from "./columns.ts";

/** Records with the columns that they are written in. `items` is called when they are wanted. */
export interface Records<Item = unknown> {
  columns: ExportColumn<Item>[];
  items(): AsyncIterable<Item>;
}

interface Stacked {
  from: Records;
  item: unknown;
}

interface SharedColumn {
  name: string;
  type: ColumnType;
  cells: Map<Records, ExportColumn<unknown>["cell"]>;
}

/** Of columns that share a name, the first of these types keeps it. */
const TYPES: ColumnType[] = ["time", "decimal", "number", "text"];

/**
 * Several tables, one below the other. Columns of one name, in any case, and one type are one column. A value is never
 * converted: where the types differ, each has a column, such as `price` and `price_text`.
 */
export function stacked(tables: Records[]): Records<Stacked> {
  const shared = sharedColumns(tables);
  const keys = new Set(shared.map(keyOf));
  const columns = shared.map(({ name, type, cells }): ExportColumn<Stacked> => {
    const yields = TYPES.slice(0, TYPES.indexOf(type)).some((other) => keys.has(keyOf({ name, type: other })));
    return { name: yields ? `${name}_${type}` : name, type, cell: ({ from, item }) => cells.get(from)?.(item) ?? null };
  });
  async function* items(): AsyncIterable<Stacked> {
    for (const from of tables) for await (const item of from.items()) yield { from, item };
  }
  return { columns, items };
}

const keyOf = ({ name, type }: Pick<SharedColumn, "name" | "type">): string => `${type} ${name.toLowerCase()}`;

/** A column that is new goes before the one that follows it in its own table, so that last columns stay last. */
function sharedColumns(tables: Records[]): SharedColumn[] {
  const [ordered, byKey] = [[] as SharedColumn[], new Map<string, SharedColumn>()];
  for (const table of tables) {
    const fresh: SharedColumn[] = [];
    for (const { name, type, cell } of distinctlyNamed(table.columns)) {
      const known = byKey.get(keyOf({ name, type }));
      const column = known ?? { name, type, cells: new Map() };
      column.cells.set(table, cell);
      byKey.set(keyOf(column), column);
      if (!known) fresh.push(column);
      else if (fresh.length) ordered.splice(ordered.indexOf(known), 0, ...fresh.splice(0));
    }
    ordered.push(...fresh);
  }
  return ordered;
}

import { currencyOf, type Field, type Row, type Value } from "../../values/value.ts";

/** A `decimal` is exact and a `time` is ISO 8601 in UTC; both are strings. */
export type ColumnType = "text" | "decimal" | "number" | "time";
export type ExportCell = string | number | null;

export interface ExportColumn<Item> {
  name: string;
  type: ColumnType;
  cell(item: Item): ExportCell;
}

export const column = <Item>(
  name: string,
  cell: (item: Item) => ExportCell | undefined,
  type: ColumnType = "text",
): ExportColumn<Item> => ({ name, type, cell: (item) => cell(item) ?? null });

const partsOf = (value: Value | undefined): { amount?: string; value?: number } =>
  (typeof value === "object" && value) || {};

/** A column for each of an item's members that is written as it is. */
export const textColumns = <Item>(...names: (keyof Item & string)[]): ExportColumn<Item>[] =>
  names.map((name) => column(name, (item) => item[name]?.toString()));

export const amountCell = (value: Value | undefined): string | undefined => partsOf(value).amount;

/** A column for each field, and two for a price: its exact amount and its currency. */
export function fieldColumns<Item>(
  fields: Field[],
  rowOf: (item: Item) => Row | null,
  prefix = "",
): ExportColumn<Item>[] {
  return fields.flatMap(({ name, type }): ExportColumn<Item>[] => {
    const from = (pick: (value: Value | undefined) => ExportCell | undefined) => (item: Item) =>
      pick(rowOf(item)?.[name]);
    const title = prefix + name;
    if (type === "money")
      return [column(title, from(amountCell), "decimal"), column(`${title}_currency`, from(currencyOf))];
    const number = from((value) => partsOf(value).value);
    const text = from((value) => (typeof value === "string" ? value : value?.text));
    return [type === "number" ? column(title, number, "number") : column(title, text)];
  });
}

/** SQL engines ignore case in names, so a later column that has an earlier one's name takes a number. */
export function distinctlyNamed<Item>(columns: ExportColumn<Item>[]): ExportColumn<Item>[] {
  const taken = new Set<string>();
  return columns.map((one) => {
    let name = one.name;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${one.name}_${copy}`;
    taken.add(name.toLowerCase());
    return { ...one, name };
  });
}

import type { Data } from "../../data/decode.ts";
import type { Place, Step } from "../../data/leaves.ts";
import type { ListStep } from "../../data/lists.ts";
import type { StoredWrapper, Traits } from "../../model/reader.ts";
import type { Example } from "../../values/value.ts";

/** Where a field's value stands, and how it is read. */
export interface Source extends Place {
  /** What stands there is an id. The value is in the record of another list that has this id. */
  join?: { list: ListStep[]; by: Step[]; path: Step[] } | undefined;
  /** The value is all entries of an array, with commas between them. */
  isJoined?: boolean | undefined;
  /** A whole number has this many decimals: 2 for cents. */
  scale?: number | undefined;
  /** A link with `{}` where the value goes. */
  template?: string | undefined;
  /** The value is true or false, and this one says that the row is in stock. */
  inStock?: boolean | undefined;
  /** What stands there when there is no value. */
  none?: string[] | undefined;
  /** A lower price beside it that is named as a sale's takes its place. */
  yieldsToSale?: boolean | undefined;
  /** It is a former price, and counts only above the price. */
  isAbovePrice?: boolean | undefined;
}

export interface DataPattern {
  /** The path of the list. */
  list: ListStep[];
  /** Members that its rows have. A record that lacks a value and most of these is something else. */
  members: string[];
  /** For each field, the sources that would not merge. The first that has a value counts. */
  values: Record<string, Source[]>;
}

export interface DataWrapper extends StoredWrapper {
  reader: "data";
  /** What it was learned from. */
  source: Data["format"];
  kind: "listing" | "detail";
  patterns: DataPattern[];
  /** The currency that its examples named, for data that names none. */
  currency?: string | undefined;
  /** What its owner said is not a row. */
  notRows: Example[];
}

export const DATA_TRAITS: Traits<DataWrapper> = {
  noun: "row",
  keyedBy: "all",
  taughtWith: "record",
  silenceIsStock: true,
  memoryByField: "twins",
  shapeOf: ({ kind, fields }) => ({
    kind,
    isList: kind === "listing",
    prices: fields.filter(({ type, price }) => type === "money" && price?.role !== "former").map(({ name }) => name),
    shown: fields,
  }),
};

export const FORMAT_NAMES: Record<Data["format"], string> = {
  json: "JSON",
  xml: "XML",
  table: "a table",
  html: "the data in the page's scripts",
};

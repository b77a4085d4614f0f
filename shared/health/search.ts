import { once } from "../page/page.ts";
import { type Row, textOf } from "../values/value.ts";
import { type Cell, cellsOf, columnsOf } from "../wrapper/columns.ts";
import type { PageRecord } from "../wrapper/spots.ts";
import { isFormerPrice, type Wrapper, type WrapperField } from "../wrapper/wrapper.ts";
import type { FieldMemory } from "./memory.ts";

/** Records of one layout, each with the known row that it holds, if any. */
export type HeldRecords = Map<PageRecord, Row | undefined>;

export interface FieldSearch {
  field: WrapperField;
  held: HeldRecords;
  wrapper: Wrapper;
  /** All known rows, as a picture of what the field's values are like. */
  history: Row[];
  memory: FieldMemory | undefined;
  /** Whether a cell has been given to another field. */
  isTaken: (cell: Cell) => boolean;
}

export const isFormerField = ({ wrapper, field }: FieldSearch): boolean => isFormerPrice(wrapper, field);

export const pricesIn = once((record: PageRecord) => columnsOf([record], "money").flatMap(cellsOf));

/** The records whose known row had a value for the field, with that value. */
export function oldValues({ held, field }: FieldSearch): Map<PageRecord, string> {
  return new Map(
    [...held].flatMap(([record, row]) => (row?.[field.name] ? [[record, textOf(row[field.name])] as const] : [])),
  );
}

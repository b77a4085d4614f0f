import { fieldFor, ROLES, type Role } from "../../values/roles.ts";
import { type Field, type Row, textOf, type Value } from "../../values/value.ts";
import { barcodeFields, barcodeOf } from "./barcode.ts";

/** The values that most questions are about, whatever a watch calls its fields. */
export type Highlights = Record<Role | "gtin14", (row: Row | null) => Value | undefined>;

export function highlightsOf(fields: Field[]): Highlights {
  const entries = ROLES.map((role) => {
    const field = fieldFor(role, fields);
    return [role, (row: Row | null) => field && row?.[field.name]];
  });
  const barcodes = barcodeFields(fields);
  return { ...Object.fromEntries(entries), gtin14: (row: Row | null) => barcodeOf(row, barcodes) };
}

export const shown = (value: Value | undefined): string | null => textOf(value) || null;

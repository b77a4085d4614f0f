import { gtin14, isGlobal } from "../../values/gtin.ts";
import { type Field, type Row, textOf } from "../../values/value.ts";
import { wordsOfName } from "../../values/words/names.ts";
import { column, type ExportColumn } from "./columns.ts";

const NAMED_BARCODE = /\b(gtin|ean|upc|jan|isbn|bar ?code)(code|number|nummer)?\b/;
/** As in `EAN: ` or `ISBN-13 `. */
const LABEL = /^\p{L}[\p{L} /]*(?:-?(?:8|1[0234])(?=[:\s]))?[:#\s]*/u;

export const barcodeFields = (fields: Field[]): Field[] =>
  fields.filter(({ name, type }) => type !== "link" && type !== "money" && NAMED_BARCODE.test(wordsOfName(name)));

/** The first barcode that holds, in 14 digits. A shop's own code is none, as it would join other shops' products. */
export function barcodeOf(row: Row | null, fields: Field[]): string | undefined {
  return fields
    .map(({ name }) => gtin14(textOf(row?.[name]).replace(LABEL, "")))
    .find((gtin) => gtin && isGlobal(gtin));
}

/** None for a watch without a barcode. It goes last, so that the other columns keep their places. */
export function barcodeColumns<Item>(fields: Field[], rowOf: (item: Item) => Row | null): ExportColumn<Item>[] {
  const barcodes = barcodeFields(fields);
  return barcodes.length ? [column("gtin14", (item) => barcodeOf(rowOf(item), barcodes))] : [];
}

import { stringify } from "csv-stringify/sync";
import type { ColumnType, ExportCell, ExportColumn } from "./columns.ts";

export interface Dialect {
  /** Without a byte order mark, Excel reads a file in the machine's own code page. */
  bom: boolean;
  delimiter: string;
  newline: string;
  decimalMark: string;
  protect(text: string): string;
}

/** A spreadsheet that expects semicolons or tabs starts a new cell at one, whatever the quotes say. */
const FORMULA = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

/** Texts that a spreadsheet would turn into a number or a date, and not write back as they were. */
const MANGLED = [/^0\d+$/, /^\d{12,}$/, /^\d+(?:[.,]\d+)?e[+-]?\d+$/i, /^\d+[.,]\d*0$/, /^\d{1,2}[-/]\d{1,2}$/];

export const withoutFormulas = (text: string): string => text.replace(FORMULA, "$1'");
const keptAsText = (text: string): string =>
  MANGLED.some((pattern) => pattern.test(text)) ? `'${text}` : withoutFormulas(text);

const EXCEL: Dialect = { bom: true, delimiter: ",", newline: "\r\n", decimalMark: ".", protect: keptAsText };

export const DIALECTS = {
  excel: EXCEL,
  "excel-semicolon": { ...EXCEL, delimiter: ";", decimalMark: "," },
  plain: { ...EXCEL, bom: false, newline: "\n", protect: (text) => text },
} satisfies Record<string, Dialect>;

export interface TextWriter<Item> {
  header: string;
  lines(items: Item[]): string;
}

export function csvWriter<Item>(columns: ExportColumn<Item>[], dialect: Dialect): TextWriter<Item> {
  const { bom, delimiter, newline } = dialect;
  // A lone empty cell is quoted, since readers skip an empty line.
  const options = {
    delimiter,
    record_delimiter: newline,
    quoted_match: columns.length > 1 ? /[,;\t\r\n]/ : /[,;\t\r\n]|^$/,
  };
  const cellsOf = (item: Item): string[] => columns.map(({ cell, type }) => written(cell(item), type, dialect));
  return {
    header: stringify([columns.map(({ name }) => dialect.protect(name))], { ...options, bom }),
    lines: (items) => stringify(items.map(cellsOf), options),
  };
}

function written(cell: ExportCell, type: ColumnType, { decimalMark, protect }: Dialect): string {
  const text = String(cell ?? "");
  if (type === "time") return text;
  return type === "text" ? protect(text) : text.replace(".", decimalMark);
}

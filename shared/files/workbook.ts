import { cleanRows } from "./cells.ts";
import { tableScore } from "./layout.ts";
import { refusalAt, type SourceRow } from "./source.ts";

/** A spreadsheet keeps 15 digits; the rest, as in 0.30000000000000004, is noise that it never shows. */
const SIGNIFICANT_DIGITS = 15;
/** A cell that holds only a time of day is dated at the spreadsheet's epoch. */
const FIRST_REAL_YEAR = 1900;

/** A number in plain digits, never with an exponent. */
export function plainNumber(value: number, significantDigits: number): string {
  return value.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: significantDigits });
}

function textOfDate(date: Date): string {
  if (Number.isNaN(date.getTime())) return "#VALUE!";
  const iso = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString();
  const time = iso.slice(11, iso.slice(17, 19) === "00" ? 16 : 19);
  if (date.getUTCFullYear() < FIRST_REAL_YEAR) return time;
  return time === "00:00" ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${time}`;
}

function textOfCell(cell: unknown): string {
  if (cell instanceof Date) return textOfDate(cell);
  return typeof cell === "number" ? plainNumber(cell, SIGNIFICANT_DIGITS) : String(cell ?? "");
}

async function readSheets(bytes: Uint8Array, fileName: string): Promise<unknown[][][]> {
  const { default: readXlsxFile } = await import("read-excel-file/node");
  try {
    return (await readXlsxFile(Buffer.from(bytes))).map(({ data }) => data);
  } catch {
    throw refusalAt(fileName, undefined, "this is not a readable .xlsx workbook. Save it as .xlsx or as CSV UTF-8.");
  }
}

/** The rows of the first sheet that holds a table, so that a cover sheet is passed over. */
export async function readWorkbook(bytes: Uint8Array, fileName: string): Promise<SourceRow[]> {
  const sheets = (await readSheets(bytes, fileName)).map((sheet) =>
    cleanRows(sheet.map((cells, i) => ({ line: i + 1, cells: cells.map(textOfCell) }))),
  );
  const filled = sheets.filter((rows) => rows.length > 1);
  return filled.find((rows) => tableScore(rows) > 0) ?? filled[0] ?? sheets.find((rows) => rows.length > 0) ?? [];
}

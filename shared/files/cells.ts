import { stripVTControlCharacters } from "node:util";
import type { SourceRow } from "./source.ts";

/** Spreadsheets write `="007"` and `'007` to keep text as it is, and `'=1` so that it is not run as a formula. */
const GUARD = /^="(.*)"$|^'([=+@-].*|[\d.,/ -]+)$/s;
const SPREADSHEET_ERROR = /^(?:#(?:N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!)|#{5,})$/;
const ROUNDED_CODE = /^\d[.,]\d+E\+\d\d$/;
const INVISIBLE_AT_ENDS = /^[\u200b\u200e\u200f]|[\u200b\u200e\u200f]$/g;

/** A value without what copying adds to it: a terminal's colours, padding, and marks of direction. */
export function trimValue(value: string): string {
  return stripVTControlCharacters(value).replaceAll("\0", "").replace(INVISIBLE_AT_ENDS, "").trim();
}

function cleanCell(cell: string): string {
  const text = trimValue(cell);
  const [, formula, marked] = GUARD.exec(text) ?? [];
  return (formula?.replaceAll('""', '"') ?? marked ?? text).trim();
}

/** Trims each cell, takes off a spreadsheet's guards, and drops the rows that are empty. */
export function cleanRows(rows: SourceRow[]): SourceRow[] {
  return rows
    .map((row) => ({ ...row, cells: row.cells.map(cleanCell) }))
    .filter(({ cells, fault }) => fault || cells.some((cell) => cell !== ""));
}

export const isSpreadsheetError = (cell: string): boolean => SPREADSHEET_ERROR.test(cell);

/** Whether a spreadsheet has put an error, or a rounded form of a long code, in place of the value. */
export function isDamaged(cell: string): boolean {
  return isSpreadsheetError(cell) || ROUNDED_CODE.test(cell);
}

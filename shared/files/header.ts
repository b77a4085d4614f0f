import { findAmounts } from "../values/amounts.ts";
import type { SourceRow } from "./source.ts";

/** Titles and notes are looked for among this many rows at the top. */
const MAX_TOP_ROWS = 20;
const COMMON_NAME =
  /^(?:name|title|product|item|price|cost|rent|link|url|address|page|image|date|id|sku|brand|description|location|titel|preis|nom|titre|prix|nombre|precio|nome|preço|prezzo|naam|prijs|nazwa|cena|название|цена|ссылка)$/i;
const COMMENT = /^(?:#|\/\/)(?: |$)/;
const LINK = /^(?:https?:\/\/|\/\S)/i;
const LETTER = /\p{L}/u;
const DIGIT = /\p{Nd}/u;
const DIGITS = /\p{Nd}+/gu;

export function filledCells({ cells }: SourceRow): string[] {
  return cells.filter((cell) => cell !== "");
}

export function isComment(row: SourceRow): boolean {
  const [first = "", ...others] = filledCells(row);
  // A column may be named `#`, or `# of rooms`.
  return COMMENT.test(first) && (others.length === 0 || (first !== "#" && !hasCommonName(row)));
}

/** Whether a row holds a word that very often heads a column. */
export function hasCommonName({ cells }: SourceRow): boolean {
  return cells.some((cell) => COMMON_NAME.test(cell));
}

function isValue(cell: string, below: string | undefined): boolean {
  if (LINK.test(cell)) return true;
  if (!DIGIT.test(cell)) return false;
  if (!LETTER.test(cell) || cell.replace(DIGITS, "0") === below?.replace(DIGITS, "0")) return true;
  return findAmounts(cell).some(({ start, end, symbol }) => symbol !== null && end - start > cell.length / 2);
}

/** The first cell of a would-be header that is a price, a number or a link, or is shaped like the value below it. */
export function valueInHeader(header: SourceRow, below: SourceRow | undefined): string | undefined {
  return header.cells.find((cell, i) => isValue(cell, below?.cells[i]));
}

/** Whether an empty row stood above the one at `index`. The rows have lost their empty ones. */
export function followsGap(rows: SourceRow[], index: number): boolean {
  const [above, row] = [rows[index - 1], rows[index]];
  return !!above && !!row && row.line > above.line + above.cells.join("").split("\n").length;
}

function isNote(row: SourceRow): boolean {
  const [first = "", ...others] = filledCells(row);
  return others.length === 0 || isComment(row) || (first.endsWith(":") && !others.at(-1)?.endsWith(":"));
}

/** The index of the header among rows that are not empty, past any title and notes. */
export function findHeader(rows: SourceRow[]): number {
  const top = rows.slice(0, MAX_TOP_ROWS);
  const first = top.findIndex((row) => !isNote(row));
  if (first < 0) return headerOfOneColumn(top);
  const common = top.findIndex((row) => hasCommonName(row) && !isNote(row));
  if (common === first || (common > first && outranks(top, common, first))) return common;
  return headsOneColumn(top, first - 1) && !standsOut(top, first) ? first - 1 : first;
}

function headerOfOneColumn(top: SourceRow[]): number {
  const common = top.findIndex((row, i) => hasCommonName(row) && (i < 2 || followsGap(top, i)));
  return Math.max(common >= 0 ? common : top.findIndex((row) => !isComment(row)), 0);
}

/** Whether a later row is the header although an earlier one has several cells, as `Exported, 1 May` has. */
function outranks(top: SourceRow[], later: number, earlier: number): boolean {
  const [header, note] = [top[later], top[earlier]];
  if (!header || !note || valueInHeader(header, top[later + 1])) return false;
  return (
    followsGap(top, later) || filledCells(header).length > filledCells(note).length || !!valueInHeader(note, header)
  );
}

/** A short line straight above `Smith, Ann` may be a title, but is more likely the name of the only column. */
function headsOneColumn(top: SourceRow[], index: number): boolean {
  const row = top[index];
  if (row?.cells.length !== 1 || isComment(row) || followsGap(top, index + 1)) return false;
  return (row.cells[0] ?? "").split(" ").length <= 2;
}

/** Whether a row has words where the row below has a number or a link. */
function standsOut(top: SourceRow[], index: number): boolean {
  const [row, below] = [top[index], top[index + 1]];
  return !!row && !!below && !valueInHeader(row, below) && !!valueInHeader(below, undefined);
}

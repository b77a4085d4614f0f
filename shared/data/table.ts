import { withoutUnitsAndTotal } from "../files/body.ts";
import { isSpreadsheetError } from "../files/cells.ts";
import { findHeader, hasCommonName, isComment, valueInHeader } from "../files/header.ts";
import { splitCsv } from "../files/layout.ts";
import type { SourceRow } from "../files/source.ts";
import type { Members } from "../json.ts";
import { groupedBy, median, shareOf } from "../lists.ts";
import { mentions } from "../values/words/prose.ts";
import { cutShort, DataError, MOST_ROWS, MOST_VALUES, RAGGED, tooMany } from "./tree.ts";

const MOST_COLUMNS = 2000;
const LONGEST_NAME = 80;

function rowsIn(text: string): SourceRow[] {
  const rows = splitCsv(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);
  return rows.slice(findHeader(rows));
}

const isHeader = (first: SourceRow, second: SourceRow | undefined): boolean =>
  hasCommonName(first) || !valueInHeader(first, second);

/** Whether a text is a table and no prose. With `isCut` it is only the start of one. */
export function isTable(text: string, isCut: boolean): boolean {
  const [first, ...body] = rowsIn(text).slice(0, isCut ? -1 : undefined);
  if (!first || first.cells.length < 2) return false;
  const regular = shareOf(body, ({ cells, fault }) => !fault && cells.length === first.cells.length);
  if (hasCommonName(first)) return !body.length || regular >= 0.3;
  const isTerse = first.cells.every((cell) => cell.length <= LONGEST_NAME && !/\p{Ll}{2}[.!?]$/u.test(cell));
  return body.length >= 2 && regular >= 0.8 && (isTerse || first.cells.length > 3);
}

/** Each row as an object. A column's name is in lower case, or is its number where there is no header. */
export function decodeTable(text: string): Members[] {
  refuseTooMany(text);
  const rows = rowsIn(text);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return [];
  const isNamed = isHeader(first, rows[1]);
  const width = isNamed ? first.cells.length : (median(rows.slice(0, 100).map(({ cells }) => cells.length)) as number);
  if (width > MOST_COLUMNS)
    throw new DataError("page-limit", `The table has over ${MOST_COLUMNS} columns, which is the limit.`);
  const faulty = rows.find(({ fault }) => fault);
  if (faulty && faulty.line < text.trimEnd().split(/\r\n?|\n/).length)
    throw new DataError("malformed", `The table is malformed on line ${faulty.line}: ${faulty.fault}`);
  const isShort = ({ cells }: SourceRow): boolean => cells.length < width;
  if (faulty || (isShort(last) && !/[\r\n]$/.test(text) && !rows.slice(0, -1).some(isShort) && !isComment(last)))
    throw cutShort("table", "its last row is not whole");
  if (width > 1 && endsWithError(rows)) throw cutShort("table", "an error message follows its last row");
  const names = namesOf(isNamed ? first.cells : new Array<string>(width).fill(""));
  if (rows.length * width > MOST_VALUES) throw tooMany(MOST_VALUES, "values");
  const lacksCell = lacksCellAmong(rows.slice(Number(isNamed)), width);
  return withoutUnitsAndTotal(rows.slice(Number(isNamed))).flatMap((row): Members[] => {
    const cells = row.cells.map((cell) => (isSpreadsheetError(cell) ? "" : cell));
    const isHeaderAgain = isNamed && cells.every((cell, at) => cell === first.cells[at]);
    if (isHeaderAgain || cells.length < 2 || (isShort(row) && isComment(row))) return [];
    const members: Members = Object.fromEntries(names.map((name, at) => [name, cells[at] ?? ""]));
    return [cells.slice(width).some(Boolean) || lacksCell(cells) ? { ...members, [RAGGED]: true } : members];
  });
}

const shapeOf = (cell = ""): string => cell.replace(/\d+/g, "9").replace(/\p{L}[\p{L} ]*/gu, "a");

/** Some writers leave off empty cells at a row's end. One that ends as whole rows do has lost a cell before that. */
function lacksCellAmong(rows: SourceRow[], width: number): (cells: string[]) => boolean {
  const whole = rows.filter(({ cells }) => cells.length === width).slice(0, 100);
  const shapesIn = Array.from({ length: width }, (_, column) =>
    groupedBy(whole, ({ cells }) => shapeOf(cells[column])),
  );
  const countLike = (cell: string | undefined, column: number): number =>
    shapesIn[column]?.get(shapeOf(cell))?.length ?? 0;
  return (cells) =>
    cells.length < width &&
    countLike(cells.at(-1), width - 1) >= Math.max(1, countLike(cells.at(-1), cells.length - 1));
}

const isError = (line: string): boolean => /^(?:error|traceback|exception)\b/i.test(line) || mentions(line, "error");

/** A script that fails while it writes a table prints its error where it stopped. */
const endsWithError = (rows: SourceRow[]): boolean =>
  rows
    .slice(rows.findLastIndex(({ cells }) => cells.length > 1) + 1)
    .some((row) => !isComment(row) && isError(row.cells[0] ?? ""));

/** Before anything is built. Empty lines and other separators count too, so the limits are doubled here. */
function refuseTooMany(text: string): void {
  let [lines, borders] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if (character === '"') at = Math.max(at, text.indexOf('"', at + 1));
    else if (character === "\n" || (character === "\r" && text[at + 1] !== "\n")) lines++;
    else if (character === "," || character === ";" || character === "\t" || character === "|") borders++;
  }
  if (lines > 2 * MOST_ROWS) throw tooMany(MOST_ROWS, "rows");
  if (borders > 2 * MOST_VALUES) throw tooMany(MOST_VALUES, "values");
}

function namesOf(header: string[]): string[] {
  const names = new Set<string>();
  for (const [at, cell] of header.entries()) {
    const name = cell.toLowerCase().replace(/\s+/g, " ");
    names.add(name && !names.has(name) ? name : `${name || "column"} ${at + 1}`);
  }
  return [...names];
}

import { cleanRows } from "./cells.ts";
import { splitDelimited } from "./delimited.ts";
import { filledCells, hasCommonName } from "./header.ts";
import { splitTable } from "./layout.ts";
import { decodeText, kindOfFile, quotedCell, refusalAt, type SourceRow } from "./source.ts";
import { readWorkbook } from "./workbook.ts";

/** Room for as many long addresses as a watch takes. */
const MAX_MEGABYTES = 30;
const ADDRESS = /^https?:\/\/[^\s/]\S*$/i;
/** What was meant as an address, however faulty, and so is neither a header nor a title. */
const ADDRESS_LIKE = /:\/\/|^https?\b|^www\.|^\/|^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/:?]|$)/i;
const ADDRESS_COLUMN = /^(?:(?:page|product)[ _-]?)?(?:urls?|links?|address(?:es)?|pages?|href)$/i;
const COMMENT = /^[ \t]*(?:#(?![,;\t])|\/\/ ).*|^(https?:\/\/\S+)[ \t]+#(?: .*)?$/gim;
const ADDRESS_THEN_SEPARATOR = /[,;](?:https?:\/\/|$)/i;

/** Reads page addresses: one a line, or a column of a table. Comments, a header and repeats are dropped. */
export async function readAddresses(bytes: Uint8Array, fileName: string): Promise<string[]> {
  const isWorkbook = kindOfFile(bytes, fileName, MAX_MEGABYTES) === "workbook";
  const rows = isWorkbook ? await readWorkbook(bytes, fileName) : splitText(decodeText(bytes, fileName), fileName);
  const start = rows.findIndex(({ cells }) => cells.some((cell) => ADDRESS_LIKE.test(cell)));
  const body = rows.slice(start);
  if (start < 0) {
    throw refusalAt(fileName, undefined, "there are no addresses in it. Give one a line, starting with https://.");
  }
  const column = addressColumn(rows[start - 1], body, fileName);
  checkHeading(rows.slice(0, start), fileName);
  const filled = body.filter((row) => row.fault || !filledCells(row)[0]?.startsWith("# "));
  return [...new Set(filled.map((row) => addressIn(row, column, fileName)))];
}

/** Addresses may hold commas and semicolons, so lines are split at those only where the file is plainly a table. */
function splitText(source: string, fileName: string): SourceRow[] {
  const text = source.replace(COMMENT, "$1");
  const lines = cleanRows(splitDelimited(text, "\t"));
  const first = lines[0]?.cells[0] ?? "";
  if (ADDRESS.test(first)) return checkedAsList(lines, fileName);
  const table = splitTable(text, fileName);
  const firstAddress = table.findIndex(({ cells }) => cells.some((cell) => ADDRESS_LIKE.test(cell)));
  const hasOneHeading =
    table[firstAddress - 1]?.cells.length === 1 && ADDRESS.test(table[firstAddress]?.cells[0] ?? "");
  return hasOneHeading ? lines : table;
}

function checkedAsList(lines: SourceRow[], fileName: string): SourceRow[] {
  const mayBeTable = /\.csv$/i.test(fileName) && lines.every(({ cells }) => /[,;]/.test(cells[0] ?? ""));
  if (!mayBeTable) return lines;
  const advice = 'Add a header: "url" if each line is one address, or such as "url,name" if it has columns.';
  throw refusalAt(fileName, lines[0]?.line, `it is not clear where the address ends. ${advice}`);
}

/** In a plain list, a line above the first address is a header only if it is the only one, or names the column. */
function checkHeading(above: SourceRow[], fileName: string): void {
  const last = above.at(-1);
  if (!last || above.length === 1 || filledCells(last).length > 1 || hasCommonName(last)) return;
  if (!last.cells.some((cell) => ADDRESS_COLUMN.test(cell))) addressIn(last, 0, fileName);
}

function addressColumn(header: SourceRow | undefined, body: SourceRow[], fileName: string): number {
  const columnsOf = (pattern: RegExp) => [
    ...new Set(body.flatMap(({ cells }) => cells.flatMap((cell, i) => (pattern.test(cell) ? [i] : [])))),
  ];
  const columns = [columnsOf(ADDRESS), columnsOf(ADDRESS_LIKE)].find((found) => found.length > 0) ?? [];
  const named = columns.filter((i) => ADDRESS_COLUMN.test(header?.cells[i] ?? ""));
  const [column, ...others] = named.length > 0 ? named : columns;
  if (column === undefined || others.length > 0) {
    throw refusalAt(fileName, body[0]?.line, 'several columns hold addresses. Name only the one to read "url".');
  }
  const spilled = header && body.find(({ cells }) => cells.slice(header.cells.length).some(Boolean));
  if (spilled) {
    const advice = "Put quotation marks round an address that holds the separator.";
    throw refusalAt(fileName, spilled.line, `the row has more cells than the header. ${advice}`);
  }
  return column;
}

function addressIn({ line, cells, fault }: SourceRow, column: number, fileName: string): string {
  if (fault) throw refusalAt(fileName, line, fault);
  const cell = cells[column] ?? "";
  if (ADDRESS.test(cell) && !ADDRESS_THEN_SEPARATOR.test(cell) && URL.canParse(cell)) return new URL(cell).href;
  const advice = "Give one address a line, in full, starting with http:// or https://, or begin the line with #.";
  throw refusalAt(
    fileName,
    line,
    `${cell ? `${quotedCell(cell)} is not a web address` : "the row has no address"}. ${advice}`,
  );
}

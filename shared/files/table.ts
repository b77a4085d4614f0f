import type { Example } from "../values/value.ts";
import { bodyRows } from "./body.ts";
import { isDamaged } from "./cells.ts";
import { checkNames, completeExamples, type GivenExample, isMetadata } from "./fields.ts";
import { findHeader, valueInHeader } from "./header.ts";
import { quotedCell, refusalAt, type SourceRow } from "./source.ts";

/** Turns the rows of a file, which are not empty, into examples. */
export function examplesOfTable(rows: SourceRow[], fileName: string): Example[] {
  const [header, ...below] = rows.slice(findHeader(rows));
  if (!header)
    throw refusalAt(fileName, undefined, "there is nothing in it. Give a header line and a few example rows.");
  const names = namesIn(header, below[0], fileName);
  const body = withoutIndex(names, bodyRows(header, below));
  const given = body.map((row) => exampleOfRow(row, names, fileName));
  return completeExamples(given, (message) => refusalAt(fileName, undefined, message));
}

function namesIn(header: SourceRow, below: SourceRow | undefined, fileName: string): string[] {
  const refuse = (message: string) => refusalAt(fileName, header.line, message);
  if (header.fault) throw refuse(header.fault);
  const value = valueInHeader(header, below);
  if (value) {
    throw refuse(
      `the header seems to be missing: ${quotedCell(value)} is a value, not a column name. ` +
        'Start with a line that names each column in words, such as "name,price".',
    );
  }
  const names = header.cells.map((cell) => cell.replace(/\s+/g, " "));
  checkNames(names.filter(Boolean), refuse);
  return names;
}

/** Data frames are saved with their row numbers in a first column that has no name. */
function withoutIndex(names: string[], body: SourceRow[]): SourceRow[] {
  const start = Number(body[0]?.cells[0]);
  const isIndex = names[0] === "" && start <= 1 && body.every(({ cells }, i) => cells[0] === String(start + i));
  return isIndex ? body.map((row) => ({ ...row, cells: row.cells.with(0, "") })) : body;
}

function exampleOfRow({ line, cells, fault }: SourceRow, names: string[], fileName: string): GivenExample {
  if (fault) throw refusalAt(fileName, line, fault);
  const stray = cells.findIndex((cell, i) => cell !== "" && !names[i]);
  if (stray >= 0) throw refusalAt(fileName, line, strayCellMessage(cells, stray, names));
  const damaged = cells.find(isDamaged);
  if (damaged) {
    const advice = "Format the column as text, and enter the value as the page shows it.";
    throw refusalAt(fileName, line, `a spreadsheet has put ${quotedCell(damaged)} in place of a value. ${advice}`);
  }
  return new Map(names.flatMap((name, i) => (name && !isMetadata(name) ? [[name, cells[i] ?? ""] as const] : [])));
}

function strayCellMessage(cells: string[], stray: number, names: string[]): string {
  const cell = quotedCell(cells[stray] ?? "");
  if (stray < names.length)
    return `${cell} is in column ${stray + 1}, which has no name. Name the column, or empty it.`;
  return (
    `the row has ${cells.length} cells and the header ${names.length}, so ${cell} has no column. ` +
    'Put quotation marks round a value that holds the separator, as in "12,90", or name the column.'
  );
}

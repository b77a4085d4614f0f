import type { Coverage } from "../../../shared/app/discovery.ts";
import { print, printProse } from "../terminal.ts";
import { type ReportTable, remarksOf, sourcesOf, tablesOf } from "./tables.ts";

export function printCoverage(coverage: Coverage): void {
  for (const [index, table] of tablesOf(coverage).entries()) {
    printProse(`${index + 1}. ${table.title}\n${table.caption}\n`);
    if (table.rows.length) print(`${laidOut(table)}\n`);
  }
  for (const { site, text } of remarksOf(coverage)) printProse(`${site}: ${text}`);
  printProse(sourcesOf(coverage).join(" "));
}

/** The header has a line for the sides, and no figure is ever shortened. */
function laidOut({ header, rows }: ReportTable): string {
  const heads = [header.map(([side]) => side), header.map(([, name]) => name)].filter((line) => line.some(Boolean));
  const widths = header.map((_, column) => Math.max(...[...heads, ...rows].map((cells) => cells[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    cells.map((cell, column) => cell[column ? "padStart" : "padEnd"](widths[column] as number)).join("  ");
  return [...heads, widths.map((width) => "─".repeat(width)), ...rows].map((cells) => line(cells).trimEnd()).join("\n");
}

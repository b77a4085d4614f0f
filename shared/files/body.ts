import { sumBy } from "../lists.ts";
import { currenciesOf } from "../values/currencies.ts";
import { readingsOf } from "../values/decimal.ts";
import { filledCells, followsGap, isComment } from "./header.ts";
import type { SourceRow } from "./source.ts";

const TOTAL = /^(?:(?:grand )?totale?|sum|summe|gesamt|totaal|suma|итого|合計|合计):?$/i;
const UNIT = /^(?:[([].{1,12}[)\]]|%|[kcm]?m[²³]?|k?g|-)$/;
const HALF_A_CENT = 0.005;

/** The rows below a header that are examples: not comments, repeats of the header, units, totals or closing notes. */
export function bodyRows(header: SourceRow, below: SourceRow[]): SourceRow[] {
  const headerText = header.cells.join("\t");
  const rows = (filledCells(header).length > 1 ? withoutFooter(below) : below).filter(
    (row) => row.cells.join("\t") !== headerText && !(isComment(row) && filledCells(row).length === 1),
  );
  return withoutUnitsAndTotal(rows);
}

export const withoutUnitsAndTotal = (rows: SourceRow[]): SourceRow[] =>
  rows.slice(startsWithUnits(rows) ? 1 : 0, endsWithTotal(rows) ? -1 : undefined);

function withoutFooter(rows: SourceRow[]): SourceRow[] {
  const gap = rows.findIndex((_, i) => followsGap(rows, i));
  const hasFooter = gap > 0 && rows.slice(gap).every((row) => !row.fault && filledCells(row).length === 1);
  return hasFooter ? rows.slice(0, gap) : rows;
}

function startsWithUnits([first, second]: SourceRow[]): boolean {
  const isUnit = (cell: string, i: number) =>
    (UNIT.test(cell) || currenciesOf(cell).length > 0) && /\d/.test(second?.cells[i] ?? "");
  return !!first && !first.fault && first.cells.every((cell, i) => cell === "" || isUnit(cell, i));
}

/** A product may be called "Total", so the row must also add up. */
function endsWithTotal(rows: SourceRow[]): boolean {
  const last = rows.at(-1);
  if (!last || rows.length < 3 || !TOTAL.test(filledCells(last)[0] ?? "")) return false;
  return last.cells.some((cell, column) => {
    const sum = sumBy(rows.slice(0, -1), ({ cells }) => numberIn(cells[column]));
    return sum > 0 && Math.abs(sum - numberIn(cell)) < HALF_A_CENT;
  });
}

function numberIn(cell = ""): number {
  return Number(readingsOf(cell.replace(/[^\d.,-]/g, ""))[0] ?? 0);
}

import { once } from "../lists.ts";
import { type Page, type PageNode, shownText } from "./page.ts";

export interface Grid {
  columnOf: Map<PageNode, number>;
  /** The column headers in force at each data row. Header rows have no entry. */
  headersOf: Map<PageNode, string[]>;
  /** Cells of earlier rows that reach into a row by `rowspan`. */
  borrowedBy: Map<PageNode, PageNode[]>;
}

const MAX_COLUMNS = 200;

export const isCell = (node: PageNode): boolean => node.tag === "td" || node.tag === "th";

const gridsOf = once((page: Page) => once((table: PageNode) => layOut(page, table)));

/** The grid of the table that a `tr` belongs to. */
export function gridAround(page: Page, row: PageNode): Grid | undefined {
  const table = row.tag === "tr" ? row.parent?.parent : undefined;
  return table?.tag === "table" ? gridsOf(page)(table) : undefined;
}

function layOut(page: Page, table: PageNode): Grid {
  const grid: Grid = { columnOf: new Map(), headersOf: new Map(), borrowedBy: new Map() };
  const rows = table.children.flatMap((section) => section.children.filter((row) => row.tag === "tr"));
  const reach: { cell: PageNode; lastRow: number }[] = [];
  let headers: string[] = [];
  let inHeader = false;
  let spanEnd = -1;
  for (const [index, row] of rows.entries()) {
    const held =
      spanEnd >= index
        ? reach.filter(({ cell, lastRow }) => lastRow >= index && cell.parent?.parent === row.parent)
        : [];
    if (held.length) grid.borrowedBy.set(row, [...new Set(held.map(({ cell }) => cell))]);
    const isHeader =
      isHeaderRow(row) || isBoldRow(page, row, rows[index + 1]) || (index === 0 && looksLikeHeader(page, rows));
    // A heading across the whole table starts a section, and leaves the columns' names as they were.
    const namesColumns = isHeader && row.children.filter(isCell).length > 1;
    if (namesColumns && !inHeader) headers = [];
    if (!isHeader) grid.headersOf.set(row, headers);
    inHeader = namesColumns;
    let column = 0;
    for (const cell of row.children.filter(isCell)) {
      while (held.length && held.includes(reach[column] as (typeof held)[0])) column++;
      grid.columnOf.set(cell, column);
      const lastRow = index + spanOf(cell, "rowspan") - 1;
      spanEnd = Math.max(spanEnd, lastRow);
      for (const end = Math.min(column + spanOf(cell, "colspan"), MAX_COLUMNS); column < end; column++) {
        reach[column] = { cell, lastRow };
        if (namesColumns) headers[column] = `${headers[column] ?? ""} ${shownText(page, cell)}`.trim();
      }
    }
  }
  return grid;
}

function spanOf(cell: PageNode, attribute: string): number {
  if (cell.attributesTo === cell.attributesFrom) return 1;
  return Math.max(1, Number.parseInt(cell.attribute(attribute) ?? "", 10) || 1);
}

function isHeaderRow(row: PageNode): boolean {
  if (row.parent?.tag === "thead") return true;
  const isFilled = (tag: string): boolean => row.children.some((cell) => cell.tag === tag && cell.end > cell.start);
  return !isFilled("td") && isFilled("th");
}

function isBoldRow(page: Page, row: PageNode, next: PageNode | undefined): boolean {
  const isBold = ({ children: [inner], start, end }: PageNode): boolean =>
    start === end || ((inner?.tag === "b" || inner?.tag === "strong") && inner.end === end);
  if (!next || row.children.length < 2 || row.start === row.end || !row.children.every(isBold)) return false;
  return !next.children.every(isBold) && !/\d/.test(shownText(page, row)) && /\d/.test(shownText(page, next));
}

/** A first row of plain cells is a header when it has no figures, and is named as one or tops a column of figures. */
function looksLikeHeader(page: Page, rows: PageNode[]): boolean {
  const [first = [], ...others] = rows.slice(0, 12).map((row) => row.children.filter(isCell));
  const hasDigit = (cell: PageNode | undefined): boolean => !!cell && /\d/.test(shownText(page, cell));
  if (first.length < 2 || others.length < 2 || first.some((cell) => cell.end - cell.start > 40 || hasDigit(cell))) {
    return false;
  }
  const isNamed =
    /head|label|title/i.test(rows[0]?.attribute("class") ?? "") &&
    rows[0]?.attribute("class") !== rows[2]?.attribute("class");
  return (
    isNamed || first.some((cell, column) => cell.end > cell.start && others.every((cells) => hasDigit(cells[column])))
  );
}

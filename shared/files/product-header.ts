// Which row of a sheet of products is its header, and what each column is taken for.

import { maxBy } from "../lists.ts";
import { siteOf } from "../values/link.ts";
import { filledCells } from "./header.ts";
import { folded, letterOf, NOTHING, pagesIn, signsIn } from "./product-cells.ts";
import { type ColumnRole, roleOfAddresses, roleOfHeader } from "./product-columns.ts";
import { quotedCell, refusalAt, type SourceRow } from "./source.ts";

export interface SheetOptions {
  currency?: string | undefined;
  /** The owner's word on columns, by their headers. */
  roles?: Record<string, ColumnRole> | undefined;
}

const [MOST_SAMPLED_ROWS, MOST_SAMPLES] = [200, 3];
const MOST_TITLE_ROWS = 20;
export const MONEY_ROLES = ["price", "sale", "cost", "map"] as const;
/** Any number of columns may have these. */
const REPEATABLE: ColumnRole[] = ["url", "own", "other"];

/** Each column with its first values, also of a sheet that is refused, so that its owner can say what they hold. */
export function samplesOf(rows: SourceRow[], options: SheetOptions = {}): { header: string; samples: string[] }[] {
  const header = headerOf(rows, options);
  const body = header ? rows.slice(rows.indexOf(header) + 1).slice(0, MOST_SAMPLED_ROWS) : [];
  return (header?.cells ?? []).flatMap((name, at) =>
    name ? { header: name, samples: body.flatMap(({ cells }) => cells[at] || []).slice(0, MOST_SAMPLES) } : [],
  );
}

const givenRole = ({ roles = {} }: SheetOptions, header: string): ColumnRole | undefined =>
  Object.entries(roles).find(([name]) => folded(name) === folded(header))?.[1];

export const rolesNamedIn = ({ cells }: SourceRow, options: SheetOptions): number =>
  new Set(cells.flatMap((cell) => givenRole(options, cell) ?? roleOfHeader(cell, signsIn(cell))?.role ?? [])).size;

export const headerOf = (rows: SourceRow[], options: SheetOptions): SourceRow | undefined =>
  maxBy(
    rows.slice(0, MOST_TITLE_ROWS),
    (row) => rolesNamedIn(row, options) + Math.min(filledCells(row).length, 2) / 10,
  );

export function rolesOfColumns(
  { cells: headers, line }: SourceRow,
  body: SourceRow[],
  fileName: string,
  options: SheetOptions,
): ColumnRole[] {
  const unknown = Object.keys(options.roles ?? {}).find((name) => !headers.some((one) => folded(one) === folded(name)));
  if (unknown !== undefined)
    throw refusalAt(
      fileName,
      line,
      `there is no column ${quotedCell(unknown)}. The columns are ${headers.filter(Boolean).join(", ")}.`,
    );
  const guesses = headers.map((header, column): { role: ColumnRole; rank: number } | undefined => {
    const role = givenRole(options, header);
    if (role) return { role, rank: -1 };
    const filled = body.map(({ cells }) => cells[column] ?? "").filter((cell) => !NOTHING.test(cell));
    const pages = filled.map(pagesIn).filter(({ length }) => length);
    if (pages.length && pages.length * 4 >= filled.length)
      return { role: roleOfAddresses(header, headers, new Set(pages.flat().map(siteOf)).size === 1), rank: 0 };
    return filled.length ? roleOfHeader(header, signsIn(header)) : undefined;
  });
  return guesses.map((guess, column) => {
    if (!guess || REPEATABLE.includes(guess.role)) return guess?.role ?? "other";
    const rivals = [...guesses.entries()].filter(([at, one]) => at !== column && one?.role === guess.role);
    const [equal] = rivals.find(([, one]) => one?.rank === guess.rank) ?? [];
    if (rivals.some(([, one]) => (one?.rank ?? 0) < guess.rank)) return "other";
    if (equal !== undefined && (MONEY_ROLES as readonly string[]).includes(guess.role))
      throw refusalAt(
        fileName,
        line,
        `columns ${letterOf(column)} and ${letterOf(equal)} could both be the ${guess.role === "sale" ? "sale price" : guess.role}. Rename one of them.`,
      );
    return equal !== undefined && equal < column ? "other" : guess.role;
  });
}

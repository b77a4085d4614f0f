import type { Listed } from "../../model/records.ts";
import type { CheckContext } from "../judge.ts";
import type { ListProgress } from "./pass.ts";

export interface Settled {
  /** Known rows that were not found, and are kept for now. */
  spared: Listed[];
  /** Rows whose coming or going is no news. */
  quiet: Listed[];
}

/**
 * Decides what a pass over several pages proves about the rows that it lacks, and those that are new to it.
 * `isCorrection` says that these very pages have been committed already, through the wrapper before a lesson.
 */
export function settle(rows: Listed[], pass: ListProgress, { snapshot }: CheckContext, isCorrection: boolean): Settled {
  const count = pass.parts.length;
  if (!snapshot || (count === 1 && !snapshot.pages)) return { spared: [], quiet: [] };
  const known = snapshot.rows;
  const [had, has] = [new Set(known.map(({ id }) => id)), new Set(rows.map(({ id }) => id))];
  const missing = known.filter(({ id }) => !has.has(id));
  const fresh = rows.filter(({ id }) => !had.has(id));
  // Below the last row that stayed, rows pass to and from the pages that a cut list does not read.
  const tailOf = (list: Listed[], other: Set<string>): Listed[] =>
    list
      .slice(list.findLastIndex(({ id, missed }) => !missed && other.has(id)) + 1)
      .filter(({ id, missed }) => !missed && !other.has(id));
  const pushedOut = new Set(
    pass.end === "cut" ? [...tailOf(known, has), ...missing.filter(({ page = 0 }) => page >= count)] : [],
  );
  const cutAfter = snapshot.cutAfter ?? Infinity;
  const pulledIn = [
    ...(snapshot.cutAfter && fresh.length < rows.length ? tailOf(rows, had) : []),
    ...fresh.filter(({ page = 0 }) => page >= cutAfter),
  ];
  const isOnMissingPage = ({ page = 0 }: Listed): boolean => pass.end === "open" && page >= count;
  // A row may slip from a page not yet read to one already read, so it must be missed in two passes.
  const spared = missing
    .filter((one) => !pushedOut.has(one) && (isCorrection ? one.missed : !one.missed || isOnMissingPage(one)))
    .map((one) => ({
      ...one,
      missed: true,
      page: isOnMissingPage(one) ? one.page : Math.min(one.page ?? 0, count - 1) || undefined,
    }));
  return { spared, quiet: [...spared, ...pushedOut, ...pulledIn] };
}

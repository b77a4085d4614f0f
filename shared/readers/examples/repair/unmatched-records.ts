import type { Page } from "../../../html/page.ts";
import { type Row, textOf } from "../../../values/value.ts";
import { FITS } from "../contexts/scorer.ts";
import { couldBeRow } from "../health/likeness.ts";
import { remember } from "../health/memory.ts";
import { viewOf } from "../health/view.ts";
import { extractRows } from "../match/extract.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { examplesAmong, patternsFrom } from "./examples.ts";

import { kindsHeld } from "./layouts.ts";
import { solveRecords } from "./solve.ts";

/**
 * Adds patterns for records in the list that share no markup with any example, such as sponsored ones, where each
 * field clearly has its like in them. It takes a price to be that sure: any teaser has a title and a link.
 */
export function withUnmatchedRecords(wrapper: Wrapper, page: Page): Wrapper {
  if (!wrapper.fields.some(({ type, optional }) => type === "money" && !optional)) return wrapper;
  const view = viewOf(page, wrapper, [], []);
  const halfRead = view.matches.filter(
    ({ readings }) =>
      readings.includes(null) &&
      readings.filter((one) => one && one.score >= FITS).length * 2 < readings.filter(Boolean).length,
  );
  if ((!view.leftOut.length && !halfRead.length) || view.rows.length < 2) return wrapper;
  const known = { rows: view.rows, memory: remember(view) };
  const roots = [...view.leftOut, ...halfRead]
    .filter(({ record }) => record.root.tag !== "#part" && couldBeRow(record, wrapper, known))
    .map(({ record }) => record.root);
  const answers = kindsHeld(page, roots)
    .map((held) => solveRecords(held, wrapper, known.rows, known.memory))
    .filter((one) => typeof one !== "string");
  const patterns = patternsFrom(
    answers.flatMap((group) => examplesAmong(group, 6)),
    answers.flat(),
    wrapper,
  );
  if (!patterns.length) return wrapper;
  const wider = { ...wrapper, patterns: [...wrapper.patterns, ...patterns] };
  const { rows, matches } = extractRows(wider, page);
  const rowAt = new Map(matches.map(({ record }, index) => [record.root.start, rows[index]]));
  const isKept = (row: Row, index: number): boolean => {
    const now = rowAt.get(view.matches[index]?.record.root.start ?? -1);
    return Object.entries(row).every(([name, value]) => !value || textOf(now?.[name]) === textOf(value));
  };
  return rows.length <= view.rows.length + roots.length && view.rows.every(isKept) ? wider : wrapper;
}

// The settings that say by its text whether a change is reported. Rows are kept up to date either way.

import { runInNewContext } from "node:vm";
import type { Settings } from "../../model/settings.ts";
import type { NextSnapshot } from "../../model/snapshot.ts";
import { regExpOf } from "../../model/text-pattern.ts";
import { reason } from "../../reasons.ts";
import type { Difference } from "../../rows/diff.ts";
import { type Field, type Row, textOf } from "../../values/value.ts";

/** An expression such as `(a+)+$` would never end on some texts, and would hold up every other watch. */
const LONGEST_SEARCH_MS = 2000;

const TOO_SLOW = reason(
  "slow-pattern",
  "One of the watch's regular expressions takes too long on this page, so every change is reported. Write a simpler one.",
);

/** Leaves the differences that the watch's texts to look for let through. */
export function reportedByText(next: NextSnapshot, settings: Settings, fields: Field[]): NextSnapshot {
  const { ignoreText, onlyText, triggerText, blockText } = settings;
  if (!next.differences.length || !(ignoreText || onlyText || triggerText || blockText)) return next;
  try {
    const search = (): Difference[] => reported(next, settings, fields);
    return { ...next, differences: runInNewContext("search()", { search }, { timeout: LONGEST_SEARCH_MS }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return { ...next, remark: TOO_SLOW };
  }
}

function reported({ differences, snapshot }: NextSnapshot, settings: Settings, fields: Field[]): Difference[] {
  const shown = fields.filter(({ type }) => type !== "link");
  const lineOf = (row: Row): string => shown.map(({ name }) => textOf(row[name])).join(" ");
  const finder = (patterns: string[] | undefined): ((row: Row) => boolean) | undefined => {
    const expressions = patterns?.map(regExpOf);
    const isIn = (line: string): boolean => !!expressions?.some((one) => one.test(line));
    return expressions && ((row) => isIn(lineOf(row).normalize()));
  };
  const { ignoreText, onlyText, triggerText, blockText } = settings;
  const [isIgnored, isWanted, triggers, blocks] = [ignoreText, onlyText, triggerText, blockText].map(finder);
  const rows = snapshot.rows.map(({ row }) => row);
  if ((triggers && !rows.some(triggers)) || (blocks && rows.some(blocks))) return [];
  const counts = (row: Row | null): boolean => !!row && !isIgnored?.(row) && (isWanted?.(row) ?? true);
  return differences.filter(({ before, after }) => counts(before) || counts(after));
}

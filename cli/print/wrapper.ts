import type { Added } from "../../shared/app/add.ts";
import { counted, quoted, type RowsPreview, textOf, type WrapperField } from "../../shared/app/basics.ts";
import { shapeOf, traitsOf } from "../../shared/app/history.ts";
import { table } from "./table.ts";

const MOST_ROWS = 12;
const MOST_LEFT_OUT = 5;

export interface PreviewOptions {
  fields: WrapperField[];
  noun?: string;
  /** As in `2 of 5 pages`. */
  where?: string | undefined;
  /** How many rows there are, if the preview has only the first. */
  total?: number | undefined;
}

/** The rows found, the patterns with how many rows each covers, and what looked like a row and was left out. */
export function previewText({ rows, patterns, leftOut, scope }: RowsPreview, options: PreviewOptions): string {
  const { noun = "row", where, total = rows.length } = options;
  if (!total) return `Found no ${noun}s.`;
  const names = options.fields
    .filter(({ name, optional }) => !optional || rows.some((row) => row[name]))
    .map(({ name }) => name);
  const shown = rows.length > MOST_ROWS ? [...rows.slice(0, MOST_ROWS - 3), null, ...rows.slice(-2)] : rows;
  const lines = shown.map((row) => names.map((name, index) => (row ? textOf(row[name]) : index ? "" : "⋮")));
  return [
    `Found ${counted(total, noun)}${where ? ` on ${where}` : ""}:\n`,
    table(names, lines, { indent: "  " }),
    total > rows.length && `  and ${total - rows.length} more`,
    patterns && `\n${patterns}`,
    scope && `\n${scope}`,
    leftOut.length > 0 &&
      `\nLeft out ${counted(leftOut.length, "record")} that fit no pattern. If one is a row, give it as an example:`,
    ...leftOut.slice(0, MOST_LEFT_OUT).map((text) => `  ${quoted(text, 100)}`),
  ]
    .filter(Boolean)
    .join("\n");
}

/** What `add` made of a watch's first pages. */
export function addedPreview({ watch, wrapper, preview, summary, pages, survey }: Added): string {
  const share = pages > preview.pages ? `${preview.pages} of ${pages}` : pages;
  const where = watch.learnedFrom ?? (pages > 1 && !survey ? `${share} pages` : undefined);
  const options = {
    fields: [...shapeOf(watch, wrapper).shown, ...(watch.follow?.fields ?? [])],
    noun: traitsOf(watch).noun,
    where,
    total: survey && summary.rows,
  };
  return previewText(preview, options);
}

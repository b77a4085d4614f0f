import { counted } from "../../shared/app/basics.ts";
import {
  columnsOf,
  figureField,
  isRecorded,
  pickRow,
  type RowHistory,
  rowHistory,
  trendsOf,
  watchNamed,
  withdrawnOf,
} from "../../shared/app/history.ts";
import { entriesOf } from "../../shared/app/records.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { type PeriodOptions, periodFrom } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { historyColumns, trendLines } from "../print/history.ts";
import { printRecords } from "../print/records.ts";
import { print, say, widthOf } from "../print/terminal.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";

type Options = FormatOptions & StoreOptions & PeriodOptions & { field?: string; withdrawn?: boolean };

const WIDEST_SPARKLINE = 60;

export function history(name: string, words: string[], options: Options): Promise<void> {
  const period = periodFrom(options);
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watch = await watchNamed(world.table, name);
    const fields = await columnsOf(world, watch);
    const figure = figureField(watch, fields, options.field);
    const row = await pickRow(world, watch, words.length ? words.join(" ") : undefined);
    const past = await rowHistory(world, watch, row.ref, period);
    if (!past.observations.length) say(`"${row.title}" had not been seen by then.`);
    else if (options.format === "table") printSummary(`${row.title}\n${row.url}`, past, figure?.name);
    // An ignored field's changes are not recorded, so its values would give a false picture.
    const told = fields.filter((field) => isRecorded(watch, field));
    const withdrawn = await withdrawnOf(world, watch, row.ref, period);
    if (withdrawn.length && !options.withdrawn && options.format === "table")
      say(`${counted(withdrawn.length, "misread value")} withdrawn. --withdrawn lists them too.`);
    await printRecords(
      entriesOf(COMMAND_LINE, past, options.withdrawn ? withdrawn : []),
      options.format,
      historyColumns(told, past, figure),
    );
  });
}

function printSummary(heading: string, past: RowHistory, field: string | undefined): void {
  const width = Math.min(WIDEST_SPARKLINE, Math.max(10, widthOf(process.stdout) ?? Infinity));
  const trends = field === undefined ? [] : trendsOf(past, field, width);
  print(`${[heading, ...trends.map((trend) => trendLines(trend, past, field as string))].join("\n\n")}\n`);
}

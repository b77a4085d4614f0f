import { counted, type Field, textOf } from "../../shared/app/basics.ts";
import { column, fieldColumns } from "../../shared/app/columns.ts";
import {
  type DatedValue,
  percentBetween,
  type RowHistory,
  type Trend,
  wholePercent,
} from "../../shared/app/history.ts";
import type { Entry } from "../../shared/app/records.ts";
import type { Columns } from "./records.ts";
import { localTime } from "./terminal.ts";

const BARS = [..."▁▂▃▄▅▆▇█"];
const UNKNOWN = "·";
const WORD_BY_KIND: Partial<Record<Entry["kind"], string>> = { unseen: "out of view", "new-terms": "new terms" };

export function trendLines({ lowest, highest, latest, samples }: Trend, past: RowHistory, field: string): string {
  const level = (size: number): number =>
    highest.size > lowest.size ? (size - lowest.size) / (highest.size - lowest.size) : 0.4;
  const bars = samples.map((size) => (size === null ? UNKNOWN : BARS[Math.round(level(size) * (BARS.length - 1))]));
  const [from, to] = [localTime(past.fromMs), localTime(past.toMs)];
  const width = Math.max(...[latest, lowest, highest].map(({ value }) => textOf(value).length));
  const line = (label: string, { value, atMs }: DatedValue): string =>
    `${label.padEnd(7)}  ${textOf(value).padStart(width)}  ${localTime(atMs)}`;
  const chart =
    past.toMs > past.fromMs ? [bars.join(""), `${from} ${to.padStart(bars.length - from.length - 1)}`, ""] : [];
  return [field, ...chart, line("latest", latest), line("lowest", lowest), line("highest", highest)].join("\n");
}

/** A person is shown the figure and the fields that moved, and a spreadsheet all of them. */
export function historyColumns(
  fields: Field[],
  { observations }: RowHistory,
  figure: Field | undefined,
): Columns<Entry> {
  const rows = observations.flatMap(({ row }) => (row ? [row] : []));
  const moving = fields.filter(
    (field) => field === figure || rows.some((row) => textOf(row[field.name]) !== textOf(rows[0]?.[field.name])),
  );
  const shown = moving.length ? moving : fields;
  const befores = new Map(rows.map((row, at) => [row, rows[at - 1]]));
  const noteOf = ({ row, gap, kind, unsure }: Entry): string => {
    if (gap) return gapNote(gap);
    if (unsure) return `${unsure.join(", ")} as last known`;
    return row && figure && kind !== "new-terms"
      ? wholePercent(percentBetween(befores.get(row)?.[figure.name], row[figure.name]))
      : "";
  };
  return {
    table: {
      header: ["when", "event", ...shown.map(({ name }) => name), "note"],
      runsOn: true,
      cells: (entry) => [
        localTime(Date.parse(entry.at)),
        WORD_BY_KIND[entry.kind] ?? entry.kind,
        ...shown.map(({ name }) => textOf(entry.row?.[name])),
        noteOf(entry),
      ],
    },
    csv: [
      column("_at", ({ at }) => at),
      column("_kind", ({ kind }) => kind),
      ...fieldColumns(fields, ({ row }: Entry) => row),
      column("_gap_until", ({ gap }) => gap?.until),
      column("_change", ({ changeId }) => changeId),
    ],
  };
}

const gapNote = ({ until, status, checks }: NonNullable<Entry["gap"]>): string =>
  `${status} ${until ? `until ${localTime(Date.parse(until))}` : "since then"}${status === "misread" ? "" : ` (${counted(checks, "check")})`}`;

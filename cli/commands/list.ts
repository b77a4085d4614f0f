import { failedDeliveries, outages } from "../../shared/app/alerts.ts";
import { counted } from "../../shared/app/basics.ts";
import { textColumns } from "../../shared/app/columns.ts";
import { InputError } from "../../shared/app/errors.ts";
import { type WatchRecord, watchRecords } from "../../shared/app/records.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { describeFailures, describeOutage } from "../print/deliveries.ts";
import { type Columns, type Format, printRecords } from "../print/records.ts";
import { localTime, say } from "../print/terminal.ts";
import { COMMAND_LINE } from "../wording/command-line.ts";

const LIST_FIELDS = [
  "name",
  "status",
  "paused",
  "rows",
  "url",
  "pages",
  "schedule",
  "lastCheck",
  "nextCheck",
  "reason",
  "failedAlerts",
] as const;
const timeOf = (iso: string | null): string => localTime(iso ? Date.parse(iso) : null);

const LIST_COLUMNS: Columns<WatchRecord> = {
  table: {
    header: ["name", "status", "rows", "last check", "next check", "address"],
    cells: (one) => [
      one.name,
      `${one.status ?? "new"}${one.failedAlerts ? `, ${counted(one.failedAlerts, "alert")} failed` : ""}`,
      String(one.rows),
      timeOf(one.lastCheck),
      one.paused ? "paused" : timeOf(one.nextCheck),
      one.pages > 1 ? `${new URL(one.url).host}, ${one.pages} pages` : one.url.replace(/^https?:\/\/(www\.)?/, ""),
    ],
  },
  csv: textColumns<WatchRecord>(...LIST_FIELDS),
};

type ListOptions = StoreOptions & { format: Format | "yaml"; out?: string; force?: boolean };

export async function list(options: ListOptions): Promise<void> {
  const { format, out } = options;
  if (format === "yaml" || (format === "table" && /\.ya?ml$/i.test(out ?? "")))
    return (await import("./write-watch-file.ts")).writeFile(options);
  if (out !== undefined) throw new InputError("--out writes a watch file, and goes with --format yaml.");
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const failed = await failedDeliveries(world);
    const watches = watchRecords(world, COMMAND_LINE, failed);
    const count = await printRecords(watches, format, LIST_COLUMNS);
    [...(await outages(world)).map(describeOutage), ...describeFailures(failed)].forEach(say);
    if (!count && format === "table") say('There are no watches yet. Add one with "wrapwatch add NAME URL".');
  });
}

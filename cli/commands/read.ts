import {
  changesIn,
  currentRows,
  listWatches,
  type Overview,
  overviewOf,
  wrapperOf,
} from "../../shared/pipeline/queries.ts";
import { type Change, isHealthy } from "../../shared/pipeline/records.ts";
import { describeSchedule } from "../../shared/pipeline/scheduling/schedule.ts";
import { watchNamed } from "../../shared/pipeline/store.ts";
import type { Field } from "../../shared/values/value.ts";
import type { Format, FormatOptions, StoreOptions } from "../options.ts";
import { detailOf, titleOf } from "../print/differences.ts";
import { type Columns, csvCellsOf, csvHeaderOf, printRecords, rowColumns } from "../print/records.ts";
import { localTime, say, write } from "../print/terminal.ts";
import { withWorld } from "../world.ts";

type Options = FormatOptions & StoreOptions;

async function* mapped<From, To>(items: AsyncIterable<From>, change: (item: From) => To): AsyncIterable<To> {
  for await (const item of items) yield change(item);
}

export function rows(name: string, options: Options): Promise<void> {
  return withWorld(options, async (world) => {
    const watch = await watchNamed(world.table, name);
    const hasPages = watch.targetCount > 1;
    const items = mapped(currentRows(world, watch), ({ url, row }) => (hasPages ? { ...row, _page: url } : row));
    const count = await printRecords(
      items,
      options.format,
      rowColumns((await wrapperOf(world, watch)).fields, hasPages),
    );
    const { status } = (await overviewOf(world, watch)).summary;
    if (status && !isHealthy(status))
      say(`"${watch.name}" is ${status}, so these rows may be out of date. "wrapwatch show ${watch.name}" says why.`);
    else if (!count && options.format === "table") say(`"${watch.name}" has no rows.`);
  });
}

export function changes(name: string, options: Options): Promise<void> {
  return withWorld(options, async (world) => {
    const watch = await watchNamed(world.table, name);
    const items = mapped(changesIn(world, watch), ({ id, at, kind, key, before, after, rowId, url }) => ({
      id,
      at,
      kind,
      key,
      before,
      after,
      rowId,
      url,
    }));
    const count = await printRecords(items, options.format, changeColumns((await wrapperOf(world, watch)).fields));
    if (!count && options.format === "table") say(`Nothing in "${watch.name}" has changed since it was added.`);
  });
}

function changeColumns(fields: Field[]): Columns<Omit<Change, "order">> {
  const prefixed = (prefix: string): string[] => csvHeaderOf(fields).map((name) => `${prefix}_${name}`);
  return {
    table: {
      header: ["when", "change", "row", "detail"],
      cells: (one) => [localTime(Date.parse(one.at)), one.kind, titleOf(one, fields), detailOf(one, fields)],
    },
    csv: {
      header: ["id", "at", "kind", "key", ...prefixed("before"), ...prefixed("after")],
      cells: ({ id, at, kind, key, before, after }) => [
        id,
        at,
        kind,
        key,
        ...csvCellsOf(before, fields),
        ...csvCellsOf(after, fields),
      ],
    },
  };
}

export interface Listed {
  name: string;
  status: string | null;
  paused: boolean;
  rows: number;
  url: string;
  pages: number;
  schedule: string;
  lastCheck: string | null;
  nextCheck: string | null;
  reason: string | null;
}

export function listed({ watch, targets, summary, lastCheckMs, nextCheckMs }: Overview): Listed {
  const time = (ms: number | null): string | null => (ms === null ? null : new Date(ms).toISOString());
  const { name, paused, targetCount: pages } = watch;
  const { status, rows: count, reason } = summary;
  return {
    name,
    status,
    paused,
    rows: count,
    url: targets[0]?.url ?? "",
    pages,
    schedule: describeSchedule(watch.schedule),
    lastCheck: time(lastCheckMs),
    nextCheck: time(nextCheckMs),
    reason,
  };
}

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
] as const;
const timeOf = (iso: string | null): string => localTime(iso ? Date.parse(iso) : null);

const LIST_COLUMNS: Columns<Listed> = {
  table: {
    header: ["name", "status", "rows", "last check", "next check", "address"],
    cells: (one) => [
      one.name,
      one.status ?? "new",
      String(one.rows),
      timeOf(one.lastCheck),
      one.paused ? "paused" : timeOf(one.nextCheck),
      one.pages > 1 ? `${one.pages} pages` : one.url,
    ],
  },
  csv: { header: [...LIST_FIELDS], cells: (one) => LIST_FIELDS.map((field) => String(one[field] ?? "")) },
};

export function list(options: StoreOptions & { format: Format | "yaml" }): Promise<void> {
  return withWorld(options, async (world) => {
    if (options.format === "yaml") {
      const { text, warnings } = await (await import("../watch-file/write.ts")).watchFileOf(world);
      await write(text);
      return warnings.forEach(say);
    }
    const count = await printRecords(mapped(listWatches(world), listed), options.format, LIST_COLUMNS);
    if (!count && options.format === "table") say('There are no watches yet. Add one with "wrapwatch add NAME URL".');
  });
}

import {
  type Change,
  type Field,
  hasManyTargets,
  mapped,
  type Row,
  type Watch,
  type World,
} from "../../shared/app/basics.ts";
import { fieldColumns, textColumns } from "../../shared/app/columns.ts";
import {
  type ChangeFilter,
  changesAcross,
  columnsOf,
  currentRows,
  hasUnsureRows,
  matchingRows,
  noSuchRow,
  selectWatches,
  type WatchChange,
} from "../../shared/app/history.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { type PeriodOptions, periodFrom, type SelectionOptions, selectionFrom } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { changeCells } from "../print/differences.ts";
import { type Columns, printRecords, rowColumns, unitedFields } from "../print/records.ts";
import { warnIfStale } from "../print/stale.ts";
import { localTime, say } from "../print/terminal.ts";

type Options = FormatOptions & StoreOptions & SelectionOptions;
type ChangeOptions = Options & PeriodOptions & { kind?: Change["kind"][]; row?: string };
type PrintedChange = Omit<Change, "order"> & { watch?: string | undefined };

const NO_WATCHES = 'There are no watches yet. "wrapwatch add" makes one.';

async function fieldsByName(world: World, watches: Watch[]): Promise<Map<string, Field[]>> {
  const fields = new Map<string, Field[]>();
  for (const watch of watches) fields.set(watch.name, await columnsOf(world, watch));
  return fields;
}

export function rows(name: string | undefined, options: Options): Promise<void> {
  const selection = selectionFrom(name, options);
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watches = await selectWatches(world, selection);
    const hasPages = watches.some(hasManyTargets);
    const fields = unitedFields([...(await fieldsByName(world, watches)).values()]);
    const hasUnsure = (await Promise.all(watches.map((watch) => hasUnsureRows(world, watch)))).includes(true);
    const columns = rowColumns(
      name === undefined ? [{ name: "_watch", type: "text" }, ...fields] : fields,
      hasPages,
      hasUnsure,
    );
    const isJson = options.format.startsWith("json");
    async function* items(): AsyncIterable<Row> {
      for (const watch of watches)
        for await (const { url, row, unsure } of currentRows(world, watch))
          yield {
            ...(name === undefined && { _watch: watch.name }),
            ...row,
            ...(hasPages && { _page: url }),
            ...(unsure && { _unsure: (isJson ? unsure : unsure.join(", ")) as string }),
          };
    }
    const count = await printRecords(items(), options.format, columns);
    for (const watch of watches) {
      const isStale = await warnIfStale(world, watch);
      if (!isStale && !count && options.format === "table") say(`"${watch.name}" has no rows.`);
    }
    if (!watches.length) say(NO_WATCHES);
  });
}

export function changes(name: string | undefined, options: ChangeOptions): Promise<void> {
  const filter: ChangeFilter = { ...periodFrom(options), kinds: options.kind, row: options.row };
  const selection = selectionFrom(name, options);
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watches = await selectWatches(world, selection);
    if (options.row !== undefined) await checkRow(world, watches, options.row);
    const items = mapped(changesAcross(world, watches, filter), (one) => printed(one, name === undefined));
    const count = await printRecords(
      items,
      options.format,
      changeColumns(await fieldsByName(world, watches), name === undefined),
    );
    if (count || options.format !== "table") return;
    if (!watches.length) say(NO_WATCHES);
    else if (Object.values(filter).some((part) => part !== undefined)) say("No change fits these filters.");
    else
      say(
        name === undefined
          ? "Nothing in these watches has changed."
          : `Nothing in "${watches[0]?.name}" has changed since it was added.`,
      );
  });
}

/** A mistyped row must not pass for one that never changed. */
async function checkRow(world: World, watches: Watch[], row: string): Promise<void> {
  for (const watch of watches) if ((await matchingRows(world, watch, row)).length) return;
  throw noSuchRow(watches, row);
}

function printed({ watch, change }: WatchChange, withWatch: boolean): PrintedChange {
  const { id, at, kind, key, before, after, rowId, url } = change;
  return { watch: withWatch ? watch.name : undefined, id, at, kind, key, before, after, rowId, url };
}

function changeColumns(fieldsOf: Map<string, Field[]>, withWatch: boolean): Columns<PrintedChange> {
  const all = unitedFields([...fieldsOf.values()]);
  const [only = all] = fieldsOf.values();
  const first = (text = ""): string[] => (withWatch ? [text] : []);
  return {
    table: {
      header: ["when", ...first("watch"), "change", "row", "detail"],
      runsOn: true,
      cells(one) {
        const fields = fieldsOf.get(one.watch ?? "") ?? only;
        return [localTime(Date.parse(one.at)), ...first(one.watch), ...changeCells(one, fields)];
      },
    },
    csv: [
      ...(withWatch ? textColumns<PrintedChange>("watch") : []),
      ...textColumns<PrintedChange>("id", "at", "kind", "key"),
      ...fieldColumns(all, ({ before }: PrintedChange) => before, "before_"),
      ...fieldColumns(all, ({ after }: PrintedChange) => after, "after_"),
    ],
  };
}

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
import { type ChangeFilter, columnsOf, hasUnsureRows, selectWatches } from "../../shared/app/history.ts";
import { type ChangeRecord, changeRecords, checkRow, rowRecords } from "../../shared/app/records.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { type PeriodOptions, periodFrom, type SelectionOptions, selectionFrom } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { changeCells } from "../print/differences.ts";
import { type Columns, printRecords, rowColumns, unitedFields } from "../print/records.ts";
import { warnIfStale } from "../print/stale.ts";
import { localTime, say } from "../print/terminal.ts";

type Options = FormatOptions & StoreOptions & SelectionOptions;
type ChangeOptions = Options & PeriodOptions & { kind?: Change["kind"][]; row?: string };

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
    const records = mapped(rowRecords(world, watches, { namesWatch: name === undefined }), (record) =>
      !isJson && Array.isArray(record._unsure) ? { ...record, _unsure: record._unsure.join(", ") } : record,
    );
    const count = await printRecords(records as AsyncIterable<Row>, options.format, columns);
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
    await checkRow(world, watches, options.row);
    const items = changeRecords(world, watches, filter, name === undefined);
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

function changeColumns(fieldsOf: Map<string, Field[]>, withWatch: boolean): Columns<ChangeRecord> {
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
      ...(withWatch ? textColumns<ChangeRecord>("watch") : []),
      ...textColumns<ChangeRecord>("id", "at", "kind", "key"),
      ...fieldColumns(all, ({ before }: ChangeRecord) => before, "before_"),
      ...fieldColumns(all, ({ after }: ChangeRecord) => after, "after_"),
    ],
  };
}

import { pipeline } from "node:stream/promises";
import { counted, type Destination, type Watch, type World } from "../../shared/app/basics.ts";
import { DECIMAL } from "../../shared/app/deployment.ts";
import { InputError } from "../../shared/app/errors.ts";
import {
  type Encoded,
  type ExportChoices,
  type ExportPlan,
  exportable,
  exportCatalog,
  exportFiles,
  exportPartitions,
  PIPE,
  planOf,
  singleFile,
} from "../../shared/app/exports.ts";
import { selectWatches } from "../../shared/app/history.ts";
import type { StoreOptions } from "../input/options.ts";
import { selectionFrom } from "../input/selection.ts";
import { untilStopped } from "../input/stop-signal.ts";
import { destinationAt, withWorld } from "../input/world.ts";
import { warnIfStale } from "../print/stale.ts";
import { print, say } from "../print/terminal.ts";

const NOUNS = { rows: "row", changes: "change", prices: "price" };

export function exportData(name: string | undefined, options: StoreOptions & ExportChoices): Promise<void> {
  const plan = { ...planOf(options, Date.now()), selection: selectionFrom(name, options) };
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watches = await exportable(world, await selectWatches(world, plan.selection), plan);
    if (!watches.length) say("There are no watches to export.");
    else if (plan.file === PIPE) await toOutput(world, watches, plan);
    else
      await untilStopped(async (signal) => {
        const destination = await destinationAt(plan.folder, signal);
        await (plan.partitioned ? toPartitions : toFiles)(world, watches, destination, plan).finally(destination.close);
      });
    for (const watch of watches) await warnIfStale(world, watch);
  });
}

async function toOutput(world: World, watches: Watch[], plan: ExportPlan): Promise<void> {
  if (process.stdout.isTTY)
    throw new InputError('Send --out - to a file or a pipe. "rows" and "changes" print for a terminal.');
  const { bytes, counts } = await singleFile(world, watches, plan);
  await pipeline(bytes, process.stdout, { end: false });
  warnOfLimits(counts);
}

async function toFiles(world: World, watches: Watch[], destination: Destination, plan: ExportPlan): Promise<void> {
  for await (const file of exportFiles(world, watches, destination, plan)) {
    print(`${file.location}: ${counted(file.records, NOUNS[plan.data])}`);
    warnOfLimits(file);
  }
}

async function toPartitions(world: World, watches: Watch[], destination: Destination, plan: ExportPlan): Promise<void> {
  for (const watch of watches) {
    const { files, inexactAmounts, manifest } = await exportPartitions(world, watch, destination);
    const changes = Object.values(manifest.changes).reduce((sum, { records }) => sum + records, 0);
    const days = counted(Object.keys(manifest.snapshots).length, "day");
    print(`${watch.name}: ${counted(changes, "change")} and the rows of ${days}; ${counted(files, "file")} updated`);
    warnOfLimits({ inexactAmounts });
  }
  if (plan.selection.all && (await exportCatalog(world, destination, world.clock.nowMs())))
    print("The catalogue: today's products and offers");
}

function warnOfLimits({ inexactAmounts, sheets = 0 }: Partial<Encoded["counts"]>): void {
  if (inexactAmounts)
    say(
      `${counted(inexactAmounts, "amount")} did not fit Parquet's ${DECIMAL.scale} decimals exactly. CSV and JSON Lines keep every digit.`,
    );
  if (sheets > 1) say(`The records are more than a sheet holds, so the workbook has ${sheets} sheets.`);
}

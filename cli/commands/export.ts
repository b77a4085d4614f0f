import { pipeline } from "node:stream/promises";
import { counted, type Destination, type Watch, type World } from "../../shared/app/basics.ts";
import { DECIMAL } from "../../shared/app/deployment.ts";
import { InputError } from "../../shared/app/errors.ts";
import {
  checkRequest,
  type Encoding,
  type ExportRequest,
  exportable,
  exportCatalog,
  exportFiles,
  exportOf,
  exportPartitions,
} from "../../shared/app/exports.ts";
import { selectWatches } from "../../shared/app/history.ts";
import type { StoreOptions } from "../input/options.ts";
import { type PeriodOptions, periodFrom, type SelectionOptions, selectionFrom } from "../input/selection.ts";
import { destinationAt, withWorld } from "../input/world.ts";
import { warnIfStale } from "../print/stale.ts";
import { print, say } from "../print/terminal.ts";

interface Options extends StoreOptions, SelectionOptions, PeriodOptions, Partial<Encoding> {
  out: string;
  changes?: boolean;
  prices?: boolean;
  partitioned?: boolean;
  force?: boolean;
}

const NOUNS = { rows: "row", changes: "change", prices: "price" };

export function exportData(name: string | undefined, options: Options): Promise<void> {
  checkOut(options);
  const request = requestFrom(options);
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const watches = await exportable(world, await selectWatches(world, selectionFrom(name, options)), request);
    if (!watches.length) say("There are no watches to export.");
    else if (options.out === "-") await toOutput(world, watches, request);
    else
      await withDestination(options.out, (destination) =>
        options.partitioned
          ? toPartitions(world, watches, destination, !!options.all)
          : toFiles(world, watches, destination, request),
      );
    for (const watch of watches) await warnIfStale(world, watch);
  });
}

const IN_S3 = /^s3:\/\//i;

function checkOut({ out, partitioned, format }: Options): void {
  if (!out || (/^([a-z][a-z0-9+.-]+:\/|s3:)/i.test(out) && !IN_S3.test(out)))
    throw new InputError(`--out "${out}" is neither a folder nor of the form s3://BUCKET/FOLDER.`);
  if (partitioned && (out === "-" || (format ?? "parquet") !== "parquet"))
    throw new InputError("--partitioned writes Parquet files, to a folder or S3. Check --format and --out.");
  if (/\.(csv|jsonl?|parquet|xlsx)$/i.test(out))
    throw new InputError(
      `--out takes a folder, and "${out}" looks like a file. To choose a file's name, redirect --out - to it.`,
    );
}

function requestFrom(options: Options): ExportRequest & Pick<Options, "force"> {
  const { changes, prices, format, dialect, force } = options;
  const data = changes ? "changes" : prices ? "prices" : "rows";
  return { ...checkRequest({ data, format: format ?? "csv", dialect, period: periodFrom(options) }), force };
}

async function toOutput(world: World, [watch, other]: Watch[], request: ExportRequest): Promise<void> {
  if (!watch || other)
    throw new InputError("Standard output takes one watch. Give a folder to --out, for a file each.");
  if (process.stdout.isTTY)
    throw new InputError('Send --out - to a file or a pipe. "rows" and "changes" print for a terminal.');
  const { bytes, counts } = await exportOf(world, watch, request);
  await pipeline(bytes, process.stdout, { end: false });
  warnIfInexact(counts.inexactAmounts);
}

async function toFiles(
  world: World,
  watches: Watch[],
  destination: Destination,
  request: ExportRequest,
): Promise<void> {
  for await (const { location, records, inexactAmounts } of exportFiles(world, watches, destination, request)) {
    print(`${location}: ${counted(records, NOUNS[request.data])}`);
    warnIfInexact(inexactAmounts);
  }
}

async function toPartitions(world: World, watches: Watch[], destination: Destination, isAll: boolean): Promise<void> {
  for (const watch of watches) {
    const { files, inexactAmounts, manifest } = await exportPartitions(world, watch, destination);
    const changes = Object.values(manifest.changes).reduce((sum, { records }) => sum + records, 0);
    const days = counted(Object.keys(manifest.snapshots).length, "day");
    print(`${watch.name}: ${counted(changes, "change")} and the rows of ${days}; ${counted(files, "file")} updated`);
    warnIfInexact(inexactAmounts);
  }
  if (isAll && (await exportCatalog(world, destination, world.clock.nowMs())))
    print("The catalogue: today's products and offers");
}

/** Ctrl-C ends the file in hand cleanly, with neither a draft nor the parts of an upload left behind. */
async function withDestination(out: string, work: (destination: Destination) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const destination = await destinationAt(out, stopping.signal);
  process.once("SIGINT", stop).once("SIGTERM", stop);
  try {
    await work(destination);
  } catch (error) {
    if (!stopping.signal.aborted) throw error;
    say("Stopped. No file was left half written.");
    process.exitCode = 130;
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    destination.close();
  }
}
function warnIfInexact(count: number): void {
  if (count)
    say(
      `${counted(count, "amount")} did not fit Parquet's ${DECIMAL.scale} decimals exactly. CSV and JSON Lines keep every digit.`,
    );
}

import { resolve } from "node:path";
import { InputError, OptionError } from "../errors.ts";
import { parsePeriod } from "../history/period.ts";
import type { Selection } from "../history/select.ts";
import { EXPORT_FORMATS, type ExportChoices } from "../model/export.ts";
import { isInS3 } from "../ports/destination.ts";
import type { World } from "../ports/world.ts";
import { dayIn } from "../time.ts";
import { checkRequest, type ExportRequest } from "./stream.ts";

/** An export's choices, checked, as they stand at one moment. */
export interface ExportPlan extends ExportRequest {
  selection: Selection;
  folder: string;
  /** The one file that holds every watch. Without it, each has its own. */
  file: string | undefined;
  partitioned: boolean;
  force: boolean;
}

/** As a place, standard output. */
export const PIPE = "-";

const FILE = /^(.*[/\\])?([^/\\]*\.(csv|jsonl?|parquet|xlsx?))$/i;
const NOT_PARTITIONED = ["changes", "prices", "since", "until", "dialect", "force"] as const;

/** Days are those of `timeZone`, by default this machine's. */
export function planOf(choices: ExportChoices, nowMs: number, timeZone?: string): ExportPlan {
  const { watch: name, tag: tags, all, changes, prices, dialect, since, until } = choices;
  if (changes && prices) throw new InputError("An export holds changes or prices, not both.");
  const { folder, file, extension } = placeOf(choices.out.replaceAll("{date}", dayIn(timeZone, nowMs)));
  if (choices.partitioned) checkPartitioned(choices, file);
  const request = checkRequest({
    data: changes ? "changes" : prices ? "prices" : "rows",
    format: formatOf(choices, extension),
    dialect,
    period: parsePeriod(since, until, nowMs, timeZone),
  });
  const switches = { partitioned: !!choices.partitioned, force: !!choices.force };
  return { ...request, ...switches, selection: { name, tags, all }, folder, file };
}

/** A place as a schedule keeps it, which means the same to a process that runs in another folder. */
export function lastingPlace({ isAway }: World, out: string): string {
  checkPlace(out);
  if (isInS3(out)) return out.replace(/^s3/i, "s3");
  if (isAway)
    throw new OptionError(
      "out",
      "is a folder, and a stack has none. Give an address below reports/ in its export bucket.",
    );
  // A closing slash makes a folder of what is named like a file.
  return resolve(out) + (FILE.test(resolve(out)) && !FILE.test(out) ? "/" : "");
}

/** Refuses what only looks like an address in S3, and would become a folder of that name. */
function checkPlace(out: string): void {
  if (!out.trim() || (/^([a-z][a-z0-9+.-]+:\/|s3:)/i.test(out) && !isInS3(out)))
    throw new OptionError("out", `"${out}" is neither a folder nor of the form s3://BUCKET/FOLDER.`);
}

function placeOf(out: string): Pick<ExportPlan, "folder" | "file"> & { extension?: string | undefined } {
  checkPlace(out);
  if (out === PIPE) return { folder: "", file: PIPE };
  const [, folder = ".", file, extension] = FILE.exec(out) ?? [];
  const isBucket = /^s3:\/\/$/i.test(folder);
  return file && !isBucket ? { folder, file, extension: extension?.toLowerCase() } : { folder: out, file: undefined };
}

function formatOf({ format, partitioned, out }: ExportChoices, extension: string | undefined): ExportPlan["format"] {
  if (extension === undefined) return format ?? (partitioned ? "parquet" : "csv");
  const named = EXPORT_FORMATS.find((one) => one === extension);
  if (named && named === (format ?? named)) return named;
  const endings = (format ? [format] : EXPORT_FORMATS).map((one) => `.${one}`).join(" or ");
  throw new OptionError("out", `"${out}" would not hold what its name says. End it in ${endings}.`);
}

function checkPartitioned(choices: ExportChoices, file: string | undefined): void {
  if (file || (choices.format ?? "parquet") !== "parquet")
    throw new OptionError("partitioned", "writes Parquet files, to a folder or S3, and to no single file.");
  const other = NOT_PARTITIONED.find((name) => choices[name]);
  if (other) throw new OptionError(other, "is not for partitioned tables, which hold each day's changes and rows.");
}

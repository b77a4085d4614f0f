import { counted } from "../../shared/app/basics.ts";
import type { ExportOutcome } from "../../shared/app/scheduled-exports.ts";

const MOST_NAMED = 5;

export function describeExport({ name, place, files, records, stale, error }: ExportOutcome): string {
  if (error !== null) return `The export "${name}" failed. ${error}`;
  const content = records ? `${counted(records, "record")} in ${counted(files, "file")}` : counted(files, "file");
  const names = stale.slice(0, MOST_NAMED).join(", ") + (stale.length > MOST_NAMED ? " and others" : "");
  const doubt = names && ` Rows of ${names} may be out of date or missing. "wrapwatch show" says why.`;
  return `The export "${name}" wrote ${content} to ${place}.${doubt}`;
}

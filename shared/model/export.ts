import type { Times } from "./schedule.ts";

export const EXPORT_FORMATS = ["csv", "jsonl", "parquet", "xlsx"] as const;
export const CSV_DIALECTS = ["excel", "excel-semicolon", "plain"] as const;

/** What to export, and where to, as a person types it. */
export interface ExportChoices {
  /** The watches are chosen by one of these three. */
  watch?: string | undefined;
  tag?: string[] | undefined;
  all?: boolean | undefined;
  /** With neither, the current rows. */
  changes?: boolean | undefined;
  prices?: boolean | undefined;
  format?: (typeof EXPORT_FORMATS)[number] | undefined;
  dialect?: (typeof CSV_DIALECTS)[number] | undefined;
  /** A folder or a file, here or in S3. `{date}` in it is the day of the export. */
  out: string;
  since?: string | undefined;
  until?: string | undefined;
  partitioned?: boolean | undefined;
  force?: boolean | undefined;
}

export const SCHEDULED_EXPORT_FORMAT = 1;

export interface ScheduledExport extends Times {
  format: typeof SCHEDULED_EXPORT_FORMAT;
  /** In lower case. */
  name: string;
  choices: ExportChoices;
  /** Of the watch that it names, which it follows through a rename. */
  watchId?: string | undefined;
  /** A copy stands by while its original runs. */
  state: "active" | "paused" | "standby";
  lastWrittenMs?: number | undefined;
  /** Absent since its last success. */
  failing?: { count: number; sinceMs: number; error: string } | undefined;
  /** Runs that began and never ended. */
  begun?: number | undefined;
}

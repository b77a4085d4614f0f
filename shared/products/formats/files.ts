import { buffer } from "node:stream/consumers";
import { encodeFile, MEDIA_TYPES } from "../../exports/formats/formats.ts";
import type { ReportFile } from "../../model/catalog.ts";
import { reasonText, type Wording } from "../../reasons.ts";
import type { Report } from "../report/report.ts";
import { reportColumns } from "./columns.ts";
import { pageOfReport } from "./page.ts";
import { ratesText } from "./sheets.ts";

/** What was converted, assumed or left out. */
export const REPORT_MEDIA_TYPES: Record<ReportFile, string> = {
  csv: MEDIA_TYPES.csv,
  html: "text/html; charset=utf-8",
  xlsx: MEDIA_TYPES.xlsx,
};

/** Only the products that are undercut or below their minimum. */
export const undercutOnly = (whole: Report): Report => ({
  ...whole,
  allLines: whole.lines,
  lines: whole.lines.filter((line) => line.undercut || line.belowMap),
});

export const notesOf = (report: Report, wording: Wording): string[] => [
  ...ratesText(report),
  ...report.remarks.map((remark) => reasonText(wording, remark)),
];

export async function fileOfReport(report: Report, format: ReportFile, wording: Wording): Promise<Uint8Array> {
  if (format === "csv") return buffer(encodeFile(reportColumns(report), report.lines, { format }).bytes);
  if (format === "html") return Buffer.from(pageOfReport(report, notesOf(report, wording)));
  return (await import("./workbook.ts")).workbookOf(report, notesOf(report, wording));
}

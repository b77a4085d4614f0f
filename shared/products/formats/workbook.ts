import writeXlsxFile, { type CellObject } from "write-excel-file/node";
import type { Report } from "../report/report.ts";
import {
  type Cell,
  changesSheet,
  headlineOf,
  LEGEND,
  offersSheet,
  productsSheet,
  type Sheet,
  shopsSheet,
} from "./sheets.ts";

const TONES: Record<NonNullable<Cell["tone"]>, CellObject> = {
  bad: { textColor: "#991B1B", backgroundColor: "#FEE2E2" },
  good: { textColor: "#166534" },
  muted: { textColor: "#6B7280", fontStyle: "italic" },
};

const WIDEST = 50;
/** XML cannot hold these, and a cell holds only so much. */
const UNWRITABLE = /[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu;
const LONGEST_TEXT = 32_000;

const writable = (text: string): string => text.slice(0, LONGEST_TEXT).replace(UNWRITABLE, " ");

/** A price that is out of the comparison is text, so that no formula takes it for the lowest. */
function cellOf({ text, number, tone, note }: Cell): CellObject {
  const style = tone && (text || note) ? TONES[tone] : {};
  if (number && !(tone === "muted" && note))
    return { ...style, type: Number, value: number.value, format: number.format };
  return { ...style, type: String, value: writable(text && note ? `${text} (${note})` : text || (note ?? "")) };
}

function sheetOf({ title, header, rows }: Sheet) {
  const data = rows.map((cells) => cells.map(cellOf));
  const widthOf = (name: string, at: number): number =>
    rows.reduce((widest, cells, row) => {
      const { value } = data[row]?.[at] ?? {};
      return Math.max(widest, (typeof value === "string" ? value : (cells[at]?.text ?? "")).length);
    }, name.length);
  const heading = (name: string): CellObject => ({
    value: writable(name),
    fontWeight: "bold",
    backgroundColor: "#E5E7EB",
  });
  return {
    sheet: title,
    data: [header.map(heading), ...data],
    columns: header.map((name, at) => ({ width: Math.min(WIDEST, widthOf(name, at) + 3) })),
    stickyRowsCount: 1,
  };
}

/** `notes` say what was converted, assumed or left out. */
export function workbookOf(report: Report, notes: string[]): Promise<Uint8Array> {
  const products = productsSheet(report);
  const others = [...new Set(report.lines.flatMap(({ other }) => Object.keys(other)))];
  const whole: Sheet = {
    ...products,
    header: [...products.header, "GTIN-14", ...others],
    rows: report.lines.map(({ gtin14, other }, at) => [
      ...(products.rows[at] ?? []),
      ...[gtin14, ...others.map((name) => other[name])].map((text) => ({ text: text ?? "" })),
    ]),
  };
  const about = [`${headlineOf(report)}, at ${report.at.slice(0, 16).replace("T", " ")} UTC.`, LEGEND, ...notes];
  const sheets = [whole, changesSheet(report), shopsSheet(report), offersSheet(report)].map(sheetOf);
  const last = {
    ...sheetOf({ title: "Notes", header: ["Notes"], rows: about.map((text) => [{ text }]) }),
    columns: [{ width: 140 }],
  };
  return writeXlsxFile([...sheets, last]).toBuffer();
}

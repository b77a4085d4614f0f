// A workbook (ECMA-376) that is zipped as its rows come, so that its size does not count against memory.

import Big from "big.js";
import { Zip, ZipDeflate } from "fflate";
import { InputError } from "../../errors.ts";
import { letterOf } from "../../files/product-cells.ts";
import { sumBy } from "../../lists.ts";
import { batched } from "../../streams.ts";
import { quoted } from "../../text.ts";
import { DAY_MS } from "../../time.ts";
import type { ColumnType, ExportCell, ExportColumn } from "./columns.ts";

/** Excel's own. */
export const SHEET_LIMITS = { rows: 1_048_576, columns: 16_384, characters: 32_767, digits: 15 };
/** A zip without its 64-bit extension counts to 4 GiB, for a file and for each of its parts. */
const [MOST_FILE_BYTES, MOST_SHEET_BYTES] = [4e9, 2e9];
const ROWS_AT_ONCE = 200;
const MOST_DECIMALS = 8;
const WIDTH = { time: 24, least: 10, most: 50 };
/** Excel counts days from the end of 1899. */
const DAYS_BEFORE_1970 = 25_569;

const HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** The places of cell formats in `styles`. An amount's is `amount` plus its number of decimals. */
const STYLE = { text: 1, heading: 2, time: 3, amount: 4 };

/** Rows past a sheet's last go on in a further one, of which `onSheet` hears. What no cell can hold is refused. */
export async function* xlsxBytes<Item>(
  columns: ExportColumn<Item>[],
  items: AsyncIterable<Item> | Iterable<Item>,
  onSheet: () => void,
  mostRows = SHEET_LIMITS.rows,
): AsyncIterable<Uint8Array> {
  if (columns.length > SHEET_LIMITS.columns)
    throw tooLarge(`There are ${columns.length} columns, and a sheet holds ${SHEET_LIMITS.columns}.`);
  const book = new Workbook(columns, mostRows, onSheet);
  for await (const batch of batched(items, ROWS_AT_ONCE)) {
    book.add(batch.map((item) => columns.map(({ cell }) => cell(item))));
    yield* book.drain();
  }
  book.end();
  yield* book.drain();
}

const tooLarge = (problem: string): InputError =>
  new InputError(`${problem} CSV, JSON Lines and Parquet have no such limit.`);

type Heading = Pick<ExportColumn<never>, "name" | "type">;

class Workbook {
  private readonly zipped: Uint8Array[] = [];
  private readonly zip = new Zip((error, bytes) => {
    if (error) throw error;
    this.zipped.push(bytes);
  });
  private readonly letters: string[];
  private sheet: { part: ZipDeflate; rows: number; bytes: number } | undefined;
  private sheets = 0;
  private records = 0;
  private bytes = 0;

  constructor(
    private readonly columns: Heading[],
    private readonly mostRows: number,
    private readonly onSheet: () => void,
  ) {
    this.letters = columns.map((_, at) => letterOf(at));
  }

  add(rows: ExportCell[][]): void {
    for (let from = 0; from < rows.length; ) {
      const { sheet: last, mostRows } = this;
      const sheet = last && last.rows < mostRows && last.bytes < MOST_SHEET_BYTES ? last : this.nextSheet(rows);
      const fitting = rows.slice(from, from + mostRows - sheet.rows);
      const bytes = Buffer.from(fitting.map((cells) => this.rowXml(cells, ++sheet.rows)).join(""));
      sheet.part.push(bytes);
      sheet.bytes += bytes.length;
      from += fitting.length;
    }
  }

  end(): void {
    if (!this.sheet) this.nextSheet([]);
    this.endSheet();
    for (const [name, xml] of Object.entries(otherParts(this.sheets)))
      this.part(name).push(Buffer.from(HEAD + xml), true);
    this.zip.end();
  }

  drain(): Uint8Array[] {
    this.bytes += sumBy(this.zipped, ({ length }) => length);
    if (this.bytes > MOST_FILE_BYTES) throw tooLarge("The workbook would be over 4 GB.");
    return this.zipped.splice(0);
  }

  private part(name: string): ZipDeflate {
    const part = new ZipDeflate(name, { level: 3 });
    this.zip.add(part);
    return part;
  }

  /** Its columns are as wide as the `sample` needs, and its headings stay in view. */
  private nextSheet(sample: ExportCell[][]): NonNullable<Workbook["sheet"]> {
    this.endSheet();
    this.onSheet();
    const part = this.part(`xl/worksheets/sheet${++this.sheets}.xml`);
    const widths = this.columns.map(
      (column, at) => `<col min="${at + 1}" max="${at + 1}" width="${widthOf(column, sample, at)}" customWidth="1"/>`,
    );
    const headings = this.columns.map(({ name }, at) => textXml(`${this.letters[at]}1`, name, STYLE.heading));
    const pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
    const view = `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews>`;
    const start = `<cols>${widths.join("")}</cols><sheetData><row r="1">${headings.join("")}</row>`;
    part.push(Buffer.from(`${HEAD}<worksheet ${MAIN}>${view}${start}`));
    this.sheet = { part, rows: 1, bytes: 0 };
    return this.sheet;
  }

  private endSheet(): void {
    this.sheet?.part.push(Buffer.from("</sheetData></worksheet>"), true);
  }

  private rowXml(cells: ExportCell[], row: number): string {
    this.records++;
    const xml = this.columns.map(({ name, type }, at) => {
      const cell = cells[at] ?? "";
      if (typeof cell === "string" && cell.length > SHEET_LIMITS.characters)
        throw tooLarge(
          `The ${quoted(name)} of record ${this.records} has ${cell.length} characters, and a cell holds ${SHEET_LIMITS.characters}.`,
        );
      return cell === "" ? "" : cellXml(`${this.letters[at]}${row}`, cell, type);
    });
    return `<row r="${row}">${xml.join("")}</row>`;
  }
}

function widthOf({ name, type }: Heading, sample: ExportCell[][], at: number): number {
  const lengths = type === "time" ? [WIDTH.time] : sample.map((cells) => String(cells[at] ?? "").length);
  return Math.min(WIDTH.most, Math.max(WIDTH.least, name.length, ...lengths) + 2);
}

function cellXml(place: string, cell: string | number, type: ColumnType): string {
  const figure = (style: number, value: string | number): string => `<c r="${place}" s="${style}"><v>${value}</v></c>`;
  if (type === "time") return figure(STYLE.time, Date.parse(String(cell)) / DAY_MS + DAYS_BEFORE_1970);
  // Excel would round a longer number, so that stays text.
  if (type === "text" || new Big(cell).c.length > SHEET_LIMITS.digits) return textXml(place, String(cell), STYLE.text);
  // The general format writes twelve digits or more with an exponent.
  if (type === "number") return figure(Number.isInteger(cell) ? STYLE.amount : 0, cell);
  return figure(STYLE.amount + Math.min(String(cell).split(".")[1]?.length ?? 0, MOST_DECIMALS), cell);
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
/** What XML cannot hold, or would not give back, is written as `_x000D_`. So a text of that form is escaped too. */
const ESCAPED = /[&<>]|_(?=x[\da-f]{4}_)|[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/giu;

const escaped = (character: string): string =>
  ENTITIES[character] ?? `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;

/** A string cell is never a formula, and its format keeps it from becoming one, or a number, when it is edited. */
const textXml = (place: string, text: string, style: number): string =>
  `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${text.replace(ESCAPED, escaped)}</t></is></c>`;

/** Formats below 164 are built in, and 49 is that of text. */
function styles(): string {
  const amounts = Array.from({ length: MOST_DECIMALS + 1 }, (_, decimals) => (0).toFixed(decimals));
  const codes = ["yyyy\\-mm\\-dd\\ hh:mm:ss\\ &quot;UTC&quot;", ...amounts];
  const list = (name: string, members: string[]): string =>
    `<${name} count="${members.length}">${members.join("")}</${name}>`;
  const format = (id: number, font = 0): string =>
    `<xf numFmtId="${id}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const fill = (pattern: string): string => `<fill><patternFill patternType="${pattern}"/></fill>`;
  const numberFormats = codes.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`);
  return [
    `<styleSheet ${MAIN}>`,
    list("numFmts", numberFormats),
    list("fonts", [font(""), font("<b/>")]),
    list("fills", [fill("none"), fill("gray125")]),
    list("borders", ["<border><left/><right/><top/><bottom/><diagonal/></border>"]),
    list("cellStyleXfs", ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>']),
    list("cellXfs", [format(0), format(49), format(49, 1), ...codes.map((_, at) => format(164 + at))]),
    list("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    "</styleSheet>",
  ].join("");
}

/** By name, the parts that hold the sheets together. */
function otherParts(sheets: number): Record<string, string> {
  const each = (xml: (sheet: number) => string): string =>
    Array.from({ length: sheets }, (_, at) => xml(at + 1)).join("");
  const relations = (xml: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  const relation = (id: string, type: string, target: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const typeOf = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const names = each((sheet) => `<sheet name="Sheet${sheet}" sheetId="${sheet}" r:id="rId${sheet}"/>`);
  return {
    "xl/styles.xml": styles(),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${names}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      each((sheet) => relation(`rId${sheet}`, "worksheet", `worksheets/sheet${sheet}.xml`)) +
        relation(`rId${sheets + 1}`, "styles", "styles.xml"),
    ),
    "_rels/.rels": relations(relation("rId1", "officeDocument", "xl/workbook.xml")),
    "[Content_Types].xml": [
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
      '<Default Extension="xml" ContentType="application/xml"/>',
      typeOf("workbook", "sheet.main") + typeOf("styles", "styles"),
      each((sheet) => typeOf(`worksheets/sheet${sheet}`, "worksheet")),
      "</Types>",
    ].join(""),
  };
}

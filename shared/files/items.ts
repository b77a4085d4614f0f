import { isMembers } from "../json.ts";
import { maxBy } from "../lists.ts";
import type { Item } from "../matching/match.ts";
import { gtin14 } from "../values/gtin.ts";
import { bodyRows } from "./body.ts";
import { isDamaged, trimValue } from "./cells.ts";
import { filledCells } from "./header.ts";
import { isJson, valuesOfJson } from "./json.ts";
import { splitTable } from "./layout.ts";
import { roleOfHeader } from "./product-columns.ts";
import { decodeText, kindOfFile, quotedCell, refusalAt, type SourceRow } from "./source.ts";
import { readWorkbook } from "./workbook.ts";

export interface ItemTable {
  items: (Item & { id: string | number })[];
  /** What could not be used, and why. */
  warnings: string[];
}

const FIELDS = ["id", "name", "brand", "model", "gtin"] as const;
type Field = (typeof FIELDS)[number];

/** A row's values by field. Its line, if the file has lines, is its id when it has no other. */
interface GivenItem {
  line: number | undefined;
  values: Partial<Record<Field, unknown>>;
}

const MAX_MEGABYTES = 50;
const MAX_ROWS = 200_000;
const MAX_TITLE_ROWS = 20;
const NOTHING = /^(?:[-–—?]|n\/?a|none|null|nan)?$/i;
const ADVICE = 'Head the products\' names "name". "id", "brand", "model" and "gtin" are optional.';

/** For each field, the place of the header that names it best. */
function columnsOf(headers: string[]): [Field, number][] {
  const roles = headers.map((header) => roleOfHeader(header));
  return FIELDS.flatMap((field): [Field, number][] => {
    const exact = headers.findIndex((header) => header.trim().toLowerCase() === field);
    const named = [...roles.keys()].filter((at) => roles[at]?.role === (field === "id" ? "sku" : field));
    const column = exact >= 0 ? exact : maxBy(named, (at) => -(roles[at]?.rank ?? 0));
    return column === undefined ? [] : [[field, column]];
  });
}

function itemsOfRows(rows: SourceRow[], fileName: string): GivenItem[] {
  const header = maxBy(rows.slice(0, MAX_TITLE_ROWS), ({ cells }) => columnsOf(cells).length);
  if (!header) return [];
  const columns = columnsOf(header.cells);
  if (!columns.some(([field]) => field === "name" || field === "gtin"))
    throw refusalAt(fileName, header.line, `no column holds names or barcodes. ${ADVICE}`);
  return bodyRows(header, rows.slice(rows.indexOf(header) + 1)).map(({ line, cells, fault }) => {
    if (fault) throw refusalAt(fileName, line, fault);
    if (filledCells({ line, cells: cells.slice(header.cells.length) }).length) {
      const advice = 'Put quotation marks round a value that holds the separator, as in "Cola 1,5 l".';
      throw refusalAt(fileName, line, `the row has more cells than the header. ${advice}`);
    }
    return { line, values: Object.fromEntries(columns.map(([field, at]) => [field, cells[at]])) };
  });
}

function itemsOfJson(text: string, fileName: string): GivenItem[] {
  const objects = valuesOfJson(text, fileName).map(({ value, line }) => {
    if (isMembers(value)) return { value, line };
    throw refusalAt(fileName, line, 'the values have no names. Give objects such as {"id": 1, "name": "Kettle"}.');
  });
  const keys = [...new Set(objects.flatMap(({ value }) => Object.keys(value)))];
  const columns = columnsOf(keys);
  return objects.map(({ value, line }) => ({
    line,
    values: Object.fromEntries(columns.map(([field, at]) => [field, value[keys[at] as string]])),
  }));
}

function textOf(value: unknown): string {
  // A brand in schema.org, and a link in the rows of a watch.
  const plain = isMembers(value) ? (value.name ?? value.text) : value;
  const text = typeof plain === "string" || typeof plain === "number" ? trimValue(String(plain)) : "";
  return NOTHING.test(text) ? "" : text;
}

function tableOf(given: GivenItem[], fileName: string): ItemTable {
  const hasIds = given.some(({ values }) => textOf(values.id));
  const ids = new Set<string>();
  const [items, empty, badCodes]: [ItemTable["items"], number[], number[]] = [[], [], []];
  for (const [at, { line, values }] of given.entries()) {
    const refuse = (fault: string) => refusalAt(fileName, line, line ? fault : `in item ${at + 1}, ${fault}`);
    const [id = "", name = "", brand, model, code = ""] = FIELDS.map((field) => textOf(values[field]));
    const gtin = gtin14(code.replace(/[.,]0+$|(?<=\d)[.,](?=\d{3}\b)/g, ""));
    if (code && !gtin) badCodes.push(at);
    if (!name && !gtin && !model) {
      empty.push(at);
      continue;
    }
    if (hasIds && !id) throw refuse("the id is missing. Give every row one, or leave them all out.");
    if (isDamaged(id) || (typeof values.id === "number" && values.id > Number.MAX_SAFE_INTEGER))
      throw refuse(`the id ${quotedCell(id)} has lost digits. Save the ids as text.`);
    if (hasIds && ids.has(id)) throw refuse(`the id ${quotedCell(id)} is used twice. Give each row its own.`);
    ids.add(id);
    const own = typeof values.id === "number" ? values.id : id;
    items.push({ id: hasIds ? own : (line ?? at + 1), name, brand, model: isDamaged(model ?? "") ? "" : model, gtin });
  }
  if (!items.length) throw refusalAt(fileName, undefined, `there are no products in it. ${ADVICE}`);
  const warning = ([first, ...others]: number[], problem: string): string[] => {
    if (first === undefined) return [];
    const line = given[first]?.line;
    const where = `${line ? "" : `in item ${first + 1}, `}${problem}${others.length ? ` So too in ${others.length} more.` : ""}`;
    return [refusalAt(fileName, line, where).message];
  };
  const warnings = [
    ...warning(badCodes, "the barcode is wrong, or a spreadsheet has rounded it, so only the name is matched."),
    ...warning(empty, "there is no name, model or barcode, so the row is left out."),
  ];
  return { items, warnings };
}

async function givenItems(bytes: Uint8Array, fileName: string): Promise<GivenItem[]> {
  if (kindOfFile(bytes, fileName, MAX_MEGABYTES) === "workbook")
    return itemsOfRows(await readWorkbook(bytes, fileName), fileName);
  const text = decodeText(bytes, fileName, { scraped: true });
  return isJson(text, fileName) ? itemsOfJson(text, fileName) : itemsOfRows(splitTable(text, fileName), fileName);
}

/** Reads the products to match from CSV, xlsx, JSON or JSON Lines. Other columns are passed over. */
export async function readItems(bytes: Uint8Array, fileName: string): Promise<ItemTable> {
  const given = await givenItems(bytes, fileName);
  if (given.length > MAX_ROWS)
    throw refusalAt(
      fileName,
      undefined,
      `it has ${given.length} rows, and the limit is ${MAX_ROWS}. Match it in parts.`,
    );
  return tableOf(given, fileName);
}

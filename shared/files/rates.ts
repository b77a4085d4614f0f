import { Parser } from "htmlparser2";
import type { Rates } from "../model/catalog.ts";
import { currenciesOf } from "../values/currencies.ts";
import { splitTable } from "./layout.ts";
import { decodeText, kindOfFile, quotedCell, refusalAt, type SourceRow } from "./source.ts";
import { readWorkbook } from "./workbook.ts";

const ADVICE =
  'Give a line for each currency with its units for one unit of yours, and yours with 1: "EUR,1", "GBP,0.85".';

/** Reads exchange rates from the ECB's XML, or from a table of currencies and rates. */
export async function readRates(bytes: Uint8Array, fileName: string): Promise<Rates> {
  if (kindOfFile(bytes, fileName) === "workbook") return ratesOfTable(await readWorkbook(bytes, fileName), fileName);
  const text = decodeText(bytes, fileName);
  return /^\s*</.test(text) ? ratesOfEcb(text, fileName) : ratesOfTable(splitTable(text, fileName), fileName);
}

/** A file of several days has the newest first. */
function ratesOfEcb(xml: string, fileName: string): Rates {
  const days: string[] = [];
  const perUnit: Record<string, string> = {};
  const onopentag = (_: string, { time, currency = "", rate = "" }: Record<string, string>): void => {
    if (time) days.push(time);
    if (days.length === 1 && /^[A-Z]{3}$/.test(currency) && /^\d+(\.\d+)?$/.test(rate) && Number(rate))
      perUnit[currency] = rate;
  };
  new Parser({ onopentag }, { xmlMode: true }).end(xml);
  const [day = ""] = days;
  if (!/^\d{4}-\d\d-\d\d$/.test(day) || !Object.keys(perUnit).length)
    throw refusalAt(fileName, undefined, "this is not the ECB's file of reference rates.");
  return { source: fileName, day, perUnit: { ...perUnit, EUR: "1" } };
}

function ratesOfTable(rows: SourceRow[], fileName: string): Rates {
  const perUnit: Record<string, string> = {};
  // Beside "0.85", the comma of "1,450" is no decimal mark.
  const hasPoints = rows.some(({ cells }) => cells.some((cell) => /^\d+\.\d+$/.test(cell)));
  for (const { line, cells } of rows) {
    const codes = cells
      .map((cell) => cell.toUpperCase())
      .filter((cell) => /^[A-Z]{3}$/.test(cell) && currenciesOf(cell).length);
    const figures = cells.filter((cell) => /^\d[\d.,]*$/.test(cell) && !/^\d\d?\.\d\d?\.\d+$/.test(cell));
    const [[code], [figure = ""]] = [codes, figures];
    if (!code || !cells.some((cell) => /\d/.test(cell))) continue;
    const rate = hasPoints ? figure : figure.replace(",", ".");
    if (codes.length > 1 || figures.length !== 1 || !/^\d+(\.\d+)?$/.test(rate) || !Number(rate) || code in perUnit)
      throw refusalAt(
        fileName,
        line,
        `${quotedCell(cells.join(" "))} is not one new currency with its rate. ${ADVICE}`,
      );
    perUnit[code] = rate;
  }
  if (Object.keys(perUnit).length < 2 || !Object.values(perUnit).some((rate) => Number(rate) === 1))
    throw refusalAt(fileName, undefined, `it is not clear which currency the rates are for. ${ADVICE}`);
  return { source: fileName.replace(/^.*[\\/]/, ""), day: null, perUnit };
}

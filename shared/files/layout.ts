import { cleanRows } from "./cells.ts";
import { splitDelimited } from "./delimited.ts";
import { filledCells, findHeader, hasCommonName, valueInHeader } from "./header.ts";
import { isDrawnTable, splitDrawnTable, splitSpaced } from "./pasted.ts";
import type { SourceRow } from "./source.ts";

type Splitter = (text: string) => SourceRow[];

const DECLARED_DELIMITER = /^"?sep=([^\n"])"?[,;\t]*(?=\n)/i;
/** Enough for a title, a header and the rows that tell one layout from another. */
const SAMPLE_LINES = 100;

function splitAt(delimiter: string): Splitter {
  return (text) => splitDelimited(text, delimiter);
}

/** Where two fit equally well the earlier wins: a comma is the likeliest to be part of a value. */
const DELIMITED: Splitter[] = [splitAt("\t"), splitAt(";"), splitAt(","), splitAt("|")];

/** How much like a table of several columns these rows are; 0 when they are not. */
export function tableScore(rows: SourceRow[]): number {
  const [header, ...body] = rows.slice(findHeader(rows));
  if (!header || filledCells(header).length < 2) return 0;
  const regular = body.filter(({ cells, fault }) => !fault && cells.length === header.cells.length);
  const isNamed = !valueInHeader(header, body[0]);
  return 1 + regular.length / Math.max(body.length, 1) + (isNamed ? 1 : 0) + (isNamed && hasCommonName(header) ? 1 : 0);
}

/** Splits a table in text into its rows that are not empty, whatever parts its columns. */
export function splitTable(text: string, fileName: string): SourceRow[] {
  if (!DECLARED_DELIMITER.test(text) && isDrawnTable(text)) return cleanRows(splitDrawnTable(text));
  // In a single column, only CSV gives a comma a meaning.
  return splitByBest(text, [...DELIMITED, splitSpaced], splitAt(/\.csv$/i.test(fileName) ? "," : "\t"));
}

/** The same for a file that a program wrote, in which one character parts the columns. */
export const splitCsv = (text: string): SourceRow[] => splitByBest(text, DELIMITED, splitAt("\t"));

function splitByBest(text: string, splitters: Splitter[], otherwise: Splitter): SourceRow[] {
  const declared = DECLARED_DELIMITER.exec(text);
  if (declared?.[1]) return cleanRows(splitDelimited(text.slice(declared[0].length), declared[1]));
  const sample = text.split("\n", SAMPLE_LINES).join("\n");
  const scores = splitters.map((split) => tableScore(cleanRows(split(sample))));
  const best = Math.max(...scores);
  const split = (best > 0 && splitters[scores.indexOf(best)]) || otherwise;
  return cleanRows(split(text));
}

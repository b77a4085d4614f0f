import type { Example } from "../values/value.ts";
import { examplesOfJson, isJson } from "./json.ts";
import { splitTable } from "./layout.ts";
import { decodeText, kindOfFile, refusalAt } from "./source.ts";
import { examplesOfTable } from "./table.ts";
import { readWorkbook } from "./workbook.ts";

const MARKUP = /^\s*<(?:!doctype|html|\?xml|table)/i;

/**
 * Reads examples from CSV, TSV, xlsx, JSON or pasted text. The content decides the format; a `fileName` of "-" is
 * standard input. Every example has the same keys, in column order. What is ambiguous throws an `InputError`.
 */
export async function readExamples(bytes: Uint8Array, fileName: string): Promise<Example[]> {
  if (kindOfFile(bytes, fileName) === "workbook") return examplesOfTable(await readWorkbook(bytes, fileName), fileName);
  const text = decodeText(bytes, fileName);
  if (MARKUP.test(text)) {
    throw refusalAt(fileName, undefined, "this is HTML or XML. Give the examples as CSV, xlsx or JSON.");
  }
  return isJson(text, fileName)
    ? examplesOfJson(text, fileName)
    : examplesOfTable(splitTable(text, fileName), fileName);
}

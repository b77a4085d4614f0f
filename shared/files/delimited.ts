import Papa from "papaparse";
import type { SourceRow } from "./source.ts";

const QUOTE_FAULT = 'a quotation mark is not closed where its cell ends. Write a " inside a quoted cell as "".';

/** Splits CSV or TSV into rows, empty ones included. */
export function splitDelimited(text: string, delimiter: string): SourceRow[] {
  const quote = text.startsWith("'") && text.includes(`'${delimiter}'`) ? "'" : '"';
  const { data, errors } = Papa.parse<string[]>(withoutSpaceBeforeQuotes(text, delimiter, quote), {
    delimiter,
    newline: "\n",
    quoteChar: quote,
    escapeChar: quote,
  });
  // Text copied from a page has tabs but no quoting, so there a stray quotation mark is just a character.
  if (delimiter === "\t" && errors.length > 0) {
    return text.split("\n").map((line, i) => ({ line: i + 1, cells: line.split("\t") }));
  }
  let nextLine = 1;
  return data.map((cells, index) => {
    const line = nextLine;
    nextLine += cells.join("").split("\n").length;
    return { line, cells, fault: index === errors[0]?.row ? QUOTE_FAULT : undefined };
  });
}

/** People type `Soda, "12,90"`, where the parser would take the quotation marks for text. */
function withoutSpaceBeforeQuotes(text: string, delimiter: string, quote: string): string {
  const border = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quotedCell = new RegExp(`(^|${border}) {0,40}((?:${quote}[^${quote}]*${quote})+)`, "gm");
  return text.replace(quotedCell, "$1$2");
}

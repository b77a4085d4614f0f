import type { Field, Offer, RawPage, Row } from "../../shared/app/basics.ts";
import { checkedOffers, offersOn } from "../../shared/app/pages.ts";
import type { FormatOptions } from "../input/options.ts";
import { fromEachPage, type PageOptions, withPages } from "../input/pages.ts";
import { explanationText } from "../print/explanation.ts";
import { printRecords, rowColumns } from "../print/records.ts";
import { print, say, sayAsItIs } from "../print/terminal.ts";

const fields = (...names: (keyof Offer)[]): Field[] =>
  names.map((name) => ({ name, type: name === "price" || name === "listPrice" ? "money" : "text" }));

const IN_TABLE = fields("name", "sku", "price", "listPrice", "availability", "source");
const IN_CSV = fields("name", "brand", "sku", "gtin", "price", "listPrice", "availability", "url", "source");

type Options = FormatOptions & PageOptions & { explain?: boolean };

export async function offers(sources: string[], options: Options): Promise<void> {
  const columns = rowColumns(options.format === "table" ? IN_TABLE : IN_CSV, sources.length > 1);
  const explanations: string[] = [];
  const rowsOf = (page: RawPage, source: string): Row[] => {
    const found = offersOn(page);
    if (options.explain) explanations.push(explanationText(source, found.explanation()));
    const { rows, warnings } = checkedOffers(found, page, source);
    warnings.forEach(say);
    return rows;
  };
  await withPages(options, (open) => printRecords(fromEachPage(sources, open, rowsOf), options.format, columns));
  // Records for a program stay by themselves.
  for (const text of explanations) (options.format === "table" ? print : sayAsItIs)(`\n${text}`);
}

import type { Field, Offer, RawPage, Row } from "../../shared/app/basics.ts";
import { PageError } from "../../shared/app/errors.ts";
import { offersOn } from "../../shared/app/pages.ts";
import type { FormatOptions } from "../input/options.ts";
import { fromEachPage, type PageOptions, withPages } from "../input/pages.ts";
import { printRecords, rowColumns } from "../print/records.ts";

const fields = (...names: (keyof Offer)[]): Field[] =>
  names.map((name) => ({ name, type: name === "price" || name === "listPrice" ? "money" : "text" }));

const IN_TABLE = fields("name", "sku", "price", "listPrice", "availability", "source");
const IN_CSV = fields("name", "brand", "sku", "gtin", "price", "listPrice", "availability", "url", "source");

export async function offers(sources: string[], options: FormatOptions & PageOptions): Promise<void> {
  const columns = rowColumns(options.format === "table" ? IN_TABLE : IN_CSV, sources.length > 1);
  await withPages(options, (open) => printRecords(fromEachPage(sources, open, rowsOf), options.format, columns));
}

function rowsOf(page: RawPage, source: string): Row[] {
  const offers = offersOn(page);
  if (!offers.length)
    throw new PageError(
      `${source}: no offers, since this does not look like the page of one product. For a list, use "wrapwatch learn"; if scripts draw the page, add --render.`,
    );
  return offers.map((offer) => ({ ...offer, _page: source }));
}

import { counted, hostOf, type Watch, type World } from "../../shared/app/basics.ts";
import { column, fieldColumns } from "../../shared/app/columns.ts";
import {
  type ComparedProduct,
  type CompareOptions,
  compare as compared,
  type Quote,
  selectWatches,
} from "../../shared/app/history.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { type SelectionOptions, selectionFrom } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { type Columns, printRecords } from "../print/records.ts";
import { say } from "../print/terminal.ts";

type Options = FormatOptions & StoreOptions & SelectionOptions & CompareOptions;
type Line = { product: ComparedProduct; quote: Quote };

export function compare(names: string[], options: Options): Promise<void> {
  return withWorld({ ...options, onlyReads: true }, async (world) => {
    const { products, uncoded, leftOut } = await compared(world, await watchesOf(world, names, options), options);
    const by = options.by ?? "gtin";
    const lines = products.flatMap((product) => product.quotes.map((quote) => ({ product, quote })));
    if (options.format === "table" || options.format === "csv") await printRecords(lines, options.format, columns(by));
    else await printRecords(products, options.format);
    for (const reason of leftOut) say(`${reason} It is left out.`);
    if (!products.length) say(`No ${by} is in two of these shops.`);
    if (uncoded && options.row === undefined) say(`Left out: ${counted(uncoded, "row")} without a usable ${by}.`);
  });
}

async function watchesOf(world: World, names: string[], options: Options): Promise<Watch[]> {
  const selections = (names.length ? names : [undefined]).map((name) => selectionFrom(name, options));
  const watches = await Promise.all(selections.map((selection) => selectWatches(world, selection)));
  return [...new Map(watches.flat().map((watch) => [watch.id, watch])).values()];
}

function columns(by: string): Columns<Line> {
  return {
    table: {
      header: ["product", by, "shop", "price", "note"],
      runsOn: true,
      cells: ({ product, quote }) => [
        ...(quote === product.quotes[0] ? [product.name, product.code] : ["", ""]),
        shopOf(quote, product),
        quote.price ? `${quote.price.amount} ${quote.price.currency ?? "???"}` : "",
        noteOf(quote),
      ],
    },
    csv: [
      column("code", ({ product }) => product.code),
      column("name", ({ quote }) => quote.name),
      column("watch", ({ quote }) => quote.watch),
      ...fieldColumns([{ name: "price", type: "money" }], ({ quote: { price } }: Line) => ({ price })),
      column("availability", ({ quote }) => quote.availability),
      column("cheapest", ({ quote }) => String(quote.isCheapest)),
      column("stale", ({ quote }) => String(quote.isStale)),
      column("url", ({ quote }) => quote.url),
    ],
  };
}

/** One watch may hold the same product's pages in several shops. */
const shopOf = (quote: Quote, { quotes }: ComparedProduct): string =>
  quotes.some(({ watch, url }) => watch === quote.watch && hostOf(url) !== hostOf(quote.url))
    ? hostOf(quote.url)
    : quote.watch;

const noteOf = ({ isCheapest, isStale, availability }: Quote): string =>
  [isCheapest && "cheapest", availability !== "InStock" && availability, isStale && "last check failed"]
    .filter(Boolean)
    .join(", ");

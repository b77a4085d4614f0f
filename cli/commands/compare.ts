import { counted } from "../../shared/app/basics.ts";
import { column, fieldColumns } from "../../shared/app/columns.ts";
import { type ComparedProduct, type CompareOptions, compare as compared, type Quote } from "../../shared/app/report.ts";
import { type ConversionOptions, conversionFrom } from "../input/catalog.ts";
import type { FormatOptions, StoreOptions } from "../input/options.ts";
import { type SelectionOptions, watchesNamed } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { type Columns, printRecords } from "../print/records.ts";
import { say } from "../print/terminal.ts";

type Options = FormatOptions & StoreOptions & SelectionOptions & ConversionOptions & Omit<CompareOptions, "rates">;
type Line = { product: ComparedProduct; quote: Quote };

export async function compare(names: string[], { rates, ...options }: Options): Promise<void> {
  const conversion = await conversionFrom({ currency: options.currency, rates });
  // The day's rates are kept in the store.
  await withWorld({ ...options, onlyReads: !options.currency }, async (world) => {
    const watches = await watchesNamed(world, names, options);
    const { products, uncoded, proposed, leftOut } = await compared(world, watches, { ...options, ...conversion });
    const lines = products.flatMap((product) => product.quotes.map((quote) => ({ product, quote })));
    if (options.format === "table" || options.format === "csv")
      await printRecords(lines, options.format, columns(options.by));
    else await printRecords(products, options.format);
    for (const reason of leftOut) say(`${reason} It is left out.`);
    if (!products.length) say(`No ${options.by ?? "product"} is in two of these shops.`);
    if (lines.some(({ quote }) => quote.note === "currency unknown"))
      say("A price whose currency is not known is not ranked. Say what a bare $ means with --currency CODE.");
    if (options.row !== undefined) return;
    if (uncoded) say(`Left out: ${counted(uncoded, "row")} without a usable ${options.by ?? "gtin or a sure link"}.`);
    const selection = options.all ? "--all" : options.tag ? `--tag ${options.tag}` : names.join(" ");
    if (proposed) say(`"wrapwatch links ${selection}" lists ${counted(proposed, "likely link")} for you to answer.`);
  });
}

function columns(by: string | undefined): Columns<Line> {
  return {
    table: {
      header: ["product", by ?? "gtin", "shop", "price", "note"],
      runsOn: true,
      cells: ({ product, quote }) => [
        ...(quote === product.quotes[0] ? [product.name, by ? product.code : (product.gtin14 ?? "")] : ["", ""]),
        quote.shop,
        priceOf(quote.comparable ?? quote.price),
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
      column("gtin14", ({ product }) => product.gtin14),
      ...fieldColumns([{ name: "comparable", type: "money" }], ({ quote: { comparable } }: Line) => ({ comparable })),
      column("rate", ({ quote }) => quote.rate, "decimal"),
    ],
  };
}

const priceOf = (price: Quote["price"]): string => (price ? `${price.amount} ${price.currency ?? "???"}` : "");

const noteOf = ({ isCheapest, note, availability, price, comparable, rate, differences }: Quote): string =>
  [
    isCheapest && "cheapest",
    ...differences,
    comparable && `${priceOf(price)}${rate ? ` at ${rate}` : ""}`,
    availability !== "InStock" && availability,
    !["sold out", "no price", "other terms"].includes(note ?? "") && note,
  ]
    .filter(Boolean)
    .join(", ");

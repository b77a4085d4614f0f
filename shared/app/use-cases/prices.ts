// Prices across shops: the report, the comparison, and the links that they rest on.

import { z } from "zod";
import { someWatches } from "../../history/select.ts";
import { type Catalog, REPORT_FILES } from "../../model/catalog.ts";
import { settingsFrom } from "../../model/typed-settings.ts";
import { compare as compared } from "../../products/compare.ts";
import { fileOfReport, notesOf, REPORT_MEDIA_TYPES, undercutOnly } from "../../products/formats/files.ts";
import { STANDINGS } from "../../products/report/lines.ts";
import { type Report, reportOf } from "../../products/report/report.ts";
import { requireCatalog } from "../../store/catalog.ts";
import { answerLinks as answer, listLinks } from "../links.ts";
import { ratesIn } from "../typed-rates.ts";
import { Rates } from "./catalog.ts";
import { inOnePiece } from "./download.ts";
import { Flag, SOME_WATCHES, Text } from "./inputs.ts";
import { Count, Counted, Money, Note, Texts, Time } from "./shapes.ts";
import { downloading, type Session, useCase } from "./use-case.ts";

const Price = Money.nullable();
const Figure = z.number().nullable();
const LinkedBy = z.enum(["address", "owner", "gtin", "name"]);
const Standing = z
  .enum(["current", ...(Object.keys(STANDINGS) as (keyof typeof STANDINGS)[])])
  .meta({ id: "Standing", description: "Only a current price is compared." });

const Conversion = z.strictObject({
  currency: Text.optional().describe("Convert every amount to this currency, which a bare $ then means too."),
  rates: Rates.optional(),
});

const conversionOf = async ({
  currency,
  rates,
}: z.output<typeof Conversion>): Promise<Pick<Catalog, "currency" | "rates">> => ({
  ...(currency !== undefined && { currency: settingsFrom({ currency }).currency }),
  ...(rates !== undefined && { rates: await ratesIn(rates) }),
});

const QUOTED = {
  ...{ shop: z.string(), url: z.string(), price: Price },
  comparable: Price.describe("The price on the terms and in the currency that it is compared in."),
  ...{ rate: Note, availability: Note },
};

const Quote = z.object({
  ...{ ...QUOTED, watch: z.string(), ref: z.string(), name: z.string(), differences: Texts },
  ...{ isStale: z.boolean(), note: Note.describe("Why it is not ranked."), isCheapest: z.boolean() },
});

export const Comparison = z.object({
  products: z.array(
    z.object({ code: z.string(), gtin14: Note, name: z.string(), quotes: z.array(Quote) }).meta({ id: "Product" }),
  ),
  uncoded: Count.describe("The rows that nothing links to another."),
  proposed: Count.describe("The likely links that wait for an answer."),
  leftOut: Texts.describe("The watches that cannot be compared, and why."),
});

export const By = Text.optional().describe(
  "The field that names a product in every shop. By default barcodes and names.",
);

export const compare = useCase({
  summary: "Line up the prices that some watches' shops ask for each product",
  input: Conversion.extend({
    ...SOME_WATCHES,
    by: By,
    field: Text.optional().describe("The price to compare. By default price."),
    row: Text.optional().describe("Only the products with this code, or with these words in their name."),
  }),
  output: Comparison,
  async run({ world, match }, { by, field, row, ...input }) {
    return compared(world, await someWatches(world, input), { by, field, row, match, ...(await conversionOf(input)) });
  },
});

const Offer = z.object({
  ...{ ...QUOTED, watch: Note, ref: Note, name: Note },
  ...{ standing: Standing, notes: Texts, linkedBy: LinkedBy, checkedAt: Time.nullable() },
});

const Line = z
  .object({
    ...{ id: z.string(), sku: Note, name: z.string(), gtin14: Note, price: Price },
    stated: Money.extend({ rate: z.string() }).nullable().describe("Your price before it was converted."),
    ...{ standing: Standing, cost: Price, map: Price.describe("The minimum advertised price.") },
    lowest: Price.describe("The competitors' lowest that can be bought."),
    ...{ lowestAt: Note, lowestShop: Note, rank: Figure, gap: Price, gapPercent: Figure },
    ...{ marginPercent: Figure, marginAtLowestPercent: Figure, undercut: z.boolean(), belowMap: z.boolean() },
    offers: z.array(Offer),
    other: z.record(z.string(), z.string()).describe("The sheet's other columns."),
  })
  .meta({ id: "ReportLine" });

const Shop = z.object({
  shop: z.string(),
  products: Count,
  compared: Count,
  index: Figure,
  cheaper: Count,
  dearer: Count,
});

const Reporting = Conversion.extend({
  undercut: Flag.describe("Only the products that are undercut or below their minimum."),
});

async function reportFor({ world, match }: Session, input: z.output<typeof Reporting>): Promise<Report> {
  const whole = await reportOf(world, await requireCatalog(world.table), { ...(await conversionOf(input)), match });
  return input.undercut ? undercutOnly(whole) : whole;
}

export const report = useCase({
  summary: "Get where each of your products stands against the competitors' prices",
  input: Reporting,
  output: z.object({
    ...{ at: Time, lines: z.array(Line), shops: z.array(Shop) },
    notes: Texts.describe("What was converted, assumed or left out."),
  }),
  async run(session, input) {
    const made = await reportFor(session, input);
    return { at: made.at, lines: made.lines, shops: made.shops, notes: notesOf(made, session.wording) };
  },
});

export const reportFile = downloading({
  summary: "Download the report as a workbook, a page or CSV",
  input: Reporting.extend({ format: z.enum(REPORT_FILES).default("xlsx") }),
  mediaTypes: Object.values(REPORT_MEDIA_TYPES),
  async run(session, { format, ...input }) {
    const bytes = await fileOfReport(await reportFor(session, input), format, session.wording);
    return { name: `report.${format}`, mediaType: REPORT_MEDIA_TYPES[format], bytes: inOnePiece(bytes) };
  },
});

const End = z.object({ watch: Note, sku: Note, name: z.string(), price: Price, url: Note });

export const links = useCase({
  summary: "List the likely links between your products and watched rows, or between some watches' rows",
  input: z.strictObject({
    watches: SOME_WATCHES.watches.describe("Links between these watches' rows. With no choice, the catalogue's."),
    tags: SOME_WATCHES.tags,
    all: Flag.describe("Links between the rows of all watches."),
    sure: Flag.describe("The links that are made, instead of those that wait for an answer."),
  }),
  output: z.object({
    links: z.array(
      z.object({ id: z.string(), left: End, right: End, by: LinkedBy, score: z.number(), sure: z.boolean() }),
    ),
  }),
  async run({ world, match }, { all, sure = false, ...chosen }) {
    const watches = all || chosen.watches || chosen.tags ? await someWatches(world, chosen) : undefined;
    return { links: (await listLinks(world, watches, { match })).filter((link) => link.sure === sure) };
  },
});

export const answerLinks = useCase({
  summary: "Say that the two ends of some links are one product, or are not",
  input: z.strictObject({ ids: z.array(Text).min(1).max(500), isSame: z.boolean() }),
  output: Counted,
  async run({ world }, { ids, isSame }) {
    await answer(world, ids, isSame);
    return { count: ids.length };
  },
});

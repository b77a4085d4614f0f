import { type Context, Hono } from "hono";
import { z } from "zod";
import { REPORT_FILES } from "../../../shared/app/catalog.ts";
import type { Remedy } from "../../../shared/app/errors.ts";
import { type AnsweredPair, answerPairs, type Pair, type Side } from "../../../shared/app/links.ts";
import {
  bestOffers,
  fileOfReport,
  type Offer,
  REPORT_MEDIA_TYPES,
  type Report,
  type ReportLine,
  ratesText,
  standingText,
} from "../../../shared/app/report.ts";
import { Text } from "../../../shared/app/use-cases/inputs.ts";
import { missing, SEARCH } from "../api/parameters.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import { CONSOLE } from "../http/wording.ts";
import { AT_SHOP, FILTERS, type Filter, type Matrix, SORTS, spreadOf } from "./matrix.ts";
import type { MatrixCache, ScopedMatrix } from "./matrix-cache.ts";

/** `why` says why a price is not compared, and is empty if it is. */
export type ShownOffer = Offer & { why: string };

export interface ShownLine<Shown = ShownOffer> extends Omit<ReportLine, "offers"> {
  why: string;
  spreadPercent: number | null;
  offers: Shown[];
}

export interface MatrixPage extends Omit<ScopedMatrix, "matrix">, Pick<Matrix, "counts" | "hasCosts"> {
  total: number;
  /** Each with every shop's best offer. */
  lines: ShownLine[];
  shops: Report["shops"];
  proposed: number;
  hasAnswers: boolean;
  /** What was converted, assumed or left out. */
  remarks: { text: string; remedy: Remedy["do"] | null }[];
  asOf: string;
}

/** `ties` are the pairs to say no to, if the offer is something else. */
export type ProductDetail = ShownLine<ShownOffer & { ties: [Side, Side][] }>;

export interface Matches<One = Pair> {
  total: number;
  pairs: One[];
}

export type Answers = Matches<AnsweredPair>;

const SCOPE = { of: z.enum(["catalog", "shops"]).optional(), by: Text.optional() };
const SELECTION = {
  ...SCOPE,
  search: SEARCH.search,
  only: z.enum(Object.keys(FILTERS) as Filter[]).optional(),
  sort: Text.refine((sort) => Object.hasOwn(SORTS, sort) || sort.startsWith(AT_SHOP), {
    error: `Give ${Object.keys(SORTS).join(", ")}, or ${AT_SHOP} and a shop`,
  }).optional(),
  order: z.enum(["asc", "desc"]).optional(),
};
const Page = z.strictObject({ ...SELECTION, ...SEARCH });
const Download = z.strictObject({ ...SELECTION, format: z.enum(REPORT_FILES).default("csv") });
const Product = z.strictObject({ ...SCOPE, id: Text });
const Pairs = z.strictObject({ ...SCOPE, offset: SEARCH.offset, limit: SEARCH.limit });
const SideBody = z.strictObject({ id: Text.min(1), alias: z.string().max(5000).optional() });
const Answer = z.strictObject({
  pairs: z
    .array(z.tuple([SideBody, SideBody]))
    .min(1)
    .max(500),
  isSame: z.boolean().nullable(),
});

export function matrixRoutes(cache: MatrixCache): Hono {
  return new Hono()
    .get("/matrix", async (context) => {
      const query = queryOf(context, Page);
      return context.json(pageOf(await cache.get(query), query));
    })
    .post("/matrix/refresh", (context) => {
      cache.forget();
      return context.json({});
    })
    .get("/matrix/file", (context) => download(cache, context))
    .get("/matrix/product", async (context) => {
      const query = queryOf(context, Product);
      return context.json(detailOf((await cache.get(query)).matrix, query.id));
    })
    .get("/matches", async (context) => {
      const query = queryOf(context, Pairs);
      return context.json(sliceOf((await cache.get(query)).matrix.overview.proposals, query));
    })
    .get("/matches/answers", async (context) => {
      const query = queryOf(context, Pairs);
      return context.json(sliceOf((await cache.get(query)).matrix.overview.answered(), query));
    })
    .post("/matches/answers", async (context) => {
      const { pairs, isSame } = await bodyOf(context, Answer);
      await answerPairs(cache.world, pairs, isSame).finally(() => cache.forgetLinks());
      return context.json({ count: pairs.length });
    });
}

const sliceOf = <One>(pairs: One[], { offset, limit }: z.output<typeof Pairs>): Matches<One> => ({
  total: pairs.length,
  pairs: pairs.slice(offset, offset + limit),
});

const shownOffer = (offer: Offer): ShownOffer => ({ ...offer, why: standingText(offer) });

const shownLine = <Shown>(line: ReportLine, offers: Shown[]): ShownLine<Shown> => ({
  ...line,
  why: standingText(line),
  spreadPercent: spreadOf(line),
  offers,
});

function pageOf({ matrix, ...scope }: ScopedMatrix, query: z.output<typeof Page>): MatrixPage {
  const { report, proposals, hasAnswers } = matrix.overview;
  const lines = matrix.select(query);
  const remarks = report.remarks.filter(({ rule }) => rule !== "proposed");
  return {
    ...{ ...scope, counts: matrix.counts, hasCosts: matrix.hasCosts, total: lines.length },
    lines: lines
      .slice(query.offset, query.offset + query.limit)
      .map((line) => shownLine(line, bestOffers(line).map(shownOffer))),
    ...{ shops: report.shops, proposed: proposals.length, hasAnswers, asOf: report.at },
    remarks: [
      ...ratesText(report).map((text) => ({ text, remedy: null })),
      ...remarks.map(({ evidence, remedy }) => ({ text: evidence, remedy: remedy?.do ?? null })),
    ],
  };
}

function detailOf({ overview }: Matrix, id: string): ProductDetail {
  const line = overview.report.lines.find((one) => one.id === id);
  if (!line) throw missing("This product is no longer among those that are compared.");
  return shownLine(
    line,
    line.offers.map((offer) => ({ ...shownOffer(offer), ties: overview.tiesOf(line, offer) })),
  );
}

const withSpread = (line: ReportLine): ReportLine => ({
  ...line,
  other: { spread_percent: String(spreadOf(line) ?? "") },
});

async function download(cache: MatrixCache, context: Context): Promise<Response> {
  const query = queryOf(context, Download);
  const { matrix, of } = await cache.get(query);
  const { report } = matrix.overview;
  const lines = matrix.select(query);
  const shown = new Set(lines.map(({ sku, name }) => `${sku} ${name}`));
  const changes = report.changes.filter(({ sku, name }) => shown.has(`${sku} ${name}`));
  const chosen = { ...report, lines: of === "shops" ? lines.map(withSpread) : lines, allLines: report.lines, changes };
  return context.body((await fileOfReport(chosen, query.format, CONSOLE)) as Uint8Array<ArrayBuffer>, 200, {
    "content-type": REPORT_MEDIA_TYPES[query.format],
    "content-disposition": `attachment; filename=products.${query.format}`,
  });
}

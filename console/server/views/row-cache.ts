import { z } from "zod";
import { hasManyTargets, type Watch, type World } from "../../../shared/app/basics.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { onlyRowEver, recentChecks, selectWatches } from "../../../shared/app/history.ts";
import { type Comparison, compare } from "../../../shared/app/report.ts";
import { Comparison as Compared } from "../../../shared/app/use-cases/prices.ts";
import { Count, Value } from "../../../shared/app/use-cases/shapes.ts";
import { CheckRun, CheckRuns, type RunCheck } from "./check-runs.ts";
import { Memo } from "./memo.ts";
import { type RowPage, rowPage, type Slice } from "./row-page.ts";
import { matcherOf, type RowQuery, RowTable, searchable } from "./row-table.ts";
import { needsAttention, urgencyOf, WatchStatus, watchStatusOf } from "./watch-status.ts";

export const ListedWatch = WatchStatus.extend({
  run: CheckRun.nullable(),
  sole: z
    .object({ ref: z.string(), figure: Value, percent: z.number().nullable(), isGone: z.literal(true).optional() })
    .nullable()
    .describe("Of a watch with one row, such as a product: that row, with its price or number."),
}).meta({ id: "Watch" });

export const WatchPage = z.object({
  total: Count,
  watches: z.array(ListedWatch),
  totals: z
    .object({
      ...{ watches: Count, attention: Count, incomplete: Count, paused: Count },
      ...{ rows: Count, pages: Count, changes: z.array(Count) },
    })
    .describe("Of all watches, whatever was searched for."),
});

export const ProductPage = Compared.extend({ total: Count });

export type ListedWatch = z.output<typeof ListedWatch>;
export type WatchPage = z.output<typeof WatchPage>;
export type ProductPage = z.output<typeof ProductPage>;

interface Search extends Slice {
  search?: string | undefined;
}

const [MOST_STATUSES, MOST_TABLES] = [10_000, 3];
/** A check has the time of its first page, so one that commits now need not be the newest. */
const CHECKS_IN_A_STAMP = 10;

/** Serves a reader who asks again and again, such as the console, and keeps what is costly in between. */
export class RowCache {
  readonly runs: CheckRuns;
  private readonly statuses: Memo<Omit<ListedWatch, "run">>;
  private readonly tables: Memo<RowTable>;
  private readonly comparisons: Memo<Comparison>;

  constructor(
    readonly world: World,
    check?: RunCheck,
  ) {
    this.runs = new CheckRuns(world, (watch) => this.forget(watch), check);
    this.statuses = new Memo(world.clock, MOST_STATUSES);
    this.tables = new Memo(world.clock, MOST_TABLES);
    this.comparisons = new Memo(world.clock, 1);
  }

  /** After a change that its maker must see at once. */
  forget(watch: Watch): void {
    this.statuses.forget(keyOf(watch));
    this.tables.forget(keyOf(watch));
  }

  async watch(watch: Watch): Promise<ListedWatch> {
    // Taken first, so that a run never counts as done beside a status from before it.
    const run = this.runs.of(watch);
    return { ...(await this.statuses.get(keyOf(watch), () => this.listed(watch))), run };
  }

  private async listed(watch: Watch): Promise<Omit<ListedWatch, "run">> {
    const status = await watchStatusOf(this.world, watch);
    const gone = !status.rows && !hasManyTargets(watch) && (await onlyRowEver(this.world, watch));
    if (gone) return { ...status, sole: { ref: gone, figure: null, percent: null, isGone: true } };
    if (status.rows !== 1 || hasManyTargets(watch)) return { ...status, sole: null };
    const table = await RowTable.read(this.world, watch);
    const [row] = (await rowPage(this.world, watch, table, { offset: 0, limit: 1 })).rows;
    const figure = row?.values[table.roles.figure ?? ""] ?? null;
    return { ...status, sole: row ? { ref: row.ref, figure, percent: row.move?.percent ?? null } : null };
  }

  /** Those that need attention first, then by name. */
  async watches({ search, offset, limit }: Search): Promise<WatchPage> {
    const all = await Promise.all((await selectWatches(this.world, { all: true })).map((one) => this.watch(one)));
    const matches = matcherOf(search);
    const found = all.filter(({ name, url, tags }) => matches(searchable([name, url, ...tags].join(" "))));
    found.sort((a, b) => urgencyOf(a) - urgencyOf(b));
    return { total: found.length, watches: found.slice(offset, offset + limit), totals: totalsOf(all) };
  }

  async rows(watch: Watch, query: RowQuery & Slice): Promise<RowPage> {
    return rowPage(this.world, watch, await this.table(watch), query);
  }

  async table(watch: Watch): Promise<RowTable> {
    const stamp = (await recentChecks(this.world, watch, CHECKS_IN_A_STAMP)).map(({ id }) => id).join();
    const read = (): Promise<RowTable> => RowTable.read(this.world, watch);
    return this.tables.get(keyOf(watch), read, `${watch.targetCount} ${stamp}`);
  }

  /** The products that are in several shops. */
  async products({ by, search, offset, limit }: Search & { by?: string | undefined }): Promise<ProductPage> {
    const watches = await selectWatches(this.world, { all: true });
    const key = [by, ...watches.map(keyOf)].join();
    const comparison = await this.comparisons.get(key, () => compare(this.world, watches, { by }).catch(noneHasIt));
    const matches = matcherOf(search);
    const found = comparison.products.filter(({ code, name }) => matches(searchable(`${code} ${name}`)));
    return { ...comparison, total: found.length, products: found.slice(offset, offset + limit) };
  }
}

/** That no watch has the field is no fault of a reader who only looks. */
function noneHasIt(error: unknown): Comparison {
  if (error instanceof InputError) return { products: [], uncoded: 0, proposed: 0, leftOut: [] };
  throw error;
}

/** What was kept of a watch is void once it has another name, wrapper or state, whoever gave it that. */
const keyOf = ({ id, name, wrapperVersion, paused, columns }: Watch): string =>
  JSON.stringify([id, name, wrapperVersion, paused, columns]);

function totalsOf(watches: WatchStatus[]): WatchPage["totals"] {
  const sum = (of: (watch: WatchStatus) => number | boolean): number =>
    watches.reduce((total, watch) => total + Number(of(watch)), 0);
  return {
    watches: watches.length,
    attention: sum(needsAttention),
    incomplete: sum(({ shortfall, problem, paused }) => !!shortfall && !problem && !paused),
    paused: sum(({ paused }) => paused),
    rows: sum(({ rows }) => rows),
    pages: sum(({ pages }) => pages),
    changes: watches[0]?.activity.map((_, day) => sum(({ activity }) => activity[day]?.changes ?? 0)) ?? [],
  };
}

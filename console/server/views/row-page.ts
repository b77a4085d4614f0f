import { z } from "zod";
import { isoOf, type Row, textOf, type Watch, type World } from "../../../shared/app/basics.ts";
import {
  lastKnownRow,
  partsOfChange,
  percentBetween,
  type RowHistory,
  recentHistories,
  saysSoldOut,
  trendsOf,
} from "../../../shared/app/history.ts";
import { Count, Field, Time, Value } from "../../../shared/app/use-cases/shapes.ts";
import { Roles } from "./roles.ts";
import { isMove, RECENT_MS, type RowQuery, type RowTable, TableRow } from "./row-table.ts";

export interface Slice {
  offset: number;
  limit: number;
}

const ShownRow = TableRow.extend({
  isInStock: z.boolean().nullable().describe("Null where the row does not say."),
  move: z
    .object({ before: Value, percent: z.number(), at: Time })
    .nullable()
    .describe("The figure's last move in 30 days."),
  trend: z.array(z.number().nullable()).describe("The figure over those days. Null where it is not known."),
}).meta({ id: "ListedRow" });

export const RowPage = z.object({
  fields: z.array(Field),
  roles: Roles,
  asOf: Time.describe("When the rows were read from the store. Those of a large watch are kept for a while."),
  total: Count,
  rows: z.array(ShownRow),
});

export type ShownRow = z.output<typeof ShownRow>;
export type RowPage = z.output<typeof RowPage>;

const SAMPLES = 30;

export async function rowPage(world: World, watch: Watch, table: RowTable, query: RowQuery & Slice): Promise<RowPage> {
  const selected = await table.select(query);
  const wanted = selected.slice(query.offset, query.offset + query.limit);
  const period = { sinceMs: table.readAtMs - RECENT_MS, untilMs: table.readAtMs + 1 };
  const refs = table.roles.figure ? wanted.map(({ ref }) => ref) : [];
  const histories = await recentHistories(world, watch, refs, period);
  const rows = await Promise.all(wanted.map((row, at) => shown(world, watch, row, table.roles, histories[at])));
  return { fields: table.fields, roles: table.roles, asOf: isoOf(table.readAtMs), total: selected.length, rows };
}

export function stockOf(row: Row | null, { stock }: Roles): boolean | null {
  const text = textOf(row?.[stock ?? ""]);
  return text ? !saysSoldOut(text, stock ?? "") : null;
}

async function shown(
  world: World,
  watch: Watch,
  row: TableRow,
  roles: Roles,
  history: RowHistory | undefined,
): Promise<ShownRow> {
  const plain = { ...row, isInStock: stockOf(row.values, roles), move: null, trend: [] };
  if (!roles.figure || !history) return plain;
  const trend = trendsOf(history, roles.figure, SAMPLES)[0]?.samples ?? [];
  // A check may have committed since the table was read, and its move belongs to another value than the one shown.
  const isAhead = isMove(history.observations.at(-1)?.row?.[roles.figure], row.values[roles.figure]);
  return { ...plain, move: isAhead ? null : await lastMove(world, watch, history, roles.figure), trend };
}

/** A time without a price, or off the list, is no move, and erases none. */
async function lastMove(
  world: World,
  watch: Watch,
  { observations, ref }: RowHistory,
  figure: string,
): Promise<ShownRow["move"]> {
  const valued = observations.filter(({ row }) => row?.[figure]);
  for (const [at, observation] of [...valued.entries()].reverse()) {
    const { changeId, row, isNewTerms } = observation;
    if (isNewTerms) break;
    // The first of them may be the one that stood when the period began.
    if (!changeId || observation.atMs < world.clock.nowMs() - RECENT_MS) continue;
    const earlier =
      valued[at - 1]?.row ?? (await lastKnownRow(world.table, watch, ref, partsOfChange(changeId)?.checkId));
    const [before = null, after] = [earlier?.[figure], row?.[figure]];
    const percent = percentBetween(before, after);
    if (before && isMove(before, after)) return percent ? { before, percent, at: observation.at } : null;
  }
  return null;
}

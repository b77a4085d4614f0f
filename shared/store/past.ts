import { inColumns } from "../model/columns.ts";
import type { Watch } from "../model/watch.ts";
import type { Table } from "../ports/storage.ts";
import { isMoney, type Money, magnitudeOf, type Row } from "../values/value.ts";
import { historyOf } from "./addresses.ts";
import { OBSERVATION, type StoredObservation } from "./history-records.ts";
import { each } from "./table.ts";

// What was known of a row before now, from its history.

/** Its values may have been null for a while, as the price of what is sold out often is. */
const MOST_SEARCHED = 30;

/** A row's values on today's terms, newest first. With `checkId`, those from before that check. */
async function* valuesOf(
  table: Table,
  watch: Pick<Watch, "id" | "columns">,
  ref: string,
  checkId?: string,
  limit?: number,
): AsyncIterable<Row> {
  const prefix = `${OBSERVATION}${ref}-`;
  const range = { prefix, after: checkId && prefix + checkId, descending: true, limit };
  for await (const { data } of each<StoredObservation>(table, historyOf(watch.id), range)) {
    if (data.row) yield inColumns(watch, data).row as Row;
    if (data.isNewTerms) return;
  }
}

/** The row as it last stood, with its last known price where it then had none. */
export async function lastKnownRow(
  table: Table,
  watch: Pick<Watch, "id" | "columns">,
  ref: string,
  checkId?: string,
): Promise<Row | undefined> {
  let known: Row | undefined;
  for await (const row of valuesOf(table, watch, ref, checkId, MOST_SEARCHED)) {
    const prices = Object.entries(row).filter(([name, value]) => magnitudeOf(value) !== undefined && !known?.[name]);
    known = { ...(known ?? row), ...Object.fromEntries(prices) };
    if (Object.values(row).some(isMoney)) break;
  }
  return known;
}

/** Every price that a row has had, by its field. */
export async function pricesHad(
  table: Table,
  watch: Pick<Watch, "id" | "columns">,
  ref: string,
  checkId?: string,
): Promise<Map<string, Money[]>> {
  const prices = new Map<string, Money[]>();
  for await (const row of valuesOf(table, watch, ref, checkId))
    for (const [name, value] of Object.entries(row))
      if (isMoney(value) && !prices.get(name)?.push(value)) prices.set(name, [value]);
  return prices;
}

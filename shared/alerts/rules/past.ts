import pMap from "p-map";
import type { Watch } from "../../model/watch.ts";
import type { Table } from "../../ports/storage.ts";
import type { Difference } from "../../rows/diff.ts";
import { refOf, stampOf } from "../../store/history-records.ts";
import { lastKnownRow, pricesHad } from "../../store/past.ts";
import { isMoney, type Money, magnitudeOf, type Row, type Value } from "../../values/value.ts";
import { percentBetween } from "./measure.ts";
import type { Rule } from "./rule.ts";

// What rules need to know of a row's history. It is read when they do, so a correction of the history corrects them too.

export interface Past {
  /** For a row that has come back: how it last stood. */
  away?: Row | undefined;
  prices?: Map<string, Money[]> | undefined;
}

/** By row id. */
export type Pasts = Map<string, Past>;

const AT_ONCE = 10;

export const comparesWithPast = ({ trigger: { kind } }: Rule): boolean =>
  ["down", "up", "restocked", "soldOut", "changed", "lowest"].includes(kind);

export async function pastsOf(
  table: Table,
  watch: Pick<Watch, "id" | "columns">,
  targetId: string,
  rules: Rule[],
  differences: Difference[],
  /** For a row whose alert has waited, since when. Its past ends there. */
  awaited: Record<string, number> = {},
): Promise<Pasts> {
  const fields = rules.flatMap(({ trigger }) => (trigger.kind === "lowest" ? trigger.field : []));
  const pastOf = async ({ rowId, before, after }: Difference): Promise<[string, Past]> => {
    const ref = refOf(targetId, rowId);
    const end = rowId in awaited ? stampOf(awaited[rowId] as number) : undefined;
    const mayBeLowest = fields.some((name) => after?.[name] && (percentBetween(before?.[name], after[name]) ?? -1) < 0);
    const away = !before && rules.some(comparesWithPast) ? await lastKnownRow(table, watch, ref, end) : undefined;
    return [rowId, { away, prices: mayBeLowest ? await pricesHad(table, watch, ref, end) : undefined }];
  };
  return new Map(await pMap(differences, pastOf, { concurrency: AT_ONCE }));
}

/** Amounts of two currencies are never compared. */
export function isLowest({ prices }: Past, price: Value | undefined, field: string): boolean {
  const earlier = isMoney(price)
    ? (prices?.get(field) ?? []).filter(({ currency }) => currency === price.currency)
    : [];
  return earlier.length > 0 && earlier.every(({ amount }) => Number(amount) > (magnitudeOf(price) as number));
}

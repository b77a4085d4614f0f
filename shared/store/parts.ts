import { alertsOf, FAILURES } from "../alerts/outbox/outbox.ts";
import { changesOf, checksOf, rowsOf, targetsOf, watchAddress } from "../model/records.ts";
import type { Range, Table } from "../ports/storage.ts";
import { batched, mapped } from "../streams.ts";
import { historyOf } from "./history-records.ts";
import { jarsOf } from "./jar.ts";
import { each } from "./table.ts";

export interface PartPlace {
  partition: string;
  range?: Range;
}

/**
 * Every place in the table that holds a watch's records, in the order in which they are discarded. `copy` does not
 * compile without a rule for each, and a test fails for a partition that is in neither this list nor the store's own.
 */
export const PARTS = {
  targets: (id) => ({ partition: targetsOf(id) }),
  watch: (id) => ({ partition: watchAddress(id).partition }),
  cookies: (id) => ({ partition: jarsOf(id) }),
  rows: (id) => ({ partition: rowsOf(id) }),
  changes: (id) => ({ partition: changesOf(id) }),
  checks: (id) => ({ partition: checksOf(id) }),
  history: (id) => ({ partition: historyOf(id) }),
  alerts: (id) => ({ partition: alertsOf(id) }),
  failures: (id) => ({ partition: FAILURES, range: { prefix: `${id}-` } }),
  journal: (id) => ({ partition: `journal#${id}` }),
} satisfies Record<string, (watchId: string) => PartPlace>;

export type Part = keyof typeof PARTS;

const DELETE_BATCH = 500;

export async function clear(table: Table, { partition, range }: PartPlace): Promise<void> {
  const addresses = mapped(each(table, partition, range), ({ id }) => ({ partition, id }));
  for await (const batch of batched(addresses, DELETE_BATCH)) await table.delete(batch);
}

import { type Change, type Check, changesOf, checksOf, type Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { all } from "../store/table.ts";

/** The checks that found a change, failed or recovered, newest first. */
export async function recentChecks({ table }: World, watch: Watch, limit: number): Promise<Check[]> {
  return (await all<Check>(table, checksOf(watch.id), { descending: true, limit })).map(({ data }) => data);
}

export async function changesOfChecks({ table }: World, watch: Watch, checks: Check[]): Promise<Change[]> {
  const changes: Change[][] = [];
  for (const { id } of checks.filter(({ added, removed, changed }) => added + removed + changed > 0)) {
    const items = await all<Change>(table, changesOf(watch.id), { prefix: `${id}-` });
    changes.push(items.map(({ data }) => data).sort((a, b) => a.order - b.order));
  }
  return changes.flat();
}

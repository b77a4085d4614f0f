import { NotFoundError } from "../errors.ts";
import { type ExportChoices, SCHEDULED_EXPORT_FORMAT, type ScheduledExport } from "../model/export.ts";
import { nextCronMs, retryMs } from "../model/schedule.ts";
import type { Address, Due, Item, Table } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { laneOf, nameAddress } from "./addresses.ts";
import { wakeHost } from "./hosts.ts";
import { all, checkFormat, read, update } from "./table.ts";
import { readWatch } from "./watches.ts";

export const EXPORTS = "exports";
/** The stamp of each file that an export wrote. */
export const EXPORTED = "exported";

/** Exports are scheduled as a host's work is, and so run one at a time. No host name has a slash. */
export const EXPORTS_HOST = "exports/";

export type ExportRecord = Item<ScheduledExport>;

export const exportAddress = (name: string): Address => ({ partition: EXPORTS, id: nameAddress(name).id });

export function understood<Found extends ScheduledExport | undefined>(found: Found): Found {
  checkFormat(`The export "${found?.name}"`, found?.format, SCHEDULED_EXPORT_FORMAT);
  return found;
}

export async function readExport(table: Table, name: string): Promise<ScheduledExport | undefined> {
  return name ? understood((await read<ScheduledExport>(table, exportAddress(name)))?.data) : undefined;
}

export async function exportNamed(table: Table, name: string): Promise<ScheduledExport> {
  const found = await readExport(table, name);
  if (!found) throw new NotFoundError(`There is no export named "${name}".`, { remedy: { do: "list-exports" } });
  return found;
}

/** In the order of their names. */
export async function exportRecords(table: Table): Promise<ExportRecord[]> {
  const records = await all<ScheduledExport>(table, EXPORTS);
  for (const { data } of records) understood(data);
  return records;
}

/** With its watch's name of today. One that was removed is looked for by name, since it may have been added again. */
export async function currentChoices(table: Table, { choices, watchId }: ScheduledExport): Promise<ExportChoices> {
  const watch = watchId === undefined ? undefined : await readWatch(table, watchId);
  return watch ? { ...choices, watch: watch.name } : choices;
}

/** Counted from now, so times that were slept through are made up once. One that failed is tried again sooner. */
function dueOf({ state, cron, timezone, failing }: ScheduledExport, nowMs: number): Due | undefined {
  if (state !== "active") return undefined;
  const atMs = failing
    ? retryMs({ everyMs: 0, cron, timezone }, failing.count, nowMs)
    : nextCronMs(cron, timezone, nowMs);
  return { lane: laneOf(EXPORTS_HOST), atMs };
}

/** Changes an export, and sets its next time anew. `change` returns undefined to leave it as it is. */
export async function saveExport(
  world: World,
  name: string,
  change: (old: ScheduledExport | undefined) => ScheduledExport | undefined,
): Promise<void> {
  const saved = await update<ScheduledExport>(world.table, exportAddress(name), (old) => {
    const data = change(understood(old));
    return data && { data, due: dueOf(data, world.clock.nowMs()) };
  });
  if (saved?.due) await wakeHost(world, EXPORTS_HOST, saved.due.atMs);
}

import { essenceOf, WATCH_FORMAT, type Watch } from "../model/watch.ts";
import type { Address, Clock, Item, Table } from "../ports/storage.ts";
import { checksOf, historyOf, ledgerAddress, targetAddress, watchAddress, watchIdOf } from "./addresses.ts";
import {
  type Check1,
  finderJobFrom1,
  printStartOf1,
  SITEMAPS_ID,
  type Target1,
  targetFrom1,
  type Watch1,
  watchFrom1,
  withReasons,
} from "./format-1.ts";
import { checkOfTurn, TURN } from "./history-records.ts";
import { wakeHostsOf } from "./hosts.ts";
import { jobRecord } from "./jobs.ts";
import { all, update } from "./table.ts";

type Fields = Record<string, unknown>;

const has = (item: Item | undefined, field: string): boolean =>
  typeof item?.data === "object" && item.data !== null && field in item.data;
const kindOf = ({ partition }: Address): string => partition.split("#")[0] as string;
const isWatch1 = (item: Item | undefined): item is Item<Watch1> =>
  !!item && kindOf(item) === "watch" && item.id === "watch" && (item.data as Fields | null)?.format === 1;
const isTarget1 = (item: Item | undefined): item is Item<Target1> =>
  !!item && kindOf(item) === "targets" && has(item, "watchId") && !has(item, "state");

/**
 * A table whose every record is read in today's shape, and stored in it at its next write. A watch's own record is
 * rewritten before any other of it is handed out, so that an older program refuses the watch from then on.
 */
export function migrating(table: Table, clock: Clock): Table {
  const migrate = (address: Address): Promise<void> => migrateWatch(table, clock, watchIdOf(address));
  return {
    ...table,
    async get(address) {
      const item = await table.get(address);
      if (!isWatch1(item) && !isTarget1(item) && (item || kindOf(address) !== "finder")) return item && today(item);
      await migrate(address);
      const migrated = await table.get(address);
      return migrated && today(migrated);
    },
    async *list(partition, range) {
      let isMigrated = false;
      for await (const item of table.list(partition, range)) {
        if (isMigrated || !isTarget1(item)) yield today(item);
        else {
          await migrate(item);
          isMigrated = true;
          // A shop's sitemaps came first among its targets, and have just left them.
          if (await table.get(item)) yield today(item);
        }
      }
    },
  };
}

function today(item: Item): Item {
  const data = item.data as Fields;
  const kind = kindOf(item);
  if (isTarget1(item)) return { ...item, data: targetFrom1(item.data) };
  if ((kind === "checks" || kind === "history") && has(item, "reason"))
    return { ...item, data: withReasons(data as Check1) };
  if (kind === "host" && has(item, "manners")) {
    const { manners, ...host } = data;
    return { ...item, data: { ...host, state: manners } };
  }
  return has(item, "kind") && data.kind === "tray" ? { ...item, data: { ...data, kind: "batch" } } : item;
}

/** Each step is safe to repeat and to race, and whoever meets a record of format 1 takes all of them again. */
async function migrateWatch(table: Table, clock: Clock, watchId: string): Promise<void> {
  let item = await table.get(watchAddress(watchId));
  while (isWatch1(item)) {
    const watch = watchFrom1(item.data);
    await keepPrints(table, item.data, watch);
    // It says what it said before, so it keeps its version, by which `copy` tells that nobody has edited it.
    await table.put({ ...item, data: watch }, { versionIs: item.version });
    item = await table.get(item);
  }
  const watch = item?.data as Watch | undefined;
  if (watch?.format === WATCH_FORMAT && watch.site) await moveSitemaps(table, clock, watchId);
}

/** A backup is overwritten only if its print is one that its source knows, so a migration must not change that. */
async function keepPrints(table: Table, old: Watch1, watch: Watch): Promise<void> {
  const printStart = { essence: essenceOf(watch), text: printStartOf1(old) };
  await update<Fields>(
    table,
    ledgerAddress(watch.id),
    (ledger, due) => ledger && { data: { ...ledger, printStart }, due },
  );
}

/** The old record goes last, since it is what shows that the rest may not be done. */
async function moveSitemaps(table: Table, clock: Clock, watchId: string): Promise<void> {
  const old = await table.get(targetAddress({ watchId, id: SITEMAPS_ID }));
  if (!isTarget1(old)) return;
  const record = jobRecord(finderJobFrom1(old.data), old.version);
  await table.put(record, { versionBelow: record.version });
  await wakeHostsOf({ table: migrating(table, clock), clock }, [record]);
  const turns = await all(table, historyOf(watchId), { prefix: `${TURN}${SITEMAPS_ID}-` });
  const [first] = await all(table, checksOf(watchId), { limit: 1 });
  for (const id of [...turns.map((turn) => checkOfTurn(turn.id)), ...(first ? [first.id] : [])])
    await update<Fields>(table, { partition: checksOf(watchId), id }, (check) =>
      check?.targetId === SITEMAPS_ID ? { data: { ...check, targetId: null } } : undefined,
    );
  await table.delete([old]);
}

import type { JudgedSnapshot } from "../alerts/decide.ts";
import { changesMessage } from "../alerts/messages/compose.ts";
import { enqueue } from "../alerts/outbox/outbox.ts";
import { markIfTurning } from "../alerts/roll-up.ts";
import { discardIfRemoved } from "../app/manage.ts";
import {
  type Change,
  type Check,
  changesOf,
  checksOf,
  rowsOf,
  type Snapshot,
  type StoredRow,
  type Watch,
} from "../model/records.ts";
import { keyOfRow } from "../model/row-names.ts";
import { ABSENT, type Item, type Write } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { type Difference, differencesBetween } from "../rows/diff.ts";
import { WatchArchive } from "../store/archive.ts";
import { moveTarget, type TargetRecord } from "../store/table.ts";
import { isoOf } from "../time.ts";
import type { Row } from "../values/value.ts";
import { historyWrites } from "./history-writes.ts";
import { type HasTime, writeInInstalments } from "./instalments.ts";

/**
 * Writes what a committed check implies. Every write is safe to repeat, and to race with a later check's. The head is
 * still `unfinished` if `hasTime` stopped it, and undefined if someone else has moved it meanwhile.
 */
export async function finish(
  world: World,
  watch: Watch,
  head: TargetRecord,
  hasTime: HasTime = async () => true,
): Promise<TargetRecord | undefined> {
  const { unfinished, last: check } = head.data;
  if (!unfinished || !check) return head;
  const archive = new WatchArchive(world.archive, watch.id);
  const after = check.snapshot === unfinished.before ? undefined : await archive.snapshot(check.snapshot);
  const before = after && (await archive.snapshot(unfinished.before));
  const written = await writeInInstalments(world, head, writesOf(watch, head, before, after), hasTime);
  const moved = written?.isWhole ? await conclude(world, watch, written.head, after) : written?.head;
  if (!moved) await discardIfRemoved(world, watch.id);
  return written?.isShared ? undefined : moved;
}

function writesOf(
  watch: Watch,
  head: TargetRecord,
  before: Snapshot | undefined,
  after: Snapshot | undefined,
): Write[] {
  const check = head.data.last as Check;
  const differences = after ? differencesBetween(before?.rows ?? [], after.rows, after.news) : [];
  const record = { partition: checksOf(watch.id), id: check.id, version: 1, data: check };
  return [
    ...[record, ...changeItems(watch, check, differences)].map((item) => ({ item, condition: ABSENT })),
    ...historyWrites(watch, check, !!head.data.unfinished?.isNews, before, after),
    ...(after ? rowWrites(head, before, after) : []),
  ];
}

async function conclude(
  world: World,
  watch: Watch,
  head: TargetRecord,
  after?: Snapshot,
): Promise<TargetRecord | undefined> {
  if (after) await alert(world, watch, head.data.last as Check, after);
  if (head.data.unfinished?.isNews) await markIfTurning(world, watch, head.data);
  return moveTarget(world.table, head, { ...head.data, unfinished: undefined });
}

async function alert(world: World, watch: Watch, check: Check, { alerting }: JudgedSnapshot): Promise<void> {
  if (!alerting?.alert) return;
  const stamp = { id: alerting.alert.id, at: isoOf(check.atMs) };
  await enqueue(world, watch, alerting.alert.to, changesMessage(stamp, watch.name, alerting.alert.news));
}

function rowWrites({ data: target, version }: TargetRecord, before: Snapshot | undefined, after: Snapshot): Write[] {
  const rows = new Map<string, Row | null>(before?.rows.map(({ id }) => [id, null]));
  const written = new Map(before?.rows.map(({ id, row }) => [id, JSON.stringify(row)]));
  for (const { id, row } of after.rows) {
    if (written.get(id) === JSON.stringify(row)) rows.delete(id);
    else rows.set(id, row);
  }
  return [...rows].map(([id, row]) => ({
    item: {
      partition: rowsOf(target.watchId),
      id: `${target.id}-${id}`,
      version,
      data: { url: target.url, row } satisfies StoredRow,
    },
    condition: { versionBelow: version },
  }));
}

export function changeItems(watch: Watch, check: Check, differences: Difference[]): Item<Change>[] {
  const at = isoOf(check.atMs);
  return differences.map((difference, order) => {
    const id = `${check.id}-${difference.rowId}`;
    const key = keyOfRow(difference.after ?? difference.before ?? {}, watch);
    return {
      partition: changesOf(watch.id),
      id,
      version: 1,
      data: { ...difference, id: `${watch.id}-${id}`, at, key, url: check.url, order },
    };
  });
}

import { randomBytes } from "node:crypto";
import { markForRollUp, rollUp } from "../alerts/roll-up.ts";
import { finish } from "../checking/finish.ts";
import { rowsOf, type StoredRow, type Target, type Watch } from "../model/records.ts";
import { nextRunMs } from "../model/schedule.ts";
import { ABSENT } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import {
  all,
  moveTarget,
  read,
  type TargetRecord,
  targetRecord,
  targetRecordsOf,
  updateTarget,
} from "../store/table.ts";

export interface AddressChange {
  added: string[];
  dropped: string[];
  /** A watch's only address gives way to another, which takes over its rows. */
  isMove: boolean;
}

export interface TargetEdit {
  addresses: AddressChange;
  /** The same address may now give other rows. */
  hasNewTerms: boolean;
  hasNewSchedule: boolean;
  /** The way from page to page is another. */
  hasNewPaging: boolean;
}

export function addressChange(before: string[], after: string[]): AddressChange {
  const [had, has] = [new Set(before), new Set(after)];
  const added = after.filter((url) => !had.has(url));
  const dropped = before.filter((url) => !has.has(url));
  return { added, dropped, isMove: before.length === 1 && after.length === 1 && added.length === 1 };
}

/** Every head moves, so that a check in flight, made on the old terms, cannot commit. */
export async function editTargets(world: World, watch: Watch, edit: TargetEdit): Promise<void> {
  const { added, dropped, isMove } = edit.addresses;
  const nowMs = world.clock.nowMs();
  const heads = await targetRecordsOf(world.table, watch.id);
  const moved = isMove ? [] : await addTargets(world, watch, added);
  const isDropped = new Set(isMove ? [] : dropped);
  const edited = (target: Target): Target => ({
    ...(isMove ? readdressed(target, added[0] as string) : target),
    cursor: undefined,
    nextCheckMs: nextCheckMs(target, watch, edit, nowMs),
  });
  for (const head of heads) {
    const next = await (isMove || edit.hasNewPaging
      ? repage(world, watch, head, edited)
      : updateTarget(world.table, head, edited));
    if (next && isDropped.has(next.data.url)) await dropTarget(world, watch, next);
    else if (next) moved.push(next);
  }
  await wakeHostsOf(world, moved);
  // The page that was failing may be among those that went.
  if (isDropped.size && moved[0]) {
    await markForRollUp(world, watch.id, moved[0].data.url);
    await rollUp(world, watch.id);
  }
}

function nextCheckMs(target: Target, { paused, schedule }: Watch, edit: TargetEdit, nowMs: number): number | null {
  if (paused) return null;
  if (target.nextCheckMs === null || edit.hasNewTerms || edit.addresses.isMove) return nowMs;
  if (!edit.hasNewSchedule || !target.last || target.nextCheckMs <= nowMs) return target.nextCheckMs;
  const scheduledMs = Math.max(nowMs, nextRunMs(schedule, "everyMs" in schedule ? target.last.atMs : nowMs));
  return target.failures ? Math.min(target.nextCheckMs, scheduledMs) : scheduledMs;
}

/** Its rows stay, and nothing that was known of the old address's page. */
function readdressed({ watchId, id, last, nextCheckMs, unfinished }: Target, url: string): Target {
  return { watchId, id, url, last, healthy: null, failures: 0, nextCheckMs, unfinished };
}

/** Edits a target and makes it forget which pages its list had, since a check would look for rows on those again. */
async function repage(
  world: World,
  watch: Watch,
  address: TargetRecord,
  edited: (target: Target) => Target,
): Promise<TargetRecord | undefined> {
  const archive = new WatchArchive(world.archive, watch.id);
  for (;;) {
    const found = await read<Target>(world.table, address);
    if (!found) return undefined;
    const head = await finish(world, watch, found);
    if (!head) continue;
    const target = edited(head.data);
    const old = await archive.snapshot(target.last?.snapshot);
    if (old?.pages && target.last) {
      const pages = old.pages.slice(0, 1).map((first) => ({ ...first, url: target.url }));
      const rows = old.rows.map((one) => ({ ...one, page: undefined }));
      const snapshot = await archive.putSnapshot({ ...old, rows, pages, overruns: undefined });
      target.last = { ...target.last, snapshot };
    }
    const moved = await moveTarget(world.table, head, target);
    if (moved) return moved;
  }
}

/** The ids sort after a watch's first ones, and are never those of dropped targets, whose checks remain. */
async function addTargets(world: World, { id: watchId, paused }: Watch, urls: string[]): Promise<TargetRecord[]> {
  const nowMs = world.clock.nowMs();
  const batch = `${nowMs}${randomBytes(3).toString("hex")}`;
  const heads = urls.map((url, index) => {
    const id = `${batch}${String(index).padStart(6, "0")}`;
    return targetRecord(
      { watchId, id, url, last: null, healthy: null, failures: 0, nextCheckMs: paused ? null : nowMs },
      1,
    );
  });
  await world.table.putEach(heads.map((item) => ({ item, condition: ABSENT })));
  return heads;
}

/** Its last check is finished first, so that the history is whole. */
export async function dropTarget(world: World, watch: Watch, head: TargetRecord): Promise<void> {
  await finish(world, watch, head);
  const rows = await all<StoredRow>(world.table, rowsOf(watch.id), { prefix: `${head.id}-` });
  // A deletion may stop halfway, and a target that is left must have all its rows. Tombstones stay, for late writers.
  for (const items of [[head], rows.filter(({ data }) => data.row)])
    if (items.length) await world.table.delete(items.map(({ partition, id }) => ({ partition, id })));
}

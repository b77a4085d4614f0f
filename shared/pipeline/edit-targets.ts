import { randomBytes } from "node:crypto";
import { finish } from "./commit.ts";
import { wakeHostsOf } from "./hosts.ts";
import { type Capture, rowsOf, type Target, type Watch } from "./records.ts";
import { markForRollUp, rollUp } from "./roll-up.ts";
import { nextRunMs } from "./schedule.ts";
import { all, type Head, headItem, headsOf, updateTarget } from "./store.ts";
import type { World } from "./world.ts";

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
  const heads = await headsOf(world.table, watch.id);
  const moved = isMove ? [] : await addTargets(world, watch, added);
  const isDropped = new Set(isMove ? [] : dropped);
  const edited = (target: Target): Target => ({
    ...(isMove ? readdressed(target, added[0] as string) : edit.hasNewTerms ? unvalidated(target) : target),
    cursor: undefined,
    nextCheckMs: nextCheckMs(target, watch, edit, nowMs),
  });
  for (const head of heads) {
    const next = await updateTarget(world.table, head, edited);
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
  if (!edit.hasNewSchedule || !target.last || target.cursor) return target.nextCheckMs;
  const scheduledMs = Math.max(nowMs, nextRunMs(schedule, "everyMs" in schedule ? target.last.atMs : nowMs));
  return target.failures ? Math.min(target.nextCheckMs, scheduledMs) : scheduledMs;
}

/** Its rows stay, and nothing that was known of the old address's page. */
function readdressed(target: Target, url: string): Target {
  const { watchId, id, last, nextCheckMs, unfinished } = unvalidated(target);
  return { watchId, id, url, last, healthy: null, failures: 0, nextCheckMs, unfinished };
}

/** "Not modified" would vouch for a page that was fetched on other terms. */
function unvalidated(target: Target): Target {
  const bare = (capture: Capture): Capture => ({ ...capture, validators: undefined });
  const { healthy, last } = target;
  return {
    ...target,
    healthy: healthy && bare(healthy),
    last: last && { ...last, capture: last.capture && bare(last.capture), pages: last.pages?.map(bare) },
  };
}

/** The ids sort after a watch's first ones, and are never those of dropped targets, whose checks remain. */
async function addTargets(world: World, { id: watchId, paused }: Watch, urls: string[]): Promise<Head[]> {
  const nowMs = world.clock.nowMs();
  const batch = `${nowMs}${randomBytes(3).toString("hex")}`;
  const heads = urls.map((url, index) => {
    const id = `${batch}${String(index).padStart(6, "0")}`;
    return headItem(
      { watchId, id, url, last: null, healthy: null, failures: 0, nextCheckMs: paused ? null : nowMs },
      1,
    );
  });
  await world.table.putEach(heads.map((item) => ({ item, condition: { versionIs: 0 } })));
  return heads;
}

/** Its last check is finished first, so that the history is whole. */
async function dropTarget(world: World, watch: Watch, head: Head): Promise<void> {
  await finish(world, watch, head);
  const rows = await all(world.table, rowsOf(watch.id), { prefix: `${head.id}-` });
  await world.table.delete([head, ...rows].map(({ partition, id }) => ({ partition, id })));
}

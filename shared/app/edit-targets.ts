import { randomBytes } from "node:crypto";
import { markForRollUp, rollUp } from "../alerts/roll-up.ts";
import { finish } from "../checking/commit/finish.ts";
import { dropTarget } from "../checking/reconcile.ts";
import { isTarget, type Job, newJob, newTarget, type Target, withProgress } from "../model/job.ts";
import { nextRunMs } from "../model/schedule.ts";
import type { Watch } from "../model/watch.ts";
import { ABSENT } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { archiveOf } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import {
  eachJob,
  isTargetRecord,
  type JobRecord,
  jobRecord,
  moveJob,
  type TargetRecord,
  updateJob,
} from "../store/jobs.ts";
import { read } from "../store/table.ts";
import { collect } from "../streams.ts";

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

/** Every record moves, so that a check in flight, made on the old terms, cannot commit. */
export async function editTargets(world: World, watch: Watch, edit: TargetEdit): Promise<void> {
  const { added, dropped, isMove } = edit.addresses;
  const nowMs = world.clock.nowMs();
  const records = await collect(eachJob(world.table, watch));
  const moved: JobRecord[] = isMove ? [] : await addTargets(world, watch, added);
  const isDropped = new Set(isMove ? [] : dropped);
  const edited = <Own extends Job>(job: Own): Own => ({
    ...withProgress(isMove && isTarget(job) ? { ...job, ...readdressed(job, added[0] as string) } : job, {
      cursor: null,
    }),
    nextCheckMs: nextCheckMs(job, watch, edit, nowMs),
  });
  for (const record of records) {
    const next = await (isTargetRecord(record) && (isMove || edit.hasNewPaging)
      ? repage(world, watch, record, edited)
      : updateJob(world.table, record, edited));
    if (next && isTargetRecord(next) && isDropped.has(next.data.url)) await dropTarget(world, watch, next);
    else if (next) moved.push(next);
  }
  await wakeHostsOf(world, moved);
  // The page that was failing may be among those that went.
  if (isDropped.size && moved[0]) {
    await markForRollUp(world, watch.id, moved[0].data.url);
    await rollUp(world, watch.id);
  }
}

function nextCheckMs(target: Job, { paused, settings }: Watch, edit: TargetEdit, nowMs: number): number | null {
  if (paused) return null;
  if (target.nextCheckMs === null || edit.hasNewTerms || edit.addresses.isMove) return nowMs;
  if (!edit.hasNewSchedule || !target.last || target.nextCheckMs <= nowMs) return target.nextCheckMs;
  const scheduledMs = Math.max(nowMs, nextRunMs(settings, settings.cron ? nowMs : target.last.atMs));
  return target.failures ? Math.min(target.nextCheckMs, scheduledMs) : scheduledMs;
}

/** Its rows stay, and nothing that was known of the old address's page. */
function readdressed({ watchId, id, last, nextCheckMs }: Target, url: string): Target {
  return { ...newTarget(newJob(watchId, url, nextCheckMs), id), last: last && { ...last, gone: undefined } };
}

/** Edits a target and makes it forget which pages its list had, since a check would look for rows on those again. */
async function repage(
  world: World,
  watch: Watch,
  address: TargetRecord,
  edited: (target: Target) => Target,
): Promise<TargetRecord | undefined> {
  const archive = archiveOf(world, watch);
  for (;;) {
    const found = await read<Target>(world.table, address);
    if (!found) return undefined;
    const record = await finish(world, watch, found);
    if (!record) continue;
    const target = edited(record.data);
    const old = await archive.snapshot(target.last?.snapshot);
    if (old?.pages && target.last) {
      const pages = old.pages.slice(0, 1).map((first) => ({ ...first, url: target.url }));
      const rows = old.rows.map((one) => ({ ...one, page: undefined }));
      const snapshot = await archive.putSnapshot({ ...old, rows, pages, overruns: undefined });
      target.last = { ...target.last, snapshot };
    }
    const moved = await moveJob(world.table, record, target);
    if (moved) return moved;
  }
}

/** The ids sort after a watch's first ones, and are never those of dropped targets, whose checks remain. */
async function addTargets(world: World, { id: watchId, paused }: Watch, urls: string[]): Promise<TargetRecord[]> {
  const nowMs = world.clock.nowMs();
  const batch = `${nowMs}${randomBytes(3).toString("hex")}`;
  const records = urls.map((url, index) => {
    const id = `${batch}${String(index).padStart(6, "0")}`;
    return jobRecord(newTarget(newJob(watchId, url, paused ? null : nowMs), id), 1);
  });
  await world.table.putEach(records.map((item) => ({ item, condition: ABSENT })));
  return records;
}

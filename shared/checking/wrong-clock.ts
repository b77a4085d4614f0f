import type { Change, Check } from "../model/check.ts";
import { isTarget, type Job } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import { ABSENT, type Item, type Range } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { changesOf, checksOf, historyOf } from "../store/addresses.ts";
import { OBSERVATION, stampOf, TURN, WITHDRAWN } from "../store/history-records.ts";
import { type JobRecord, moveJob } from "../store/jobs.ts";
import { each } from "../store/table.ts";
import { HOUR_MS, isoOf } from "../time.ts";
import { finish } from "./commit/finish.ts";

// After a run with the clock far ahead, what it dated and scheduled is brought back to now.

const TOLERANCE_MS = HOUR_MS;

export const isFromFuture = ({ last }: Job, nowMs: number): boolean => (last?.atMs ?? 0) > nowMs + TOLERANCE_MS;

/** Ids sort by time, so a check from the future would stay the latest for as long. The job's record moves last. */
export async function redate(world: World, watch: Watch, given: JobRecord): Promise<JobRecord | undefined> {
  const { table } = world;
  const nowMs = world.clock.nowMs();
  const record = await finish(world, watch, given);
  if (!record?.data.last) return record;
  const stamp = new RegExp(`(?<=^|-)(\\d{14})(?=-${record.id}-)`);
  const moved = (id: string): string => id.replace(stamp, (time) => (Number(time) > nowMs ? stampOf(nowMs) : time));
  const future = { after: stampOf(nowMs) };
  const places: [string, Range, (data: never) => object][] = [
    [checksOf(watch.id), future, (check: Check) => ({ ...check, id: moved(check.id), atMs: nowMs })],
    [changesOf(watch.id), future, (change: Change) => ({ ...change, id: moved(change.id), at: isoOf(nowMs) })],
    ...[OBSERVATION, TURN, WITHDRAWN].map((kind): (typeof places)[0] => [
      historyOf(watch.id),
      { prefix: `${kind}${record.id}-` },
      (data) => data,
    ]),
  ];
  for (const [partition, range, redated] of places) {
    const items: Item[] = [];
    for await (const item of each(table, partition, range)) if (moved(item.id) !== item.id) items.push(item);
    await table.putEach(
      items.map((item) => ({
        item: { ...item, id: moved(item.id), data: redated(item.data as never) },
        condition: ABSENT,
      })),
    );
    if (items.length) await table.delete(items.map(({ id }) => ({ partition, id })));
  }
  const { last, nextCheckMs } = record.data;
  const withdrawing = isTarget(record.data) && record.data.withdrawing;
  return moveJob(table, record, {
    ...record.data,
    ...(withdrawing && { withdrawing: moved(withdrawing) }),
    last: { ...last, id: moved(last.id), atMs: nowMs, lasting: undefined },
    nextCheckMs: nextCheckMs === null ? null : nowMs,
  });
}

import { sha256 } from "../../hash.ts";
import type { Job, Writing } from "../../model/job.ts";
import type { Item, Write } from "../../ports/storage.ts";
import type { HasTime, World } from "../../ports/world.ts";
import { type JobRecord, moveJob } from "../../store/jobs.ts";
import { read } from "../../store/table.ts";

type Placed = { place: string; write: Write };

/** A DynamoDB partition takes 1,000 writes of 1 KB a second, so an instalment takes a few seconds at worst. */
const MOST = { writes: 1000, bytes: 2_000_000 };

/** The place of the last write that is known to be done. */
const writtenOf = ({ data }: JobRecord): string => (data.state as Writing).written;

export interface WriteProgress<Own extends Job> {
  record: JobRecord<Own>;
  isWhole: boolean;
  /** Someone else has moved the record too, so the caller's watch may be out of date. */
  isShared: boolean;
}

/**
 * Makes an unfinished check's writes, and notes in its record how far they have come, so that no worker starts over.
 * Undefined if someone else has finished the check or removed its target.
 */
export async function writeInInstalments<Own extends Job>(
  { table }: World,
  first: JobRecord<Own>,
  writes: Write[],
  hasTime: HasTime,
): Promise<WriteProgress<Own> | undefined> {
  let [record, isShared] = [first, false];
  for (const { instalment, isLast } of instalmentsOf(writes)) {
    const left = instalment.filter(({ place }) => place > writtenOf(record));
    if (!left.length) continue;
    await table.putEach(left.map(({ write }) => write));
    if (isLast) break;
    const state = { ...(record.data.state as Writing), written: (left.at(-1) as Placed).place };
    const moved = await moveJob(table, record, { ...record.data, state });
    const now = moved ?? (await read<Own>(table, record));
    if (now?.data.state.is !== "writing" || now.data.last?.id !== first.data.last?.id) return undefined;
    [record, isShared] = [now, isShared || !moved];
    if (!(await hasTime())) return { record, isWhole: false, isShared };
  }
  return { record, isWhole: true, isShared };
}

/** In the order of a hash, which spreads each instalment over the partitions, and which no edit of the watch shifts. */
function* instalmentsOf(writes: Write[]): Iterable<{ instalment: Placed[]; isLast: boolean }> {
  const placed = writes.map((write) => ({ place: placeOf(write.item), write }));
  placed.sort((a, b) => (a.place < b.place ? -1 : 1));
  let [from, bytes] = [0, 0];
  for (const [index, { write }] of placed.entries()) {
    bytes += Buffer.byteLength(JSON.stringify(write.item.data));
    const isLast = index === placed.length - 1;
    if (!isLast && index + 1 - from < MOST.writes && bytes < MOST.bytes) continue;
    yield { instalment: placed.slice(from, index + 1), isLast };
    [from, bytes] = [index + 1, 0];
  }
}

const placeOf = ({ partition, id }: Item): string => sha256(`${partition} ${id}`, "base64url");

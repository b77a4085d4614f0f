import { createHash } from "node:crypto";
import type { Target } from "../model/records.ts";
import type { Item, Write } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { moveTarget, read, type TargetRecord } from "../store/table.ts";

/** Asked between two pieces of work. If not, the rest stays due. */
export type HasTime = () => Promise<boolean>;

/** `written` is the place of the last write that is known to be done. */
type Unfinished = NonNullable<Target["unfinished"]>;

type Placed = { place: string; write: Write };

/** A DynamoDB partition takes 1,000 writes of 1 KB a second, so an instalment takes a few seconds at worst. */
const MOST = { writes: 1000, bytes: 2_000_000 };

const writtenOf = ({ data }: TargetRecord): string => (data.unfinished as Unfinished).written ?? "";

export interface WriteProgress {
  head: TargetRecord;
  isWhole: boolean;
  /** Someone else has moved the head too, so the caller's watch may be out of date. */
  isShared: boolean;
}

/**
 * Makes an unfinished check's writes, and notes in its head how far they have come, so that no worker starts over.
 * Undefined if someone else has finished the check or removed its target.
 */
export async function writeInInstalments(
  { table }: World,
  first: TargetRecord,
  writes: Write[],
  hasTime: HasTime,
): Promise<WriteProgress | undefined> {
  let [head, isShared] = [first, false];
  for (const { instalment, isLast } of instalmentsOf(writes)) {
    const left = instalment.filter(({ place }) => place > writtenOf(head));
    if (!left.length) continue;
    await table.putEach(left.map(({ write }) => write));
    if (isLast) break;
    const unfinished = { ...(head.data.unfinished as Unfinished), written: left.at(-1)?.place };
    const moved = await moveTarget(table, head, { ...head.data, unfinished });
    const now = moved ?? (await read<Target>(table, head));
    if (!now?.data.unfinished || now.data.last?.id !== first.data.last?.id) return undefined;
    [head, isShared] = [now, isShared || !moved];
    if (!(await hasTime())) return { head, isWhole: false, isShared };
  }
  return { head, isWhole: true, isShared };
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

const placeOf = ({ partition, id }: Item): string =>
  createHash("sha256").update(`${partition} ${id}`).digest("base64url");

import type { Address } from "../ports/storage.ts";
import { isAlive, type World } from "../ports/world.ts";
import { read, update } from "./table.ts";

interface Beat {
  atMs: number;
  process?: number | undefined;
}

const ADDRESS: Address = { partition: "scheduler", id: "beat" };
const BEAT_EVERY_MS = 30_000;
/** Three ticks of a stack's dispatcher. */
export const SILENCE_MS = 3 * 60_000;

/** Whatever dispatches for good calls this at each tick. It costs a read, and a write at most twice a minute. */
export async function beat({ table, clock, processes }: World): Promise<void> {
  const data: Beat = { atMs: clock.nowMs(), process: processes?.self };
  await update<Beat>(table, ADDRESS, (old) => {
    const isFresh = old && Math.abs(data.atMs - old.atMs) < BEAT_EVERY_MS && isAlive({ processes }, old.process);
    return isFresh ? undefined : { data };
  });
}

/** Undefined if no scheduler has ever run here. */
export async function lastBeat(world: World): Promise<{ atMs: number; isRunning: boolean } | undefined> {
  const last = (await read<Beat>(world.table, ADDRESS))?.data;
  if (!last) return undefined;
  return { atMs: last.atMs, isRunning: world.clock.nowMs() - last.atMs < SILENCE_MS && isAlive(world, last.process) };
}

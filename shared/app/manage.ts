import type { Target } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { WatchArchive } from "../store/archive.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { clear, PARTS } from "../store/parts.ts";
import {
  idOfName,
  nameAddress,
  readWatch,
  type TargetRecord,
  targetRecordsOf,
  updateTarget,
  updateWatch,
  watchNamed,
} from "../store/table.ts";

export async function setPaused(world: World, name: string, paused: boolean): Promise<void> {
  const watch = await watchNamed(world.table, name);
  await updateWatch(world.table, watch.id, (current) => ({ ...current, paused }));
  await reschedule(world, watch.id, paused ? null : world.clock.nowMs());
}

/** Moves a watch's heads, so that a check in flight, made on the old terms, cannot commit. */
export async function reschedule(
  world: World,
  watchId: string,
  nextCheckMs: number | null,
  isMeant: (target: Target) => boolean = () => true,
): Promise<void> {
  const moved: TargetRecord[] = [];
  for (const head of (await targetRecordsOf(world.table, watchId)).filter(({ data }) => isMeant(data))) {
    const next = await updateTarget(world.table, head, (target) => ({ ...target, nextCheckMs }));
    if (next) moved.push(next);
  }
  await wakeHostsOf(world, moved);
}

/** The name goes last, so that a removal that was interrupted can be run again. */
export async function removeWatch(world: World, name: string): Promise<void> {
  const id = await idOfName(world.table, name);
  // A newer format is refused: it may have records that this program would leave behind.
  await readWatch(world.table, id);
  await discard(world, id);
  await world.table.delete([nameAddress(name)]);
}

/** For a worker whose last write has failed. What it wrote after its watch was removed would be left for ever. */
export async function discardIfRemoved(world: World, watchId: string): Promise<boolean> {
  if (await readWatch(world.table, watchId)) return false;
  await discard(world, watchId);
  return true;
}

export async function discard({ table, archive }: World, watchId: string): Promise<void> {
  for (const placeOf of Object.values(PARTS)) await clear(table, placeOf(watchId));
  await new WatchArchive(archive, watchId).clear();
}

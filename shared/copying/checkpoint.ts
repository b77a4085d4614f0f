import { rollUp } from "../alerts/roll-up.ts";
import { finish } from "../checking/finish.ts";
import { InputError } from "../errors.ts";
import { healthAddress, type Target, type Watch, watchAddress } from "../model/records.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { read, readWatch, type TargetRecord, targetRecordsOf } from "../store/table.ts";

/**
 * A watch as of one finished check of each target. A head names all that stands after its check, and every later
 * record bears a higher version, so the rest can be read at leisure while checks go on.
 */
export interface Checkpoint {
  watch: Item<Watch>;
  health: Item<{ notices: number }> | undefined;
  /** By target, in the order of their ids. */
  heads: Map<string, TargetRecord>;
}

export async function checkpointOf(world: World, { id, name }: Watch): Promise<Checkpoint> {
  const { table } = world;
  const watch = (await readWatch(table, id)) && (await read<Watch>(table, watchAddress(id)));
  if (!watch) throw new InputError(`"${name}" was removed while it was being copied.`);
  const heads = new Map<string, TargetRecord>();
  for (const found of await targetRecordsOf(table, id)) {
    const head = await finished(world, watch.data, found);
    if (head) heads.set(head.id, head);
  }
  await rollUp(world, id);
  return { watch, heads, health: await read(table, healthAddress(id)) };
}

/** The source finishes its own checks and roll-ups, so their alerts are its own and the copy has none to send. */
async function finished(world: World, watch: Watch, found: TargetRecord): Promise<TargetRecord | undefined> {
  let head: TargetRecord | undefined = found;
  while (head?.data.unfinished && head.data.last)
    head = (await finish(world, watch, head)) ?? (await read<Target>(world.table, found));
  return head;
}

/** A watch without what changes when it is paused, or a repair is tried. */
export function termsOf(watch: Watch): string {
  const { paused, repairingUntilMs, repairingProcess, repairFailedAtMs, lessonFailedAtMs, ...terms } = watch;
  return JSON.stringify(terms);
}

/** An edit or a repair moves many heads, and a cut may have fallen among them. */
export async function stillHolds({ table }: World, { watch }: Checkpoint): Promise<boolean> {
  const now = await readWatch(table, watch.data.id);
  return !!now && termsOf(now) === termsOf(watch.data);
}

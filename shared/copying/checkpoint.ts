import { rollUp } from "../alerts/roll-up.ts";
import { finish } from "../checking/commit/finish.ts";
import { InputError } from "../errors.ts";
import type { Job } from "../model/job.ts";
import { essenceOf, type Watch } from "../model/watch.ts";
import type { Item } from "../ports/storage.ts";
import type { World } from "../ports/world.ts";
import { healthAddress, watchAddress } from "../store/addresses.ts";
import { eachJob, type JobRecord } from "../store/jobs.ts";
import { read } from "../store/table.ts";
import { readWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";

/**
 * A watch as of one finished check of each target. A record names all that stands after its check, and every later
 * record bears a higher version, so the rest can be read at leisure while checks go on.
 */
export interface Checkpoint {
  watch: Item<Watch>;
  health: Item<{ notices: number }> | undefined;
  /** By id. The targets are in the order of theirs. */
  jobs: Map<string, JobRecord>;
}

export async function checkpointOf(world: World, { id, name }: Watch): Promise<Checkpoint> {
  const { table } = world;
  const watch = (await readWatch(table, id)) && (await read<Watch>(table, watchAddress(id)));
  if (!watch) throw new InputError(`"${name}" was removed while it was being copied.`);
  const jobs = new Map<string, JobRecord>();
  for (const found of await collect(eachJob(table, watch.data))) {
    const record = await finished(world, watch.data, found);
    if (record) jobs.set(record.id, record);
  }
  await rollUp(world, id);
  return { watch, jobs, health: await read(table, healthAddress(id)) };
}

/** The source finishes its own checks and roll-ups, so their alerts are its own and the copy has none to send. */
async function finished(world: World, watch: Watch, found: JobRecord): Promise<JobRecord | undefined> {
  let record: JobRecord | undefined = found;
  while (record?.data.state.is === "writing" && record.data.last)
    record = (await finish(world, watch, record)) ?? (await read<Job>(world.table, found));
  return record;
}

/** An edit or a repair moves many records, and a checkpoint may have fallen among them. */
export async function stillHolds({ table }: World, { watch }: Checkpoint): Promise<boolean> {
  const now = await readWatch(table, watch.data.id);
  return !!now && essenceOf(now) === essenceOf(watch.data);
}

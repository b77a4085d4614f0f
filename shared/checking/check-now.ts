import { rollUp } from "../alerts/roll-up.ts";
import { groupedBy } from "../lists.ts";
import { hostOf } from "../model/address.ts";
import type { Check } from "../model/check.ts";
import { awaitsRepair, type Job, waitingOf } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { type JobRecord, jobAndWatch } from "../store/jobs.ts";
import { type Lease, underLease } from "../store/lease.ts";
import { read } from "../store/table.ts";
import { checkJob } from "./check.ts";
import { repairInTurn } from "./repair.ts";

export interface Progress {
  onPage?: ((done: number, total: number) => void) | undefined;
  /** Someone else is fetching from the host. */
  onWait?: ((host: string) => void) | undefined;
  /** A finder has searched. `leastMs` is what the pauses before the pages that are left add up to. */
  onFound?: ((found: { pages: number; left: number; leastMs: number }) => void) | undefined;
  /** The host has failed or asked for a pause. */
  onRest?: ((host: string, restMs: number) => void) | undefined;
}

const ROUNDS = 3;

/** The check that each record ends with. A further round is for those that lost a race, or need a second fetch after a repair. */
export async function checkJobs(
  world: World,
  { id }: Watch,
  records: JobRecord[],
  progress: Progress,
): Promise<Check[]> {
  const checks = new Map<string, Check>();
  let open = records;
  for (let round = 0; round < ROUNDS && open.length; round++) {
    const checked = await fetchAll(world, open, round ? { onWait: progress.onWait } : progress);
    const wrapperVersion = checked.find(({ data }) => awaitsRepair(data))?.data.last?.wrapperVersion;
    if (wrapperVersion) await repairInTurn(world, { watchId: id, wrapperVersion });
    const done = new Set<string>();
    for (const record of checked) {
      const job = (awaitsRepair(record.data) ? await read<Job>(world.table, record) : record)?.data;
      if (job?.last) checks.set(record.id, job.last);
      if (job && waitingOf(job).is === "scheduled") done.add(record.id);
    }
    open = open.filter((record) => !done.has(record.id));
  }
  await rollUp(world, id);
  return [...checks.values()];
}

async function fetchAll(world: World, records: JobRecord[], { onPage, onWait }: Progress): Promise<JobRecord[]> {
  const checked: JobRecord[] = [];
  const ids = new Set<string | undefined>();
  let done = 0;
  for (const [host, addresses] of groupedBy(records, ({ data }) => hostOf(data.url))) {
    const work = async (lease: Lease): Promise<void> => {
      const from = checked.length;
      const hasTime = (): Promise<boolean> => lease.renew().then(() => true);
      for (const address of addresses) {
        await lease.renew();
        // A product that has moved was checked at its new address.
        const [record, watch] = ids.has(address.id) ? [] : await jobAndWatch(world.table, address);
        const moved =
          watch &&
          record &&
          (await checkJob(world, watch, record, lease.hostState, { hasTime, hasTimeToWrite: hasTime }));
        if (moved) checked.push(moved);
        ids.add(moved?.id);
        onPage?.(++done, records.length);
      }
      await wakeHostsOf(world, checked.slice(from));
    };
    await underLease(world, host, work, () => onWait?.(host));
  }
  return checked;
}

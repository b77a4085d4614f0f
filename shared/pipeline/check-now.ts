import { checkTarget } from "./check.ts";
import { type Lease, underLease, wakeHost } from "./hosts.ts";
import { type Check, hostOf, type Target, type Watch } from "./records.ts";
import { repairWatch } from "./repair.ts";
import { rollUp } from "./roll-up.ts";
import { type Head, headsOf, read, readWatch, watchNamed } from "./store.ts";

import type { World } from "./world.ts";

export interface Progress {
  onPage?: ((done: number, total: number) => void) | undefined;
  /** Someone else is fetching from the host. */
  onWait?: ((host: string) => void) | undefined;
}

const REPAIR_POLL_MS = 300;
const ROUNDS = 3;

/** Checks every target of a watch in this process, repair included. It ignores back-off and a pause. */
export async function checkNow(
  world: World,
  name: string,
  progress: Progress = {},
): Promise<{ watch: Watch; checks: Check[] }> {
  const watch = await watchNamed(world.table, name);
  const checks = await checkHeads(world, watch, await headsOf(world.table, watch.id), progress);
  return { watch: await watchNamed(world.table, name), checks };
}

/** The check that each head ends with. A further round is for those that lost a race, or need a second look after a repair. */
export async function checkHeads(world: World, { id }: Watch, heads: Head[], progress: Progress): Promise<Check[]> {
  const checks = new Map<string, Check>();
  let open = heads;
  for (let round = 0; round < ROUNDS && open.length; round++) {
    const checked = await fetchAll(world, id, open, round ? { onWait: progress.onWait } : progress);
    const wrapperVersion = checked.find(({ data }) => data.awaitsRepair)?.data.last?.wrapperVersion;
    while (wrapperVersion && !(await repairWatch(world, { watchId: id, wrapperVersion })))
      await world.clock.sleep(REPAIR_POLL_MS);
    const settled = await Promise.all(
      checked.map(async (head) => (head.data.awaitsRepair ? read<Target>(world.table, head) : head)),
    );
    const done = new Set<string>();
    for (const { data } of settled.filter((head) => head !== undefined)) {
      if (data.last) checks.set(data.id, data.last);
      if (!data.awaitsCheck && !data.awaitsRepair) done.add(data.id);
    }
    open = open.filter(({ id: targetId }) => !done.has(targetId));
  }
  await rollUp(world, id);
  return [...checks.values()];
}

async function fetchAll(world: World, watchId: string, heads: Head[], { onPage, onWait }: Progress): Promise<Head[]> {
  const checked: Head[] = [];
  let done = 0;
  for (const host of new Set(heads.map(({ data }) => hostOf(data.url)))) {
    const work = async (lease: Lease): Promise<void> => {
      let dueMs = Infinity;
      for (const address of heads.filter(({ data }) => hostOf(data.url) === host)) {
        await lease.renew();
        const [watch, head] = await Promise.all([readWatch(world.table, watchId), read<Target>(world.table, address)]);
        const moved = watch && head && (await checkTarget(world, watch, head, lease.manners));
        if (moved) checked.push(moved);
        dueMs = Math.min(dueMs, moved?.due?.atMs ?? Infinity);
        onPage?.(++done, heads.length);
      }
      if (dueMs < Infinity) await wakeHost(world, host, dueMs);
    };
    await underLease(world, host, work, () => onWait?.(host));
  }
  return checked;
}

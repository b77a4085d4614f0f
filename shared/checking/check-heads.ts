import { rollUp } from "../alerts/roll-up.ts";
import { groupedBy } from "../lists.ts";
import { type Check, hostOf, type Target, type Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { wakeHostsOf } from "../store/hosts.ts";
import { type Lease, underLease } from "../store/lease.ts";
import { read, type TargetRecord, targetAndWatch } from "../store/table.ts";
import { checkTarget } from "./check.ts";
import { repairInTurn } from "./repair.ts";

export interface Progress {
  onPage?: ((done: number, total: number) => void) | undefined;
  /** Someone else is fetching from the host. */
  onWait?: ((host: string) => void) | undefined;
}

const ROUNDS = 3;

/** The check that each head ends with. A further round is for those that lost a race, or need a second look after a repair. */
export async function checkTargets(
  world: World,
  { id }: Watch,
  heads: TargetRecord[],
  progress: Progress,
): Promise<Check[]> {
  const checks = new Map<string, Check>();
  let open = heads;
  for (let round = 0; round < ROUNDS && open.length; round++) {
    const checked = await fetchAll(world, id, open, round ? { onWait: progress.onWait } : progress);
    const wrapperVersion = checked.find(({ data }) => data.awaitsRepair)?.data.last?.wrapperVersion;
    if (wrapperVersion) await repairInTurn(world, { watchId: id, wrapperVersion });
    const done = new Set<string>();
    for (const head of checked) {
      const target = (head.data.awaitsRepair ? await read<Target>(world.table, head) : head)?.data;
      if (target?.last) checks.set(target.id, target.last);
      if (target && !target.awaitsCheck && !target.awaitsRepair) done.add(target.id);
    }
    open = open.filter(({ id: targetId }) => !done.has(targetId));
  }
  await rollUp(world, id);
  return [...checks.values()];
}

async function fetchAll(
  world: World,
  watchId: string,
  heads: TargetRecord[],
  { onPage, onWait }: Progress,
): Promise<TargetRecord[]> {
  const checked: TargetRecord[] = [];
  let done = 0;
  for (const [host, addresses] of groupedBy(heads, ({ data }) => hostOf(data.url))) {
    const work = async (lease: Lease): Promise<void> => {
      const from = checked.length;
      const hasTime = (): Promise<boolean> => lease.renew().then(() => true);
      for (const address of addresses) {
        await lease.renew();
        const [head, watch] = await targetAndWatch(world.table, watchId, address);
        const moved =
          watch && head && (await checkTarget(world, watch, head, lease.hostState, { hasTime, mayWriteOn: hasTime }));
        if (moved) checked.push(moved);
        onPage?.(++done, heads.length);
      }
      await wakeHostsOf(world, checked.slice(from));
    };
    await underLease(world, host, work, () => onWait?.(host));
  }
  return checked;
}

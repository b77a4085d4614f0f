import { setTimeout } from "node:timers/promises";
import { hostOf } from "../../shared/model/address.ts";
import type { Target } from "../../shared/model/job.ts";
import { targetsOf } from "../../shared/store/addresses.ts";
import { wakeHostsOf } from "../../shared/store/hosts.ts";
import { targetRecordsOf, updateJob } from "../../shared/store/jobs.ts";
import { underLease } from "../../shared/store/lease.ts";
import { read } from "../../shared/store/table.ts";
import { idOfName } from "../../shared/store/watches.ts";
import type { Assembly } from "../../test/support/stack/synth.ts";
import type { Figures } from "../tools/measure.ts";
import { EVERY_MS, type Fleet, withFleet } from "./fleet.ts";

const OTHERS = 30;
const TICK_MS = 60_000;

/** How long after a tick the last of the other hosts is checked, beside a host with so many due pages. */
export const delaysBeside = (assembly: Assembly, pages: number): Promise<Figures> =>
  withFleet(
    assembly,
    { targets: OTHERS + pages, hosts: OTHERS + 1, everyMs: EVERY_MS, hostOf: (n) => Math.min(n, OTHERS) },
    async (fleet) => {
      const { stack, site } = fleet;
      const pollers: Promise<unknown>[] = [];
      stack.advance(EVERY_MS);
      site.begin(0);
      const [first, second] = [await secondsOfTick(fleet, pollers), await secondsOfTick(fleet, pollers)];
      // The large host would keep its invocation for minutes, but makes way for a command.
      await underLease(stack.world, hostOf(site.urlOf(OTHERS, OTHERS)), () => Promise.all(pollers));
      return { "first tick, s": first, "next tick, s": second, "pages fetched": site.state.pages };
    },
  );

async function secondsOfTick({ stack }: Fleet, pollers: Promise<unknown>[]): Promise<number> {
  const { table, clock } = stack.world;
  const watchId = await idOfName(table, "shops");
  const others = await targetRecordsOf(table, watchId, { limit: OTHERS });
  const due = await Promise.all(
    others.map((record) => updateJob(table, record, (target) => ({ ...target, nextCheckMs: clock.nowMs() }))),
  );
  await wakeHostsOf(
    stack.world,
    due.flatMap((record) => record ?? []),
  );
  const startMs = clock.nowMs();
  await stack.invoke("Dispatch");
  pollers.push(stack.work("Check", { concurrency: 2 }));
  for (const { id } of others) {
    while (((await read<Target>(table, { partition: targetsOf(watchId), id }))?.data.last?.atMs ?? 0) < startMs) {
      if (clock.nowMs() > startMs + 2 * TICK_MS) return Infinity;
      await setTimeout(100);
    }
  }
  const seconds = (clock.nowMs() - startMs) / 1000;
  // Each host is given back a moment after its check.
  await setTimeout(2000);
  stack.advance(TICK_MS);
  return seconds;
}

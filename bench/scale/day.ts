import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../shared/time.ts";
import { expectCount } from "../tools/measure.ts";
import type { Fleet, Shape } from "./fleet.ts";
import { combined, type Usage } from "./prices.ts";

/** How long Lambda gathers a tick's messages. */
const WINDOW_MS = 3000;

export interface Day {
  checks: number;
  /** Of a worker to a host. */
  visits: number;
  /** The ticks that were run. The others would have found nothing. */
  ticks: number;
  calls: number;
  cpuMs: number;
  /** What the day's work, with its export and sweep, adds to the bill of an idle stack. */
  work: Usage;
  idleTick: Usage;
  idleHour: Usage;
}

/** What some work used. No function may log an error or be denied a call. */
async function metered({ meter, stack }: Fleet, work: () => Promise<unknown>) {
  meter.reset();
  await work();
  const faults = [...meter.lines.filter(({ level }) => level !== "INFO"), ...stack.denied];
  if (faults.length) throw new Error(`The stack failed: ${JSON.stringify(faults[0])}`);
  const used = { ...meter };
  meter.reset();
  return used;
}

/** Lives through one round, which warms the functions, and then measures every minute of a day. */
export async function liveDay(fleet: Fleet, { targets, everyMs }: Shape): Promise<Day> {
  const { stack, site, meter } = fleet;
  const { hooks, world } = stack;
  const addedMs = world.clock.nowMs();
  let tickMs = Math.ceil(addedMs / MINUTE_MS) * MINUTE_MS;
  const setClock = (atMs: number): void => stack.advance(atMs - world.clock.nowMs());
  const invoke = (part: string) => {
    setClock(tickMs);
    return stack.invoke(part);
  };
  meter.index.catchUp();
  hooks.intercept = (call) => meter.index.answer(call);
  const count = hooks.onInvocation;
  hooks.onInvocation = (invocation) => {
    count?.(invocation);
    // Batches run one after another here, and side by side on Lambda.
    setClock(tickMs + WINDOW_MS);
  };

  const counts = { ticks: 0, visits: 0 };
  async function liveUntil(endMs: number): Promise<void> {
    for (; tickMs < endMs; tickMs += MINUTE_MS) {
      site.state.round = Math.round((tickMs - addedMs) / everyMs);
      if (tickMs % HOUR_MS === 30 * MINUTE_MS) await invoke("Export");
      if (meter.index.firstHostDueMs > tickMs) continue;
      counts.ticks++;
      counts.visits += (await invoke("Dispatch")).result.queued;
      await stack.work("Check");
    }
  }

  /** The last of three calls, since the first may start the function and claim hosts, which the second then moves. */
  async function idle(part: string): Promise<Usage> {
    for (let call = 0; call < 2; call++) {
      await metered(fleet, () => invoke(part));
      tickMs += MINUTE_MS;
    }
    return (await metered(fleet, () => invoke(part))).usage;
  }

  const idleTick = await idle("Dispatch");
  await liveUntil(addedMs + everyMs + HOUR_MS / 2);
  Object.assign(counts, { ticks: 0, visits: 0 });
  site.state.changed = 0;
  const day = await metered(fleet, () => liveUntil(tickMs + DAY_MS));
  const checks = day.lines.filter(({ event }) => event === "check");
  expectCount("checks", checks.length, (targets * DAY_MS) / everyMs);
  expectCount("changes", checks.filter(({ changed }) => changed).length, site.state.changed);

  // With every host gone from the index, the export function's hour is that of an idle stack.
  hooks.intercept = (call) => meter.index.answer({ ...call, input: { ...call.input, Limit: 0 } });
  const idleHour = await idle("Export");
  return {
    ...counts,
    checks: checks.length,
    calls: Object.values(day.calls).reduce((sum, calls) => sum + calls, 0),
    cpuMs: day.cpuMs,
    work: combined([day.usage, 1], [idleTick, -counts.ticks], [idleHour, -24]),
    idleTick,
    idleHour,
  };
}

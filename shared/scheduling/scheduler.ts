import { setTimeout } from "node:timers/promises";
import { deliverPending } from "../alerts/outbox/deliver.ts";
import { channelIdOf } from "../alerts/outbox/outbox.ts";
import type { Attempt } from "../alerts/outbox/sender.ts";
import { isStackRunning } from "../checking/commit/place.ts";
import { repairInTurn } from "../checking/repair.ts";
import type { Check } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { Queue } from "../ports/storage.ts";
import type { HostMessage, RepairMessage, World } from "../ports/world.ts";
import { lookAtPricesNow } from "../products/job.ts";
import { sweepDue } from "../retention/sweep.ts";
import { beat } from "../store/heartbeat.ts";
import { LEASE_MS } from "../store/lease.ts";
import { HOUR_MS } from "../time.ts";
import { isSite } from "./backlog.ts";
import { wakeOversleepers } from "./clock-back.ts";
import { dispatch } from "./dispatch.ts";
import type { ExportsRun } from "./exports.ts";
import { wakeMissed } from "./missed-wake-ups.ts";
import { hostRoom, keepHeapSmall } from "./room.ts";
import { workMessage } from "./worker.ts";

export interface RunOptions {
  /** Does what is due now, and returns. */
  once: boolean;
  signal: AbortSignal;
  /** The process is another program's, so its settings are left alone. */
  isEmbedded?: boolean;
  onCheck: (watch: Watch, check: Check) => void;
  onAttempt?: ((attempt: Attempt) => void) | undefined;
  onExport?: ExportsRun["onExport"];
  /** Each time that it has looked for due work, even in vain. */
  onTick?: (() => void) | undefined;
  /** A fault of ours or of the store's. The scheduler goes on, and the work is tried again. */
  onFault: (error: unknown) => void;
}

const LOCAL_TICK_MS = 500;
/** A stack is paid for by the read, and has a dispatcher of its own. */
const STACK_TICK_MS = 5000;
/** Two of its ticks. A site may show this machine other prices, so it takes only what the stack is behind with. */
const LEFT_TO_STACK_MS = 2 * 60_000;
const SWEEP_EVERY_MS = 10 * 60_000;
const SWEEP_BUDGET_MS = 30_000;
const SHIFT_MS = LEASE_MS - 60_000;

/** Runs the dispatcher, the workers, the repairs and the deliveries in this process, until the signal or, with `once`, until idle. */
export async function runScheduler(world: World, options: RunOptions): Promise<void> {
  const { once, signal, onCheck, onAttempt, onExport, onFault } = options;
  const { clock } = world;
  const startMs = clock.nowMs();
  const running = new Set<Promise<unknown>>();
  const claimed: string[] = [];
  const repairs: Queue<RepairMessage> = {
    // Made before the worker gives its host back, so that the host's other pages meet the new wrapper.
    send: async (messages) => {
      for (const message of messages) await repairInTurn(world, message, onCheck);
    },
  };
  const start = (message: HostMessage): void => {
    const limits = { endMs: clock.nowMs() + SHIFT_MS, dueByMs: once ? startMs : undefined };
    const work = workMessage(world, message, { ...limits, repairs, signal, onCheck, onAttempt, onExport })
      .catch(onFault)
      .finally(() => running.delete(work));
    running.add(work);
  };
  const afterChecks = new Map<string, HostMessage>();
  const hosts: Queue<HostMessage> = {
    send: async (messages) => {
      for (const message of messages) {
        // A single run delivers at its end, so that all the pages of a watch share one message.
        if (once && channelIdOf(message.host)) claimed.push(message.host);
        // Its reports and exports hold what it has found.
        else if (once && !isSite({ id: message.host })) afterChecks.set(message.host, message);
        else start(message);
      }
    },
  };
  if (!options.isEmbedded) keepHeapSmall();
  const roomBeside = hostRoom();
  let [sweeping, sweepAtMs] = [Promise.resolve(), startMs];
  let lookedAtMs = -Infinity;
  while (!signal.aborted) {
    // A stack sweeps after its daily export.
    if (world.processes && (clock.nowMs() >= sweepAtMs || clock.nowMs() < sweepAtMs - HOUR_MS)) {
      sweepAtMs = clock.nowMs() + SWEEP_EVERY_MS;
      sweeping = sweeping.then(() => sweepFor(world, options));
    }
    const mostPerLane = Math.ceil(roomBeside(running.size, world.pool?.isBackedUp?.()) / 4);
    const wasIdle = running.size === 0;
    let sent = 0;
    try {
      if (!once && world.processes) await beat(world);
      if (Math.abs(clock.nowMs() - lookedAtMs) > HOUR_MS) {
        lookedAtMs = clock.nowMs();
        await wakeOversleepers(world, startMs);
        await wakeMissed(world);
      }
      const leftMs = !once && world.isAway && (await isStackRunning(world)) ? LEFT_TO_STACK_MS : 0;
      if (mostPerLane > 0)
        sent = await dispatch(world, hosts, { dueByMs: once ? startMs : clock.nowMs() - leftMs, mostPerLane });
    } catch (error) {
      onFault(error);
    }
    options.onTick?.();
    if (once && wasIdle && !sent) break;
    if (!once) await clock.sleep(world.processes ? LOCAL_TICK_MS : STACK_TICK_MS, signal);
    else if (running.size) await someEnds(running);
  }
  await Promise.all(running);
  for (const message of afterChecks.values()) start(message);
  await Promise.all(running);
  if (once) await lookAtPricesNow(world).catch(onFault);
  if (once) await deliverPending(world, { claimed, signal, onAttempt }).catch(onFault);
  await sweeping;
}

/** Waits for a quarter of the workers to end, or for a moment. A tick looks at every host that is held, so it is not made for one. */
async function someEnds(running: Set<Promise<unknown>>): Promise<void> {
  let left = Math.ceil(running.size / 4);
  const ended = new Promise<void>((resolve) => {
    for (const work of running) void work.then(() => (left-- > 1 ? undefined : resolve()));
  });
  await Promise.race([ended, setTimeout(LOCAL_TICK_MS, undefined, { ref: false })]);
}

async function sweepFor(world: World, { signal, onFault }: RunOptions): Promise<void> {
  const swept = await sweepDue(world, { budgetMs: SWEEP_BUDGET_MS, signal }).catch(onFault);
  for (const fault of swept?.faults ?? []) onFault(new Error(fault));
}

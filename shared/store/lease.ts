import { randomUUID } from "node:crypto";
import { type HostState, restEndMs } from "../model/host-state.ts";
import type { Due } from "../ports/storage.ts";
import { type HostMessage, isInForce, type World } from "../ports/world.ts";
import { HOUR_MS } from "../time.ts";
import { laneOf } from "./addresses.ts";
import { asleep, type Host, held, hostAddress } from "./hosts.ts";
import { read, update } from "./table.ts";

export interface Release {
  failed?: boolean;
  /** The work that is due cannot be done before then, unless someone wakes the host. */
  restUntilMs?: number;
  /** When the holder's own writes made work due, which the index may not show yet. */
  dueMs?: number;
}

/** Longer than a worker's own timeout, so that no two workers ever hold a host. */
export const LEASE_MS = 6 * 60_000;

const LONGEST_SLEEP_MS = HOUR_MS;

const INDEX_LAG_MS = 10_000;

/** An index that is throttled falls minutes behind, so a host is put to rest only after two looks this far apart. */
const SECOND_LOOK_MS = 15 * 60_000;

const AFTER_FAULT_MS = 60_000;

const POLL_MS = 200;

/** The right to send requests to a host. */
export class Lease {
  private constructor(
    private readonly world: World,
    readonly host: string,
    private readonly token: string,
    private readonly startMs: number,
    private untilMs: number,
    readonly hostState: HostState,
    /** The worker before this one died or failed. */
    readonly followsCrash: boolean,
  ) {}

  /** Undefined when the message is stale, or a copy of one that is being worked on. */
  static forMessage(world: World, { host, token }: HostMessage): Promise<Lease | undefined> {
    return Lease.take(world, host, ({ hold }) => hold?.token === token && !hold.leased);
  }

  /** For a command: goes ahead of any queued message, and waits for a worker to make way. */
  static now(world: World, host: string, onWait?: () => void): Promise<Lease> {
    return Lease.within(world, host, Infinity, onWait) as Promise<Lease>;
  }

  /** The same for a caller that can wait only so long. */
  static async within(world: World, host: string, waitMs: number, onWait?: () => void): Promise<Lease | undefined> {
    for (let polls = 0; ; polls++) {
      const lease = await Lease.take(world, host, (record) => !(record.hold?.leased && isInForce(world, record.hold)));
      if (lease || polls * POLL_MS >= waitMs) return lease;
      if (polls === 10) onWait?.();
      if (polls % 10 === 0) {
        const wantedUntilMs = world.clock.nowMs() + 25 * POLL_MS;
        await update<Host>(
          world.table,
          hostAddress(host),
          (record, due) => record && { data: { ...record, wantedUntilMs }, due },
        );
      }
      await world.clock.sleep(POLL_MS);
    }
  }

  private static async take(world: World, name: string, mayTake: (host: Host) => boolean): Promise<Lease | undefined> {
    const nowMs = world.clock.nowMs();
    const hold = { token: randomUUID(), untilMs: nowMs + LEASE_MS, leased: true, process: world.processes?.self };
    const item = await update<Host>(world.table, hostAddress(name), (host = { name, state: {} }) =>
      mayTake(host)
        ? held({ ...host, hold, crashed: host.crashed || host.hold?.leased, wantedUntilMs: undefined })
        : undefined,
    );
    return item && new Lease(world, name, hold.token, nowMs, hold.untilMs, item.data.state, !!item.data.crashed);
  }

  /** Whether a worker should stop: a command is waiting, or the lease has passed on, as after a laptop's sleep. */
  async isWanted(): Promise<boolean> {
    const host = (await read<Host>(this.world.table, hostAddress(this.host)))?.data;
    return host?.hold?.token !== this.token || (host.wantedUntilMs ?? 0) > this.world.clock.nowMs();
  }

  /** For a command with many pages to fetch. */
  async renew(): Promise<void> {
    const nowMs = this.world.clock.nowMs();
    if (this.untilMs - nowMs > LEASE_MS * 0.8) return;
    this.untilMs = nowMs + LEASE_MS;
    await this.change((host) =>
      held({ ...host, state: this.hostState, hold: host.hold && { ...host.hold, untilMs: this.untilMs } }),
    );
  }

  /** Gives the host back, due when its earliest work is. */
  async release({ failed = false, restUntilMs = 0, dueMs = Infinity }: Release = {}): Promise<void> {
    const { table, clock, processes } = this.world;
    const nowMs = clock.nowMs();
    const [next] = await table.due(laneOf(this.host), Number.MAX_SAFE_INTEGER, 1);
    const workMs = Math.max(Math.min(next?.atMs ?? Infinity, dueMs), restUntilMs);
    await this.change((host) => {
      // The index may not show work that was added lately, but the wake-up that came with it does.
      const { wake } = host;
      const wakeMs = wake && wake.askedMs > this.startMs - (processes ? 1 : INDEX_LAG_MS) ? wake.atMs : Infinity;
      const cleared = { hold: undefined, wake: undefined, idleSinceMs: undefined };
      const data = { ...host, ...cleared, state: this.hostState, crashed: failed || undefined };
      if (Math.min(workMs, wakeMs) === Infinity) {
        const idleSinceMs = (wake ? undefined : host.idleSinceMs) ?? nowMs;
        if (processes || nowMs >= idleSinceMs + SECOND_LOOK_MS) return { data };
        return { data: { ...data, idleSinceMs }, due: asleep(this.host, idleSinceMs + SECOND_LOOK_MS) };
      }
      // A waiting command only polls, so the dispatcher would be quicker to take the host again.
      const earliestMs = Math.max(
        failed ? nowMs + AFTER_FAULT_MS : 0,
        restEndMs(this.hostState, nowMs),
        host.wantedUntilMs ?? 0,
      );
      return { data, due: asleep(this.host, Math.max(Math.min(workMs, wakeMs, nowMs + LONGEST_SLEEP_MS), earliestMs)) };
    });
  }

  private async change(change: (host: Host) => { data: Host; due?: Due }): Promise<void> {
    await update<Host>(this.world.table, hostAddress(this.host), (host) =>
      host?.hold?.token === this.token ? change(host) : undefined,
    );
  }
}

/** Does a command's work under a host's lease. */
export async function underLease<Result>(
  world: World,
  host: string,
  work: (lease: Lease) => Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  const lease = await Lease.now(world, host, onWait);
  try {
    return await work(lease);
  } finally {
    await lease.release();
  }
}

/** One instalment of writes, the alert that may follow it, and giving the host back. */
export const WRITE_RESERVE_MS = 30_000;

import { randomUUID } from "node:crypto";
import { type HostState, restEndMs } from "../model/host-state.ts";
import type { Address, Due } from "../ports/storage.ts";
import { type HostMessage, isInForce, type World } from "../ports/world.ts";
import { laneOf } from "./addresses.ts";
import { asleep, FLEETING, type Host, held, hostAddress, LEASE_MS } from "./hosts.ts";
import { StateKeeper } from "./robots.ts";
import { read, update } from "./table.ts";

export interface Release {
  failed?: boolean;
  /** The work that is due cannot be done before then, unless someone wakes the host. */
  restUntilMs?: number;
  /** When the holder's own writes made work due, which the index may not show yet. */
  dueMs?: number;
  /** The entries of the index, by `placeOf`, that the holder has dealt with. `dueMs` answers for their records. */
  settled?: Set<string>;
}

export { LEASE_MS };

export const placeOf = ({ partition, id, atMs }: Address & { atMs: number }): string => `${partition} ${id} ${atMs}`;

/** Past so many settled entries that the index still shows, the host is visited again. */
const MOST_SETTLED = 200;

const INDEX_LAG_MS = 10_000;

/** An index that is throttled falls minutes behind, so what may be missing from it is looked for this much later. */
const SECOND_LOOK_MS = 15 * 60_000;

export const AFTER_FAULT_MS = 60_000;

const POLL_MS = 200;

/** The right to send requests to a host. */
export class Lease {
  private constructor(
    private readonly world: World,
    readonly host: string,
    private readonly token: string,
    private readonly startMs: number,
    private untilMs: number,
    private readonly keeper: StateKeeper,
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
    const item = await update<Host>(
      world.table,
      hostAddress(name),
      (host = { name, state: {} }, due) => {
        if (!mayTake(host)) return undefined;
        const data = { ...host, hold, crashed: host.crashed || host.hold?.leased, wantedUntilMs: undefined };
        // The place that a claim has in the index will also do for its lease.
        const isClaimed = host.hold && !host.hold.leased && due;
        return isClaimed && due.atMs <= hold.untilMs ? { data, due } : held(data);
      },
      FLEETING,
    );
    if (!item) return undefined;
    const keeper = new StateKeeper(world.table, name);
    const hostState = await keeper.load(item.data);
    return new Lease(world, name, hold.token, nowMs, hold.untilMs, keeper, hostState, !!item.data.crashed);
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
    const stored = await this.keeper.save(this.hostState);
    await this.change((host) =>
      held({ ...host, ...stored, hold: host.hold && { ...host.hold, untilMs: this.untilMs } }),
    );
  }

  /** Gives the host back, due when its earliest work is, however far off that is. */
  async release({ failed = false, restUntilMs = 0, dueMs = Infinity, settled }: Release = {}): Promise<void> {
    const { table, clock, processes, fetcher } = this.world;
    fetcher.hangUp?.(this.hostState);
    const nowMs = clock.nowMs();
    const stored = await this.keeper.save(this.hostState);
    const limit = Math.min(settled?.size ?? 0, MOST_SETTLED) + 1;
    const shown = await table.due(laneOf(this.host), Number.MAX_SAFE_INTEGER, limit);
    const next = shown.find((entry) => !settled?.has(placeOf(entry))) ?? shown[limit - 1];
    const workMs = Math.max(Math.min(next?.atMs ?? Infinity, dueMs), restUntilMs);
    await this.change((host) => {
      // The index may not show work that was added lately, but the wake-up that came with it does.
      const { wake } = host;
      const wakeMs = wake && wake.askedMs > this.startMs - (processes ? 1 : INDEX_LAG_MS) ? wake.atMs : Infinity;
      const cleared = { hold: undefined, wake: undefined, idleSinceMs: undefined, lookAgainMs: undefined };
      const data = { ...host, ...cleared, ...stored, releasedMs: nowMs, crashed: failed || undefined };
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
      const lookAgainMs = processes ? undefined : this.secondLookMs(host, failed);
      const atMs = Math.max(Math.min(workMs, wakeMs, lookAgainMs ?? Infinity), earliestMs);
      return { data: { ...data, lookAgainMs }, due: asleep(this.host, atMs) };
    });
  }

  /** When the index is sure to show what others have made due, and what a holder that failed has left. */
  private secondLookMs({ wake, lookAgainMs = 0 }: Host, failed: boolean): number | undefined {
    const nowMs = this.world.clock.nowMs();
    const writtenMs = failed
      ? nowMs
      : Math.max(wake?.askedMs ?? -Infinity, this.followsCrash ? this.startMs : -Infinity);
    const atMs = Math.min(Math.max(lookAgainMs, writtenMs + SECOND_LOOK_MS), nowMs + SECOND_LOOK_MS);
    return atMs > this.startMs ? atMs : undefined;
  }

  private async change(change: (host: Host) => { data: Host; due?: Due }): Promise<void> {
    await update<Host>(
      this.world.table,
      hostAddress(this.host),
      (host) => (host?.hold?.token === this.token ? change(host) : undefined),
      FLEETING,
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

/** A worker's turn on work that is leased as a host is. `work` gives the time when more of it is due. */
export async function takeTurn(
  world: World,
  message: HostMessage,
  work: (lease: Lease) => Promise<number>,
): Promise<void> {
  const lease = await Lease.forMessage(world, message);
  if (!lease) return;
  let release: Release = { failed: true };
  try {
    release = { dueMs: await work(lease) };
  } finally {
    await lease.release(release);
  }
}

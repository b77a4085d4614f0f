import { groupedBy } from "../../lists.ts";
import type { Message } from "../../model/message.ts";
import type { Delivery } from "../../ports/courier.ts";
import type { Address, Item } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { FAILURES, laneOf } from "../../store/addresses.ts";
import type { Lease, Release } from "../../store/lease.ts";
import { read, update } from "../../store/table.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import { channelPauseMs } from "../channels/address.ts";
import { type BatchOwner, batchFor, empty, gather, seal } from "./batches.ts";
import { Heard, hasUncomparedAdverts } from "./heard.ts";
import { labelOf, noSuchChannel } from "./named-channels.ts";
import {
  type AlertBatch,
  CHANNEL_STATES,
  type ChannelState,
  type FailedAlert,
  markDone,
  type OutboxEntry,
} from "./outbox.ts";

/** What became of one attempt. */
export interface Attempt {
  /** Safe to show. */
  channel: string;
  message: Message;
  /** One is `skipped` if the channel has heard all its news from other watches. */
  result: "sent" | "skipped" | "postponed" | "failed";
  reason?: string | undefined;
}

export interface SendRun {
  /** Nothing is begun that might not be done by then. */
  endMs: number;
  /** A command tries a channel that is down at once. It still obeys the service's own word. */
  ignoresBackOff?: boolean | undefined;
  signal?: AbortSignal | undefined;
  onAttempt?: ((attempt: Attempt) => void) | undefined;
}

export interface Recipient extends BatchOwner {
  /** Undefined if its name has been removed. */
  address: string | undefined;
}

const BATCH = 100;
const SEND_RESERVE_MS = 75_000;
/** A longer pause is left to the due index. */
const LONGEST_WAIT_MS = 10_000;
const QUICK_RETRIES = 3;
const FIRST_RETRY_MS = 60_000;
const LONGEST_RETRY_MS = HOUR_MS;
/** Both must have passed, since a laptop that wakes after days has made few attempts. */
const GIVE_UP = { afterMs: DAY_MS, attempts: 10 };

/** Sends one channel's due messages, oldest first, under its lease. */
export class Sender {
  private readonly visited = new Set<string>();
  /** When each batch that was written is due, which the index may not show yet. */
  private readonly batches = new Map<string, Item<AlertBatch>>();
  private readonly heard: Heard | undefined;

  constructor(
    private readonly world: World,
    private readonly lease: Lease,
    private readonly recipient: Recipient,
    private state: ChannelState,
    private readonly round: SendRun,
  ) {
    this.heard = recipient.address ? new Heard(world, recipient, recipient.address) : undefined;
  }

  async work(): Promise<Release> {
    // No pause is that long, so the clock was wrong when it began.
    if ((this.state.notBeforeMs ?? 0) > this.world.clock.nowMs() + 2 * GIVE_UP.afterMs)
      this.state = { ...this.state, notBeforeMs: undefined, outage: undefined };
    const { outage } = this.state;
    const rests = !this.round.ignoresBackOff && (outage?.retryAtMs ?? 0) > this.world.clock.nowMs();
    const isDone = !rests && (await this.sendAll());
    const dueMs = Math.min(...[...this.batches.values()].map(({ due }) => due?.atMs ?? Infinity));
    const restUntilMs = Math.max(this.state.notBeforeMs ?? 0, isDone ? 0 : (this.state.outage?.retryAtMs ?? 0));
    return { dueMs, restUntilMs };
  }

  /** False if something that is due was left. A batch goes last, with all that there was to gather. */
  private async sendAll(): Promise<boolean> {
    for (let entries = await this.nextBatch(); entries; entries = await this.nextBatch()) {
      if (await this.mustStop()) return false;
      for (const entry of await this.afterGathering(entries)) if (!(await this.send(entry))) return false;
    }
    for (const batch of [...this.batches.values()]) if (!(await this.send(batch))) return false;
    return true;
  }

  private async nextBatch(): Promise<Item<OutboxEntry>[] | undefined> {
    const { table, clock } = this.world;
    const due = await table.due(laneOf(this.lease.host), clock.nowMs(), BATCH + this.batches.size);
    const fresh = due.filter((address) => !this.visited.has(keyOf(address)));
    for (const address of fresh) this.visited.add(keyOf(address));
    const items = await Promise.all(fresh.map((address) => read<OutboxEntry>(table, address)));
    const entries = items.filter((item): item is Item<OutboxEntry> => !!item?.due);
    return fresh.length ? entries.sort((a, b) => timeOf(a) - timeOf(b) || (a.id < b.id ? -1 : 1)) : undefined;
  }

  /** Gives the entries that are sent as they are. */
  private async afterGathering(entries: Item<OutboxEntry>[]): Promise<Item<OutboxEntry>[]> {
    const trayOf = ({ data }: Item<OutboxEntry>): Address | undefined =>
      data.kind === "alert" ? batchFor(data, this.recipient) : undefined;
    for (const entry of entries) if (entry.data.kind === "batch") this.keep(entry as Item<AlertBatch>);
    for (const alerts of groupedBy(entries.filter(trayOf), (entry) => keyOf(trayOf(entry) as Address)).values()) {
      const address = trayOf(alerts[0] as Item<OutboxEntry>) as Address;
      this.keep(await gather(this.world, this.recipient, address, alerts));
    }
    return entries.filter((entry) => entry.data.kind !== "batch" && !trayOf(entry));
  }

  private keep(batch: Item<AlertBatch> | undefined): void {
    if (batch) this.batches.set(keyOf(batch), batch);
  }

  private async mustStop(): Promise<boolean> {
    const { endMs, signal } = this.round;
    await this.lease.renew();
    return this.world.clock.nowMs() + SEND_RESERVE_MS > endMs || !!signal?.aborted || (await this.lease.isWanted());
  }

  /** False when the channel must be left for now. */
  private async send(entry: Item<OutboxEntry>): Promise<boolean> {
    const { world } = this;
    const { data } = entry;
    const whole = data.kind === "batch" ? await seal(world, this.recipient.id, { ...entry, data }) : data.message;
    const message = whole && (await this.withoutRepeats(entry, whole));
    if (!message) return true;
    const delivery = await this.deliver(message);
    if (!delivery) return false;
    if (delivery.ok) await this.heard?.noteDelivery(message, delivery.shownLines);
    const reason = delivery.ok ? undefined : delivery.reason;
    const result = delivery.ok ? "sent" : delivery.isFinal || this.isHopeless(entry) ? "failed" : "postponed";
    if (result !== "postponed") await this.close(entry, message, reason);
    this.round.onAttempt?.({ channel: labelOf(this.state.channel), message, result, reason });
    return result !== "postponed";
  }

  /** What is left takes the message's place, so that every attempt sends the same. Undefined if there is nothing to send. */
  private async withoutRepeats(entry: Item<OutboxEntry>, whole: Message): Promise<Message | undefined> {
    if (!this.heard || !hasUncomparedAdverts(whole)) return whole;
    const { table } = this.world;
    const message = await this.heard.withoutRepeats(whole);
    if (!message.lines.length) {
      await this.close(entry, message, undefined);
      this.round.onAttempt?.({ channel: labelOf(this.state.channel), message: whole, result: "skipped" });
      return undefined;
    }
    const item = await read<OutboxEntry>(table, entry);
    const stored = item?.data.message;
    if (!item || stored?.id !== whole.id) return undefined;
    if (!hasUncomparedAdverts(stored)) return stored;
    // An alert has version 1 until it is done.
    const version = item.data.kind === "alert" ? item.version : item.version + 1;
    const isStored = await table.put(
      { ...item, version, data: { ...item.data, message } },
      { versionIs: item.version },
    );
    return isStored ? message : undefined;
  }

  /** Undefined if it could not be tried. */
  private async deliver(message: Message): Promise<Delivery | undefined> {
    const { clock, courier } = this.world;
    const { address } = this.recipient;
    if (!address) return { ok: false, isFinal: true, reason: noSuchChannel(this.state.channel).message };
    for (let tries = 1; ; tries++) {
      const waitMs = (this.state.notBeforeMs ?? 0) - clock.nowMs();
      if (waitMs > 0 && waitMs <= LONGEST_WAIT_MS) await clock.sleep(waitMs, this.round.signal);
      if (waitMs > LONGEST_WAIT_MS || (await this.mustStop())) return undefined;
      const delivery = await courier.deliver(address, message);
      await this.note(delivery, channelPauseMs(address));
      const isBrief = !delivery.ok && !delivery.isFinal && (delivery.retryAfterMs ?? Infinity) <= LONGEST_WAIT_MS;
      if (!isBrief || tries === QUICK_RETRIES) return delivery;
    }
  }

  private async note(delivery: Delivery, pauseMs: number): Promise<void> {
    const nowMs = this.world.clock.nowMs();
    const fault = delivery.ok || delivery.isFinal ? undefined : delivery;
    const { sinceMs = nowMs, attempts = 0 } = this.state.outage ?? {};
    const retryAtMs = nowMs + Math.min(FIRST_RETRY_MS * 2 ** attempts, LONGEST_RETRY_MS);
    const data: ChannelState = {
      channel: this.state.channel,
      notBeforeMs: nowMs + Math.max(pauseMs, Math.min(fault?.retryAfterMs ?? 0, GIVE_UP.afterMs)),
      outage: fault && { sinceMs, attempts: attempts + 1, reason: fault.reason, retryAtMs },
    };
    await update<ChannelState>(this.world.table, { partition: CHANNEL_STATES, id: this.recipient.id }, (old) => ({
      data: { ...old, ...data },
    }));
    this.state = data;
  }

  private isHopeless(entry: Item<OutboxEntry>): boolean {
    const { sinceMs = Infinity, attempts = 0 } = this.state.outage ?? {};
    const waitedMs = this.world.clock.nowMs() - Math.max(sinceMs, timeOf(entry));
    return attempts >= GIVE_UP.attempts && waitedMs >= GIVE_UP.afterMs;
  }

  /** A failure is on record before its entry lets go of the message. */
  private async close(entry: Item<OutboxEntry>, message: Message, reason: string | undefined): Promise<void> {
    const { world, recipient } = this;
    const address = { partition: FAILURES, id: `${message.id}-${recipient.id}` };
    if (reason !== undefined) {
      const { channel } = this.state;
      const data: FailedAlert = { kind: "failure", channel, message, reason, atMs: world.clock.nowMs() };
      await update<FailedAlert>(world.table, address, () => ({ data }));
    } else if (entry.data.kind === "failure") await world.table.delete([address]);
    if (entry.data.kind === "alert") await markDone(world, [entry]);
    if (entry.data.kind === "batch") this.keep(await empty(world, recipient, entry, message));
  }
}

const keyOf = ({ partition, id }: Address): string => `${partition} ${id}`;
const timeOf = ({ due }: Item): number => due?.atMs ?? 0;

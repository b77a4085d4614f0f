import { InputError } from "../../errors.ts";
import type { Message } from "../../model/message.ts";
import { ABSENT, type Address, type Item } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { FAILURES, laneOf } from "../../store/addresses.ts";
import { wakeHost } from "../../store/hosts.ts";
import { all, read, update } from "../../store/table.ts";
import { canonical, idOfChannel, labelOf, namedChannels, resolved } from "./named-channels.ts";
import {
  CHANNEL_STATES,
  type ChannelState,
  dueAt,
  type FailedAlert,
  hostOfChannel,
  type OutboxEntry,
} from "./outbox.ts";

/** A message that was given up. Its channel is safe to show. */
export interface FailedDelivery extends Pick<Message, "id" | "at" | "event" | "watches" | "subject"> {
  channel: string;
  reason: string;
}

/** A channel whose messages are waiting for it. */
export interface Outage {
  channel: string;
  sinceMs: number;
  retryAtMs: number;
  reason: string;
}

const oldestFirst = (a: Item<FailedAlert>, b: Item<FailedAlert>): number =>
  a.data.message.at.localeCompare(b.data.message.at);

async function failures({ table }: World): Promise<Item<FailedAlert>[]> {
  return (await all<FailedAlert>(table, FAILURES)).filter(({ due }) => !due).sort(oldestFirst);
}

/** Oldest first. One that has been queued again is not among them. */
export async function failedDeliveries(world: World): Promise<FailedDelivery[]> {
  return (await failures(world)).map(({ data: { channel, reason, message } }) => {
    const { id, at, event, watches, subject } = message;
    return { id, at, channel: labelOf(channel), event, watches, subject, reason };
  });
}

const waitingIn = ({ table }: World, channelId: string, limit: number): Promise<Address[]> =>
  table.due(laneOf(hostOfChannel(channelId)), Number.MAX_SAFE_INTEGER, limit);

/** The first messages that wait for a channel, which is given by its label. */
export async function waitingFor(
  world: World,
  label: string,
  limit: number,
): Promise<Pick<Message, "id" | "at" | "subject">[]> {
  const states = (await all<ChannelState>(world.table, CHANNEL_STATES)).filter(
    ({ data }) => labelOf(data.channel) === label,
  );
  const addresses = (await Promise.all(states.map(({ id }) => waitingIn(world, id, limit)))).flat().slice(0, limit);
  const entries = await Promise.all(addresses.map((address) => read<OutboxEntry>(world.table, address)));
  return entries
    .flatMap((entry) => (entry?.due ? entry.data : []))
    .flatMap((entry) => [entry.message ?? [], (entry.kind === "batch" && entry.gathering) || []].flat())
    .map(({ id, at, subject }) => ({ id, at, subject }));
}

export async function outages(world: World): Promise<Outage[]> {
  const [{ table }, named] = [world, await namedChannels(world)];
  const found: Outage[] = [];
  for (const { id, data } of await all<ChannelState>(table, CHANNEL_STATES)) {
    if (!data.outage || !resolved(data.channel, named) || !(await waitingIn(world, id, 1)).length) continue;
    const { sinceMs, retryAtMs, reason } = data.outage;
    found.push({
      channel: labelOf(data.channel),
      sinceMs,
      retryAtMs: Math.max(retryAtMs, data.notBeforeMs ?? 0),
      reason,
    });
  }
  return found;
}

/** Each of `wanted` is a message's id, or a channel. With none, all are meant. */
async function chosen(world: World, wanted: string[]): Promise<Item<FailedAlert>[]> {
  const items = await failures(world);
  const fits = ({ data: { message, channel } }: Item<FailedAlert>, one: string): boolean =>
    [message.id, channel, labelOf(channel)].includes(one) || channel === canonical(one);
  if (wanted.some((one) => !items.some((item) => fits(item, one))))
    throw new InputError("No failed message has that id or channel.", { remedy: { do: "list-failed" } });
  return items.filter((item) => !wanted.length || wanted.some((one) => fits(item, one)));
}

/** Queues failed messages again, under their own ids and in their order. Gives their number. */
export async function resendFailed(world: World, wanted: string[] = []): Promise<number> {
  const items = await chosen(world, wanted);
  const nowMs = world.clock.nowMs();
  for (const [index, item] of items.entries()) {
    const due = dueAt(idOfChannel(item.data.channel), nowMs - items.length + index);
    await update<FailedAlert>(world.table, item, (data) => data && { data, due });
  }
  for (const id of new Set(items.map(({ data }) => idOfChannel(data.channel))))
    await wakeHost(world, hostOfChannel(id), nowMs);
  return items.length;
}

export type Dismissed = Item<FailedAlert>;

/** Forgets failed messages, and gives them for `restoreFailed`. */
export async function takeFailed(world: World, wanted: string[] = []): Promise<Dismissed[]> {
  const items = await chosen(world, wanted);
  if (items.length) await world.table.delete(items.map(({ partition, id }) => ({ partition, id })));
  return items;
}

/** Forgets failed messages. Gives their number. */
export const dismissFailed = async (world: World, wanted: string[] = []): Promise<number> =>
  (await takeFailed(world, wanted)).length;

export const restoreFailed = ({ table }: World, items: Dismissed[]): Promise<void> =>
  table.putEach(items.map((item) => ({ item, condition: ABSENT })));

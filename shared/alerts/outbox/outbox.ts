import type { Message } from "../../model/message.ts";
import { nextRunMs } from "../../model/schedule.ts";
import { hasManyTargets, type Watch } from "../../model/watch.ts";
import { ABSENT, type Address, type Due, type Item } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { alertsOf, laneOf } from "../../store/addresses.ts";
import { wakeHost } from "../../store/hosts.ts";
import { idOfChannel } from "./named-channels.ts";

/** One message for one channel. Once it is dealt with, only the record stays, so that it is not written again. */
export interface Alert {
  kind: "alert";
  message?: Message | undefined;
  /** For news of rows. Health is never held back. */
  from?: { watchId: string; hasManyPages: boolean; paceMs?: number } | undefined;
}

/** Gathers alerts into one message: a digest, or the news of a watch of many pages. */
export interface AlertBatch {
  kind: "batch";
  gathering?: Message | undefined;
  /** Closed to further alerts, so that every attempt sends the same. */
  message?: Message | undefined;
  /** The alerts that were put in last, which may not be marked yet. */
  taken: Address[];
  /** What is gathering is not sent before then. */
  opensAtMs: number;
  /** The least time between two of its messages. */
  paceMs?: number | undefined;
}

/** A watch of many pages sends a channel at most one message in this time, or one for each round of its checks. */
export const PACE_MS = 15 * 60_000;

/** A message that was given up. It is due again only if its owner resends it. */
export interface FailedAlert {
  kind: "failure";
  channel: string;
  message: Message;
  reason: string;
  atMs: number;
}

export type OutboxEntry = Alert | AlertBatch | FailedAlert;

/** How deliveries to one channel are going. */
export interface ChannelState {
  /** Its name, or its address if it has none. */
  channel: string;
  /** The service's rate limit, or its own word, allows no message before then. */
  notBeforeMs?: number | undefined;
  outage?: { sinceMs: number; attempts: number; reason: string; retryAtMs: number } | undefined;
  /** The ids of the watches whose adverts it has heard of lately. */
  heardOf?: string[] | undefined;
}

export const CHANNEL_STATES = "outlets";
export const DIGESTS = "digests";

/** No host name has a slash. */
const PREFIX = "channel/";
/** The pages of a shop that change together are given time to share a message. */
const GATHER_MS = 60_000;

/** A channel is scheduled as a host is: it has a lane, a lease and a pace of its own, and so delays no other. */
export const hostOfChannel = (channelId: string): string => PREFIX + channelId;
export const channelIdOf = (host: string): string | undefined =>
  host.startsWith(PREFIX) ? host.slice(PREFIX.length) : undefined;
export const dueAt = (channelId: string, atMs: number): Due => ({ lane: laneOf(hostOfChannel(channelId)), atMs });

/** Whose messages they are: a watch, or the catalogue. */
export type Origin = Pick<Watch, "id" | "settings" | "site" | "targetCount">;

/** Safe to repeat: a message that is there already, sent or not, is left as it is. */
export async function enqueue(world: World, watch: Origin, channels: string[], message: Message): Promise<void> {
  if (!channels.length) return;
  const hasManyPages = hasManyTargets(watch);
  const nowMs = world.clock.nowMs();
  const nextMs = nextRunMs(watch.settings, nowMs);
  // A round's message leaves a little after the round began.
  const paceMs = Math.min(PACE_MS, (nextRunMs(watch.settings, nextMs) - nextMs) / 2);
  const from = message.event === "changes" ? { watchId: watch.id, hasManyPages, paceMs } : undefined;
  const put = (items: Item<ChannelState | Alert>[]): Promise<void> =>
    world.table.putEach(items.map((item) => ({ item, condition: ABSENT })));
  await put(
    channels.map((channel) => ({ partition: CHANNEL_STATES, id: idOfChannel(channel), version: 1, data: { channel } })),
  );
  const ids = channels.map(idOfChannel);
  const alert = { partition: alertsOf(watch.id), version: 1, data: { kind: "alert", message, from } as const };
  await put(ids.map((id) => ({ ...alert, id: `${message.id}-${id}`, due: dueAt(id, nowMs) })));
  for (const id of ids) await wakeHost(world, hostOfChannel(id), nowMs + (from?.hasManyPages ? GATHER_MS : 0));
}

export function markDone({ table }: World, alerts: Address[]): Promise<void> {
  const data: Alert = { kind: "alert" };
  return table.putEach(
    alerts.map(({ partition, id }) => ({ item: { partition, id, version: 2, data }, condition: { versionIs: 1 } })),
  );
}

import type { Message } from "../../model/message.ts";
import { nextCronMs } from "../../model/schedule.ts";
import type { Watch } from "../../model/watch.ts";
import type { Address, Due, Item } from "../../ports/storage.ts";
import type { World } from "../../ports/world.ts";
import { alertsOf } from "../../store/addresses.ts";
import { read, update } from "../../store/table.ts";
import { discardIfRemoved } from "../../store/watches.ts";
import { DAY_MS } from "../../time.ts";
import { gathered } from "../messages/compose.ts";
import { hasUncomparedAdverts } from "./heard.ts";
import { type Digest, idOfChannel, labelOf, listenersOf } from "./named-channels.ts";
import { type Alert, type AlertBatch, DIGESTS, dueAt, markDone, PACE_MS } from "./outbox.ts";

/** A time further off comes from a clock that was wrong. */
const LONGEST_WAIT_MS = 2 * DAY_MS;
/** Adverts are cut to what a message holds only once their repeats are out. */
const MOST_UNCOMPARED = 250;

/** The channel that a batch belongs to. Its lease is held by whoever calls these functions. */
export interface BatchOwner {
  id: string;
  digest: Digest | undefined;
}

/** Undefined for an alert that is sent as it is. */
export function batchFor({ from }: Alert, { id, digest }: BatchOwner): Address | undefined {
  if (from && digest) return { partition: DIGESTS, id };
  return from?.hasManyPages ? { partition: alertsOf(from.watchId), id: `tray-${id}` } : undefined;
}

export function nextDigestMs(digest: Digest, nowMs: number): number {
  if (digest.every === "hourly") return nextCronMs("0 * * * *", "UTC", nowMs);
  const [hour, minute] = digest.at.split(":").map(Number);
  return nextCronMs(`${minute} ${hour} * * *`, digest.timeZone, nowMs);
}

export const withDue = (channelId: string, data: AlertBatch): { data: AlertBatch; due: Due | undefined } => ({
  data,
  due: data.message
    ? dueAt(channelId, Date.parse(data.message.at))
    : data.gathering && dueAt(channelId, data.opensAtMs),
});

/**
 * The batch names the alerts that it took until they are marked, so none is lost or counted twice if this dies. They
 * are read after the batch, so a worker that was held up while another gathered them does not take them again.
 */
export async function gather(
  world: World,
  owner: BatchOwner,
  address: Address,
  alerts: Address[],
): Promise<Item<AlertBatch> | undefined> {
  for (;;) {
    const old = await read<AlertBatch>(world.table, address);
    if (old?.data.taken.length) await markDone(world, old.data.taken);
    const items = await Promise.all(alerts.map((alert) => read<Alert>(world.table, alert)));
    const fresh = items.filter((item): item is Item<Alert> => !!item?.due);
    if (!fresh.length) return old;
    const version = old?.version ?? 0;
    const batch = { ...address, ...withDue(owner.id, filled(old?.data, owner, fresh)), version: version + 1 };
    if (!(await world.table.put(batch, { versionIs: version }))) continue;
    await markDone(world, batch.data.taken);
    if (!old && !owner.digest) await discardIfRemoved(world, fresh[0]?.data.from?.watchId as string);
    return batch;
  }
}

function filled(old: AlertBatch | undefined, { digest }: BatchOwner, alerts: Item<Alert>[]): AlertBatch {
  // Counted from the alert, so that a digest whose time passed while nothing ran is sent at once.
  const dueMs = alerts[0]?.due?.atMs ?? 0;
  const opensAtMs = digest && !old?.gathering ? nextDigestMs(digest, dueMs) : opensAt(old, dueMs);
  const paceMs = alerts.at(-1)?.data.from?.paceMs;
  const messages = alerts.map(({ data }) => data.message as Message);
  const whole = gathered([...(old?.gathering ? [old.gathering] : []), ...messages], digest?.every, MOST_UNCOMPARED);
  const gathering = hasUncomparedAdverts(whole) ? whole : gathered([whole], digest?.every);
  return {
    ...old,
    kind: "batch",
    gathering,
    taken: alerts.map(({ partition, id }) => ({ partition, id })),
    opensAtMs,
    paceMs,
  };
}

const opensAt = (batch: AlertBatch | undefined, nowMs: number): number =>
  batch && batch.opensAtMs < nowMs + LONGEST_WAIT_MS ? batch.opensAtMs : 0;

/** Closes what a batch has gathered, if its time has come. Gives the message that is to be sent. */
export async function seal(world: World, channelId: string, batch: Item<AlertBatch>): Promise<Message | undefined> {
  if (batch.data.message) return batch.data.message;
  const sealed = await update<AlertBatch>(world.table, batch, (old) =>
    old?.gathering && !old.message && opensAt(old, world.clock.nowMs()) <= world.clock.nowMs()
      ? withDue(channelId, { ...old, message: old.gathering, gathering: undefined })
      : undefined,
  );
  return sealed?.data.message;
}

/** The next message is timed from this one's sending, so an outage is not followed by a burst. */
export function empty(
  world: World,
  { id, digest }: BatchOwner,
  batch: Address,
  sent: Message,
): Promise<Item<AlertBatch> | undefined> {
  const nowMs = world.clock.nowMs();
  const opensAfter = ({ paceMs = PACE_MS }: AlertBatch): number =>
    digest && batch.partition === DIGESTS ? nextDigestMs(digest, nowMs) : nowMs + paceMs;
  // A worker that was held up may find a later message there, which has not been sent.
  return update<AlertBatch>(world.table, batch, (old) =>
    old?.message?.id === sent.id ? withDue(id, { ...old, message: undefined, opensAtMs: opensAfter(old) }) : undefined,
  );
}

export interface HeldNews {
  channel: string;
  untilMs: number;
}

/** The channels whose next message from a watch of many pages must wait its turn. */
export async function heldNews(world: World, watch: Watch): Promise<HeldNews[]> {
  const alert: Alert = { kind: "alert", from: { watchId: watch.id, hasManyPages: true } };
  const held: HeldNews[] = [];
  for (const channel of await listenersOf(world, watch, "rows")) {
    const address = batchFor(alert, { id: idOfChannel(channel), digest: undefined });
    const batch = address && (await read<AlertBatch>(world.table, address))?.data;
    if (batch?.gathering && batch.opensAtMs > world.clock.nowMs())
      held.push({ channel: labelOf(channel), untilMs: batch.opensAtMs });
  }
  return held;
}

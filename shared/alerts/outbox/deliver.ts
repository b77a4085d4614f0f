import type { HostMessage, World } from "../../ports/world.ts";
import { laneOf } from "../../store/addresses.ts";
import { Lease, type Release } from "../../store/lease.ts";
import { all, read } from "../../store/table.ts";
import { canonical, labelOf, namedChannels, resolved } from "./named-channels.ts";
import { CHANNEL_STATES, type ChannelState, channelIdOf, hostOfChannel } from "./outbox.ts";
import { Sender, type SendRun } from "./sender.ts";

export interface PendingOptions extends Pick<SendRun, "signal" | "onAttempt"> {
  /** Channels that the caller's dispatcher has claimed, and that must be given back even with nothing due. */
  claimed?: string[];
  /** The label of the one channel to try. */
  only?: string;
}

/** A worker's turn on a channel that the dispatcher found due. */
export async function workChannel(world: World, message: HostMessage, round: SendRun): Promise<void> {
  const lease = await Lease.forMessage(world, message);
  if (lease) await sendUnder(world, lease, round);
}

/** For a command: tries every channel that has something due, side by side, and returns when each is done or down. */
export async function deliverPending(
  world: World,
  { claimed = [], only, ...options }: PendingOptions = {},
): Promise<void> {
  const round = { ...options, endMs: Infinity, ignoresBackOff: true };
  const turns = (await all<ChannelState>(world.table, CHANNEL_STATES)).map(async ({ id, data }) => {
    if (only !== undefined && labelOf(canonical(data.channel)) !== canonical(only)) return;
    const host = hostOfChannel(id);
    const due = await world.table.due(laneOf(host), world.clock.nowMs(), 1);
    if (due.length || claimed.includes(host)) await sendUnder(world, await Lease.now(world, host), round);
  });
  for (const turn of await Promise.allSettled(turns)) if (turn.status === "rejected") throw turn.reason;
}

async function sendUnder(world: World, lease: Lease, round: SendRun): Promise<void> {
  let release: Release = { failed: true };
  try {
    const id = channelIdOf(lease.host) as string;
    const state = (await read<ChannelState>(world.table, { partition: CHANNEL_STATES, id }))?.data;
    const { address, digest } = (state && resolved(state.channel, await namedChannels(world))) ?? {};
    release = state ? await new Sender(world, lease, { id, address, digest }, state, round).work() : {};
  } finally {
    await lease.release(release);
  }
}

// Channels, what could not be sent to them, and secrets.

import { z } from "zod";
import { deliverPending } from "../../alerts/outbox/deliver.ts";
import { dismissFailed, failedDeliveries, outages, resendFailed, waitingFor } from "../../alerts/outbox/failures.ts";
import { isChannelName, type NamedChannel } from "../../alerts/outbox/named-channels.ts";
import type { Attempt } from "../../alerts/outbox/sender.ts";
import { InputError } from "../../errors.ts";
import type { World } from "../../ports/world.ts";
import { isoOf } from "../../time.ts";
import * as named from "../channels.ts";
import { keepSecret as keep } from "../secrets.ts";
import { Flag, Names, Nothing, SLICE, Text } from "./inputs.ts";
import { Count, Counted, Named, Note, Removed, Texts, Time } from "./shapes.ts";
import { useCase } from "./use-case.ts";

const MOST_WAITING = 5;

export const OneChannel = z.strictObject({
  channel: Text.refine(isChannelName, "Give the channel's name, not its address").describe("The channel's name."),
});

const ChannelAddress = z
  .string()
  .max(2000)
  .describe("KIND:WHERE, of the kind webhook, slack, discord, telegram, ntfy, email, apprise or sns.");

const CHOICES = {
  isDefault: Flag.describe("It hears of every watch's health, and of the rules of a watch that names no channel."),
  all: Flag.describe("It hears of every watch's rows."),
  tags: Names.optional().describe("It hears of the rows of the watches with one of these tags."),
  digest: z.literal(["hourly", "daily", false]).optional().describe("Gather the news of rows into one message."),
  at: Text.optional().describe("When the daily digest is sent. By default 08:00."),
  timeZone: Text.optional(),
};

const Channel = z
  .object({
    name: Note.describe("Null for one that is given by its address."),
    address: z.string().describe("Without its secrets."),
    ...{ isDefault: z.boolean(), all: z.boolean(), tags: Texts },
    digest: z
      .object({ every: z.enum(["hourly", "daily"]), at: z.string().optional(), timeZone: z.string().optional() })
      .optional(),
    watches: Texts.describe("The watches that name it."),
  })
  .meta({ id: "Channel" });

export const channels = useCase({
  summary: "List the channels that alerts go to",
  input: Nothing,
  output: z.object({ channels: z.array(Channel) }),
  run: async ({ world }) => ({ channels: await named.listChannels(world) }),
});

export const addChannel = useCase({
  summary: "Name a channel",
  input: z.strictObject({ name: Text, address: ChannelAddress, ...CHOICES }),
  output: Named,
  run: async ({ world }, { name, ...choices }) => ({ name: (await named.addChannel(world, name, choices)).name }),
});

export const editChannel = useCase({
  summary: "Change a channel's address, or what it hears of",
  input: OneChannel.extend({ address: ChannelAddress.optional(), ...CHOICES }),
  output: Named,
  run: async ({ world }, { channel, ...given }) => ({ name: (await named.editChannel(world, channel, given)).name }),
});

/** What was waiting for it fails now, where its owner sees it. Gives the channel as it was. */
export async function dropChannel(world: World, name: string): Promise<NamedChannel> {
  const removed = await named.removeChannel(world, name);
  await retried(world, name);
  return removed;
}

export const removeChannel = useCase({
  summary: "Remove a channel, and turn what waits for it into failed messages",
  input: OneChannel,
  output: Removed,
  run: async ({ world }, { channel }) => ({ removed: (await dropChannel(world, channel)).name }),
});

export const testChannel = useCase({
  summary: "Send a channel a test message and, if that arrives, what waits for it",
  input: OneChannel,
  output: z.object({ ok: z.boolean(), reason: z.string().optional() }),
  async run({ world }, { channel }) {
    const delivery = await named.testChannel(world, channel);
    if (!delivery.ok) return { ok: false, reason: delivery.reason };
    await retried(world, channel);
    return { ok: true };
  },
});

const Waiting = z.object({ id: z.string(), at: Time, subject: z.string() });

export const Deliveries = z.object({
  total: Count,
  failed: z
    .array(Waiting.extend({ event: z.string(), watches: Texts, channel: z.string(), reason: z.string() }))
    .describe("The messages that were given up, newest first."),
  outages: z
    .array(
      z.object({
        ...{ channel: z.string(), since: Time, retryAt: Time, reason: z.string() },
        waiting: z.array(Waiting).describe(`The first ${MOST_WAITING} of its messages.`),
        hasMore: z.boolean(),
      }),
    )
    .describe("The channels whose messages are waiting for them."),
});

export type Deliveries = z.output<typeof Deliveries>;

export const deliveries = useCase({
  summary: "List the messages that were given up, and the channels that are failing",
  input: z.strictObject(SLICE),
  output: Deliveries,
  async run({ world }, { offset, limit }) {
    const failed = (await failedDeliveries(world)).reverse();
    const down = (await outages(world)).map(async ({ channel, sinceMs, retryAtMs, reason }) => {
      const first = await waitingFor(world, channel, MOST_WAITING + 1);
      const [waiting, hasMore] = [first.slice(0, MOST_WAITING), first.length > MOST_WAITING];
      return { channel, since: isoOf(sinceMs), retryAt: isoOf(retryAtMs), reason, waiting, hasMore };
    });
    return { total: failed.length, failed: failed.slice(offset, offset + limit), outages: await Promise.all(down) };
  },
});

export const Chosen = z.strictObject({
  ids: z.array(Text).min(1).max(500).optional().describe("Messages' ids, or channels' names."),
  all: z.literal(true).optional(),
});

/** None stands for all. */
export function idsOf({ ids, all }: z.output<typeof Chosen>): string[] {
  if (!ids === !all) throw new InputError('Give {"ids": [...]} or {"all": true}.');
  return ids ?? [];
}

export const resend = useCase({
  summary: "Queue failed messages again",
  input: Chosen,
  output: Counted,
  run: async ({ world }, chosen) => ({ count: await resendFailed(world, idsOf(chosen)) }),
});

export const dismiss = useCase({
  summary: "Forget failed messages",
  input: Chosen,
  output: Counted,
  run: async ({ world }, chosen) => ({ count: await dismissFailed(world, idsOf(chosen)) }),
});

const Retried = z.object({ sent: Count, reason: Note.describe("Why the last that failed did.") });

export type Retried = z.output<typeof Retried>;

async function retried(world: World, only: string): Promise<Retried> {
  const attempts: Attempt[] = [];
  await deliverPending(world, { only, onAttempt: (attempt) => attempts.push(attempt) });
  const sent = attempts.filter(({ result }) => result === "sent").length;
  return { sent, reason: attempts.findLast(({ reason }) => reason)?.reason ?? null };
}

export const retry = useCase({
  summary: "Try now to send what waits for a channel",
  input: z.strictObject({ channel: Text.describe("As deliveries names it.") }),
  output: Retried,
  run: ({ world }, { channel }) => retried(world, channel),
});

export const keepSecret = useCase({
  summary: "Keep a secret, and get the reference that stands for it in settings",
  description: "Nothing gives a secret back. One that nothing has referred to for a day is forgotten.",
  input: z.strictObject({ purpose: Text.describe("A few words for its name."), value: z.string().max(4000) }),
  output: z.object({ reference: z.string() }),
  run: async ({ world }, { purpose, value }) => ({ reference: await keep(world, purpose, value) }),
});

import { Hono } from "hono";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import {
  type Attempt,
  type Dismissed,
  deliverPending,
  type FailedDelivery,
  failedDeliveries,
  isChannelName,
  type NamedChannel,
  outages,
  resendFailed,
  restoreFailed,
  takeFailed,
  waitingFor,
} from "../../../shared/app/alerts.ts";
import { isoOf, type World } from "../../../shared/app/basics.ts";
import {
  addChannel,
  editChannel,
  listChannels,
  removeChannel,
  restoreChannel,
  testChannel,
  watchesHeardOnlyBy,
} from "../../../shared/app/channels.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import type { Slice } from "../views/row-page.ts";
import { SEARCH, Text } from "./parameters.ts";

export interface Deliveries {
  total: number;
  /** Messages that were given up, newest first. */
  failed: FailedDelivery[];
  /** Channels whose messages are waiting for them. */
  outages: { channel: string; since: string; retryAt: string; reason: string; waiting: Waiting; hasMore: boolean }[];
}

type Waiting = Awaited<ReturnType<typeof waitingFor>>;

/** What came of trying a channel's waiting messages. `reason` is why the last that failed did. */
export interface Retried {
  sent: number;
  reason: string | null;
}

const [MOST_WAITING, MOST_DISMISSED, MOST_REMOVED] = [5, 10_000, 200];

const Page = z.strictObject({ offset: SEARCH.offset, limit: SEARCH.limit });
const Chosen = z.union(
  [z.strictObject({ ids: z.array(Text).min(1).max(500) }), z.strictObject({ all: z.literal(true) })],
  {
    error: 'Give {"ids": [...]} or {"all": true}',
  },
);
const ChannelEdit = z
  .strictObject({
    address: z.string().max(2000),
    isDefault: z.boolean(),
    all: z.boolean(),
    tags: z.array(Text).max(100),
    digest: z.literal(["hourly", "daily", false]),
    at: Text,
    timeZone: Text,
  })
  .partial();
const NewChannel = ChannelEdit.extend({ name: Text, address: z.string().max(2000) });

const idsOf = (chosen: z.output<typeof Chosen>): string[] => ("ids" in chosen ? chosen.ids : []);

export function alertRoutes(world: World): Hono {
  const dismissed = new LRUCache<string, Dismissed>({ max: MOST_DISMISSED });
  const removed = new LRUCache<string, NamedChannel>({ max: MOST_REMOVED });
  return new Hono()
    .get("/deliveries", async (context) => context.json(await deliveries(world, queryOf(context, Page))))
    .post("/deliveries/resend", async (context) =>
      context.json({ count: await resendFailed(world, idsOf(await bodyOf(context, Chosen))) }),
    )
    .post("/deliveries/dismiss", async (context) => {
      const items = await takeFailed(world, idsOf(await bodyOf(context, Chosen)));
      for (const item of items) dismissed.set(item.id, item);
      return context.json({ count: items.length });
    })
    .post("/deliveries/restore", async (context) => {
      const ids = idsOf(await bodyOf(context, Chosen));
      const items = [...dismissed.values()].filter(({ data }) => !ids.length || ids.includes(data.message.id));
      if (!items.length) throw new InputError("No such message has been dismissed since this server started.");
      await restoreFailed(world, items);
      for (const { id } of items) dismissed.delete(id);
      return context.json({ count: items.length });
    })
    .post("/deliveries/retry", async (context) =>
      context.json(await retried(world, (await bodyOf(context, z.strictObject({ channel: Text }))).channel)),
    )
    .get("/channels", async (context) => context.json({ channels: await listChannels(world) }))
    .post("/channels", async (context) => {
      const { name, ...choices } = await bodyOf(context, NewChannel);
      return context.json({ name: (await addChannel(world, name, choices)).name }, 201);
    })
    .patch("/channels/:name", async (context) => {
      const { name } = await editChannel(world, named(context.req.param("name")), await bodyOf(context, ChannelEdit));
      return context.json({ name });
    })
    .post("/channels/:name/restore", async (context) => {
      const channel = removed.get(context.req.param("name"));
      if (!channel) throw new InputError("No such channel has been removed since this server started.");
      return context.json({ name: (await restoreChannel(world, channel)).name });
    })
    .post("/channels/:name/test", async (context) => {
      const name = named(context.req.param("name"));
      const delivery = await testChannel(world, name);
      if (delivery.ok) await retried(world, name);
      return context.json(delivery);
    })
    .get("/channels/:name/watches", async (context) =>
      context.json({ heardOnlyHere: await watchesHeardOnlyBy(world, named(context.req.param("name"))) }),
    )
    .delete("/channels/:name", async (context) => {
      const name = named(context.req.param("name"));
      removed.set(name, await removeChannel(world, name));
      // What was waiting for it fails now, where its owner sees it.
      await retried(world, name);
      return context.json({ removed: name });
    });
}

function named(name: string): string {
  if (isChannelName(name)) return name;
  throw new InputError("Give the channel's name, not its address.");
}

async function retried(world: World, only: string): Promise<Retried> {
  const attempts: Attempt[] = [];
  await deliverPending(world, { only, onAttempt: (attempt) => attempts.push(attempt) });
  const sent = attempts.filter(({ result }) => result === "sent").length;
  return { sent, reason: attempts.findLast(({ reason }) => reason)?.reason ?? null };
}

async function deliveries(world: World, { offset, limit }: Slice): Promise<Deliveries> {
  const failed = (await failedDeliveries(world)).reverse();
  const down = (await outages(world)).map(async ({ channel, sinceMs, retryAtMs, reason }) => {
    const first = await waitingFor(world, channel, MOST_WAITING + 1);
    const [waiting, hasMore] = [first.slice(0, MOST_WAITING), first.length > MOST_WAITING];
    return { channel, since: isoOf(sinceMs), retryAt: isoOf(retryAtMs), reason, waiting, hasMore };
  });
  return { total: failed.length, failed: failed.slice(offset, offset + limit), outages: await Promise.all(down) };
}

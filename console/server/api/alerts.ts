import { Hono } from "hono";
import { z } from "zod";
import {
  dismissFailed,
  type FailedDelivery,
  failedDeliveries,
  isChannelName,
  outages,
  resendFailed,
} from "../../../shared/app/alerts.ts";
import { isoOf, type World } from "../../../shared/app/basics.ts";
import { addChannel, listChannels, removeChannel, testChannel } from "../../../shared/app/channels.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { bodyOf, queryOf } from "../http/input.ts";
import type { Slice } from "../views/row-page.ts";
import { SEARCH, Text } from "./parameters.ts";

export interface Deliveries {
  total: number;
  /** Messages that were given up, newest first. */
  failed: FailedDelivery[];
  /** Channels whose messages are waiting for them. */
  outages: { channel: string; since: string; retryAt: string; reason: string }[];
}

const Page = z.strictObject({ offset: SEARCH.offset, limit: SEARCH.limit });
const Chosen = z.union(
  [z.strictObject({ ids: z.array(Text).min(1).max(500) }), z.strictObject({ all: z.literal(true) })],
  {
    error: 'Give {"ids": [...]} or {"all": true}',
  },
);
const NewChannel = z.strictObject({ name: Text, address: z.string().max(2000), isDefault: z.boolean().optional() });

const idsOf = (chosen: z.output<typeof Chosen>): string[] => ("ids" in chosen ? chosen.ids : []);

export function alertRoutes(world: World): Hono {
  return new Hono()
    .get("/deliveries", async (context) => context.json(await deliveries(world, queryOf(context, Page))))
    .post("/deliveries/resend", async (context) =>
      context.json({ count: await resendFailed(world, idsOf(await bodyOf(context, Chosen))) }),
    )
    .post("/deliveries/dismiss", async (context) =>
      context.json({ count: await dismissFailed(world, idsOf(await bodyOf(context, Chosen))) }),
    )
    .get("/channels", async (context) => context.json({ channels: await listChannels(world) }))
    .post("/channels", async (context) => {
      const { name, ...choices } = await bodyOf(context, NewChannel);
      return context.json({ name: (await addChannel(world, name, choices)).name }, 201);
    })
    .post("/channels/:name/test", async (context) =>
      context.json(await testChannel(world, named(context.req.param("name")))),
    )
    .delete("/channels/:name", async (context) => {
      await removeChannel(world, named(context.req.param("name")));
      return context.json({ removed: context.req.param("name") });
    });
}

function named(name: string): string {
  if (isChannelName(name)) return name;
  throw new InputError("Give the channel's name, not its address.");
}

async function deliveries(world: World, { offset, limit }: Slice): Promise<Deliveries> {
  const failed = (await failedDeliveries(world)).reverse();
  const down = (await outages(world)).map(({ channel, sinceMs, retryAtMs, reason }) => {
    return { channel, since: isoOf(sinceMs), retryAt: isoOf(retryAtMs), reason };
  });
  return { total: failed.length, failed: failed.slice(offset, offset + limit), outages: down };
}

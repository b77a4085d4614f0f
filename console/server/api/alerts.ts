import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Dismissed, type NamedChannel, restoreFailed, takeFailed } from "../../../shared/app/alerts.ts";
import { restoreChannel, watchesHeardOnlyBy } from "../../../shared/app/channels.ts";
import { InputError } from "../../../shared/app/errors.ts";
import { Chosen, dropChannel, idsOf, OneChannel } from "../../../shared/app/use-cases/alerts.ts";
import * as use from "../../../shared/app/use-cases/all.ts";
import { Counted, Named, Removed, Texts } from "../../../shared/app/use-cases/shapes.ts";
import { useCase } from "../../../shared/app/use-cases/use-case.ts";
import { onScreen, type Routes } from "./route.ts";

const [MOST_DISMISSED, MOST_REMOVED] = [10_000, 200];

const heardOnlyBy = useCase({
  summary: "List the watches that no other channel than this one hears of",
  input: OneChannel,
  output: z.object({ heardOnlyHere: Texts }),
  run: async ({ world }, { channel }) => ({ heardOnlyHere: await watchesHeardOnlyBy(world, channel) }),
});

export const alertRoutes = (): Routes =>
  onScreen({
    channels: { at: "GET /channels", does: use.channels },
    addChannel: { at: "POST /channels", does: use.addChannel, status: 201 },
    editChannel: { at: "PATCH /channels/{channel}", does: use.editChannel },
    testChannel: { at: "POST /channels/{channel}/test", does: use.testChannel },
    heardOnlyBy: { at: "GET /channels/{channel}/watches", does: heardOnlyBy },
    ...removalRoutes(),
    deliveries: { at: "GET /deliveries", does: use.deliveries },
    resend: { at: "POST /deliveries/resend", does: use.resend },
    retry: { at: "POST /deliveries/retry", does: use.retry },
    ...dismissalRoutes(),
    keepSecret: { at: "POST /secrets", does: use.keepSecret, status: 201 },
  });

/** The server keeps what was removed, so that it can be undone. */
function removalRoutes(): Routes {
  const removed = new LRUCache<string, NamedChannel>({ max: MOST_REMOVED });
  const remove = useCase({
    ...{ summary: use.removeChannel.summary, input: OneChannel, output: Removed },
    async run({ world }, { channel }) {
      removed.set(channel, await dropChannel(world, channel));
      return { removed: channel };
    },
  });
  const restore = useCase({
    ...{ summary: "Bring back a channel that was removed since the server started", input: OneChannel, output: Named },
    async run({ world }, { channel }) {
      const old = removed.get(channel);
      if (!old) throw new InputError("No such channel has been removed since this server started.");
      return { name: (await restoreChannel(world, old)).name };
    },
  });
  return {
    removeChannel: { at: "DELETE /channels/{channel}", does: remove },
    restoreChannel: { at: "POST /channels/{channel}/restore", does: restore },
  };
}

function dismissalRoutes(): Routes {
  const dismissed = new LRUCache<string, Dismissed>({ max: MOST_DISMISSED });
  const dismiss = useCase({
    ...{ summary: use.dismiss.summary, input: Chosen, output: Counted },
    async run({ world }, chosen) {
      const items = await takeFailed(world, idsOf(chosen));
      for (const item of items) dismissed.set(item.id, item);
      return { count: items.length };
    },
  });
  const restore = useCase({
    ...{ summary: "Bring back messages that were dismissed since the server started", input: Chosen, output: Counted },
    async run({ world }, chosen) {
      const ids = idsOf(chosen);
      const items = [...dismissed.values()].filter(({ data }) => !ids.length || ids.includes(data.message.id));
      if (!items.length) throw new InputError("No such message has been dismissed since this server started.");
      await restoreFailed(world, items);
      for (const { id } of items) dismissed.delete(id);
      return { count: items.length };
    },
  });
  return {
    dismiss: { at: "POST /deliveries/dismiss", does: dismiss },
    restoreDeliveries: { at: "POST /deliveries/restore", does: restore },
  };
}

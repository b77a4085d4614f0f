import type { Watch } from "../records.ts";
import { read } from "../store.ts";
import type { World } from "../world.ts";
import { idOfChannel, labelOf, listenersOf } from "./channels.ts";
import type { Alert, AlertBatch } from "./outbox.ts";
import { batchFor } from "./trays.ts";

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

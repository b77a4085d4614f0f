import type { HealthEvent } from "../../model/message.ts";
import { settingsFrom } from "../../model/typed-settings.ts";
import type { World } from "../../ports/world.ts";
import { isoOf } from "../../time.ts";
import { healthMessage } from "../messages/compose.ts";
import { listenersOf } from "./named-channels.ts";
import { enqueue } from "./outbox.ts";

export interface OwnerNotice {
  /** A notice is sent once for each id. */
  id: string;
  /** What it is about, as the subject of a sentence. */
  what: string;
  event: HealthEvent;
  text: string;
}

/** Tells the default channels, and `notify`, of the health of scheduled work that is no watch's. `from` names its outbox. */
export async function tellOwner(world: World, from: string, notify: string[], notice: OwnerNotice): Promise<void> {
  const { id, what, event, text } = notice;
  const sender = { id: from, site: null, targetCount: 1, settings: { ...settingsFrom({}), notify } };
  const message = healthMessage({ id, at: isoOf(world.clock.nowMs()) }, what, event, text);
  await enqueue(world, sender, await listenersOf(world, sender, "health"), { ...message, watches: [from] });
}

import { workChannel } from "../alerts/outbox/deliver.ts";
import { channelIdOf } from "../alerts/outbox/outbox.ts";
import type { SendRun } from "../alerts/outbox/sender.ts";
import type { HostMessage, World } from "../ports/world.ts";
import { type WorkerRun, workHost } from "./worker.ts";

/** The dispatcher queues channels among the hosts. */
export const workMessage = (world: World, message: HostMessage, shift: WorkerRun & SendRun): Promise<void> =>
  channelIdOf(message.host) ? workChannel(world, message, shift) : workHost(world, message, shift);

import type { SQSRecord } from "aws-lambda";
import { z } from "zod";
import { openAws } from "../shared/backends/aws/open.ts";
import { parseStackSettings, SETTINGS_VARIABLE } from "../shared/backends/aws/settings.ts";
import type { Queue } from "../shared/pipeline/ports.ts";
import type { HostMessage, RepairMessage, World } from "../shared/pipeline/world.ts";
import { parseAllowPrivate } from "../shared/web/address-guard.ts";
import { systemClock } from "../shared/web/clock.ts";
import { createFetcher } from "../shared/web/fetcher.ts";

export interface StackWorld extends World {
  checks: Queue<HostMessage>;
  repairs: Queue<RepairMessage>;
}

let world: StackWorld | undefined;

/** Built at the first invocation, and kept for those that follow in the same environment. */
export function stackWorld(): StackWorld {
  if (!world) {
    const settings = parseStackSettings(process.env[SETTINGS_VARIABLE]);
    const fetcher = createFetcher({ allowPrivate: parseAllowPrivate(settings.allowPrivate), clock: systemClock });
    world = { ...openAws(settings), fetcher, clock: systemClock };
  }
  return world;
}

const HOST_MESSAGE = z.strictObject({ host: z.string(), token: z.string() });
const REPAIR_MESSAGE = z.strictObject({ watchId: z.string(), wrapperVersion: z.int() });

export const hostMessage = ({ body }: SQSRecord): HostMessage => HOST_MESSAGE.parse(JSON.parse(body));
export const repairMessage = ({ body }: SQSRecord): RepairMessage => REPAIR_MESSAGE.parse(JSON.parse(body));

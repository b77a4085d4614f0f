import type { SQSRecord } from "aws-lambda";
import { z } from "zod";
import { createCourier } from "../shared/alerts/channels/courier.ts";
import { lambdaRenderer } from "../shared/backends/aws/lambda-renderer.ts";
import { openAws } from "../shared/backends/aws/open.ts";
import { parseStackSettings, SETTINGS_VARIABLE } from "../shared/backends/aws/settings.ts";
import type { Fetcher } from "../shared/ports/fetcher.ts";
import type { Queue } from "../shared/ports/storage.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import type { HostMessage, RepairMessage, World } from "../shared/ports/world.ts";
import { parseAllowPrivate } from "../shared/web/fetch/address-guard.ts";
import { createFetcher } from "../shared/web/fetch/fetcher.ts";
import { RENDER_FUNCTION_VARIABLE } from "../shared/web/render/remote.ts";

export interface StackWorld extends World {
  checks: Queue<HostMessage>;
  repairs: Queue<RepairMessage>;
}

let world: StackWorld | undefined;

/** Built at the first invocation, and kept for those that follow in the same environment. */
export function stackWorld(): StackWorld {
  if (!world) {
    const settings = parseStackSettings(process.env[SETTINGS_VARIABLE]);
    const allowPrivate = parseAllowPrivate(settings.allowPrivate);
    const plain = createFetcher({ allowPrivate, clock: systemClock });
    const renderer = lambdaRenderer(process.env[RENDER_FUNCTION_VARIABLE], systemClock);
    const fetcher: Fetcher = {
      fetchPage: (request, hostState) => (request.render ? renderer : plain).fetchPage(request, hostState),
    };
    const backend = openAws(settings);
    const courier = createCourier({ ...backend, allowPrivate, clock: systemClock });
    world = { ...backend, fetcher, courier, clock: systemClock };
  }
  return world;
}

const HOST_MESSAGE = z.strictObject({ host: z.string(), token: z.string() });
const REPAIR_MESSAGE = z.strictObject({ watchId: z.string(), wrapperVersion: z.int() });

export const hostMessage = ({ body }: SQSRecord): HostMessage => HOST_MESSAGE.parse(JSON.parse(body));
export const repairMessage = ({ body }: SQSRecord): RepairMessage => REPAIR_MESSAGE.parse(JSON.parse(body));

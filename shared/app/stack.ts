import { createCourier } from "../alerts/channels/courier.ts";
import { lambdaRenderer } from "../backends/aws/lambda-renderer.ts";
import { openAws } from "../backends/aws/open.ts";
import { s3Destination } from "../backends/aws/s3-destination.ts";
import type { StackSettings } from "../backends/aws/settings.ts";
import type { Queue } from "../ports/storage.ts";
import { systemClock } from "../ports/system-clock.ts";
import type { HostMessage, RepairMessage, World } from "../ports/world.ts";
import type { Wording } from "../reasons.ts";
import { parseAllowPrivate } from "../web/fetch/address-guard.ts";
import { createFetcher } from "../web/fetch/fetcher.ts";
import { layered, withRendering } from "../web/layers.ts";

/** What a stack's functions work with. */
export interface StackWorld extends World {
  checks: Queue<HostMessage>;
  repairs: Queue<RepairMessage>;
}

export function openStack(settings: StackSettings, renderFunction: string | undefined, wording: Wording): StackWorld {
  const options = { allowPrivate: parseAllowPrivate(settings.allowPrivate), clock: systemClock };
  const render = lambdaRenderer(renderFunction, systemClock).fetchPage;
  const plain = createFetcher(options);
  const fetchPage = layered(plain.fetchPage, withRendering(render));
  const backend = openAws(settings);
  return {
    ...backend,
    fetcher: { fetchPage, hangUp: plain.hangUp },
    courier: createCourier({ ...backend, ...options }),
    clock: systemClock,
    wording,
    destinationAt: async (place) => (place.startsWith("s3://") ? s3Destination(place) : undefined),
  };
}

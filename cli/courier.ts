import type { Courier } from "../shared/ports/courier.ts";
import type { Secrets } from "../shared/ports/storage.ts";
import { systemClock } from "../shared/ports/system-clock.ts";

type ClosingCourier = Courier & { close(): Promise<void> };

/** Loaded at the first message, since most commands send none. */
export function lazyCourier(allowed: string | undefined, secrets: Secrets | undefined): ClosingCourier {
  let courier: Promise<ClosingCourier> | undefined;
  return {
    async deliver(address, message) {
      courier ??= load(allowed ?? "", secrets);
      return (await courier).deliver(address, message);
    },
    close: async () => (await courier)?.close(),
  };
}

async function load(allowed: string, secrets: Secrets | undefined): Promise<ClosingCourier> {
  const { createCourier } = await import("../shared/alerts/channels/courier.ts");
  const { snsPublisher } = await import("../shared/backends/aws/sns-publisher.ts");
  const { parseAllowPrivate } = await import("../shared/web/fetch/address-guard.ts");

  return createCourier({
    allowPrivate: parseAllowPrivate(allowed),
    secrets,
    clock: systemClock,
    publish: snsPublisher(),
  });
}

import type { Secrets } from "../model/secrets.ts";
import type { Courier } from "../ports/courier.ts";
import type { Fetcher } from "../ports/fetcher.ts";
import { systemClock } from "../ports/system-clock.ts";
import { layered, withRendering } from "../web/layers.ts";

export type ClosingFetcher = Fetcher & { close(): Promise<void> };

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
  const { createCourier } = await import("../alerts/channels/courier.ts");
  const { snsPublisher } = await import("../backends/aws/sns-publisher.ts");
  const { parseAllowPrivate } = await import("../web/fetch/address-guard.ts");

  return createCourier({
    allowPrivate: parseAllowPrivate(allowed),
    secrets,
    clock: systemClock,
    publish: snsPublisher(),
  });
}

/** The HTTP client is loaded at the first request, since most commands make none, and the browser's at the first render. */
export async function lazyFetcher(env: Record<string, string | undefined>): Promise<ClosingFetcher> {
  const allowed = env.WRAPWATCH_ALLOW_PRIVATE;
  const allowPrivate = allowed ? (await import("../web/fetch/address-guard.ts")).parseAllowPrivate(allowed) : [];
  const options = { allowPrivate, clock: systemClock };
  const plain = lazy(async () => (await import("../web/fetch/fetcher.ts")).createFetcher(options));
  const renderer = lazy(async () => {
    const { createRenderer } = await import("../web/render/renderer.ts");
    const { findChromium } = await import("../web/render/find-chromium.ts");
    return createRenderer({ ...options, chromium: () => ({ path: findChromium(env) }) });
  });
  return {
    fetchPage: layered(plain.fetchPage, withRendering(renderer.fetchPage)),
    hangUp: (hostState) => plain.hangUp?.(hostState),
    close: async () => void (await Promise.all([plain.close(), renderer.close()])),
  };
}

function lazy(load: () => Promise<ClosingFetcher>): ClosingFetcher {
  let loaded: Promise<ClosingFetcher> | undefined;
  return {
    async fetchPage(request, hostState) {
      loaded ??= load();
      return (await loaded).fetchPage(request, hostState);
    },
    hangUp: (hostState) =>
      void loaded?.then(
        (fetcher) => fetcher.hangUp?.(hostState),
        () => {},
      ),
    close: async () => (await loaded)?.close(),
  };
}

export { localSecrets } from "../backends/local/kept-secrets.ts";
export { systemClock } from "../ports/system-clock.ts";

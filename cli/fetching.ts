import { InputError } from "../shared/errors.ts";
import type { Fetcher } from "../shared/ports/fetcher.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import { parseDuration } from "../shared/time.ts";

export type ClosingFetcher = Fetcher & { close(): Promise<void> };

/** A page may take several paced requests, and must be done within a worker's time. */
const LONGEST_DELAY_MS = 60_000;

/** The HTTP client is loaded at the first request, since most commands make none, and the browser's at the first render. */
export async function lazyFetcher(allowed: string | undefined): Promise<ClosingFetcher> {
  const allowPrivate = allowed ? (await import("../shared/web/fetch/address-guard.ts")).parseAllowPrivate(allowed) : [];
  let fetcher: Promise<ClosingFetcher> | undefined;
  let renderer: Promise<ClosingFetcher> | undefined;
  return {
    async fetchPage(request, hostState) {
      if (request.render) {
        renderer ??= loadRenderer(allowPrivate);
        return (await renderer).fetchPage(request, hostState);
      }
      fetcher ??= import("../shared/web/fetch/fetcher.ts").then(({ createFetcher }) =>
        createFetcher({ allowPrivate, clock: systemClock }),
      );
      return (await fetcher).fetchPage(request, hostState);
    },
    async close() {
      await Promise.all([fetcher, renderer].map(async (loaded) => (await loaded)?.close()));
    },
  };
}

async function loadRenderer(allowPrivate: string[]): Promise<ClosingFetcher> {
  const { createRenderer } = await import("../shared/web/render/renderer.ts");
  const { findChromium } = await import("../shared/web/render/find-chromium.ts");
  return createRenderer({ allowPrivate, clock: systemClock, chromium: () => ({ path: findChromium(process.env) }) });
}

export function delayMsOf(text: string): number {
  const delayMs = parseDuration(text, "--delay");
  if (delayMs > LONGEST_DELAY_MS)
    throw new InputError(`--delay is at most 60s, not ${text}. To check less often, use --every.`);
  return delayMs;
}

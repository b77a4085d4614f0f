import { InputError } from "../shared/errors.ts";
import type { Fetcher } from "../shared/pipeline/ports.ts";
import { parseDuration } from "../shared/pipeline/schedule.ts";
import { systemClock } from "../shared/web/clock.ts";

export type ClosingFetcher = Fetcher & { close(): Promise<void> };

/** A page may take several paced requests, and must be done within a worker's time. */
const LONGEST_DELAY_MS = 60_000;

/** The HTTP client is loaded at the first request, since most commands make none. */
export async function lazyFetcher(allowed: string | undefined): Promise<ClosingFetcher> {
  const allowPrivate = allowed ? (await import("../shared/web/address-guard.ts")).parseAllowPrivate(allowed) : [];
  let fetcher: Promise<ClosingFetcher> | undefined;
  return {
    async fetchPage(request, manners) {
      fetcher ??= import("../shared/web/fetcher.ts").then(({ createFetcher }) =>
        createFetcher({ allowPrivate, clock: systemClock }),
      );
      return (await fetcher).fetchPage(request, manners);
    },
    close: async () => (await fetcher)?.close(),
  };
}

export function delayMsOf(text: string): number {
  const delayMs = parseDuration(text, "--delay");
  if (delayMs > LONGEST_DELAY_MS)
    throw new InputError(`--delay is at most 60s, not ${text}. To check less often, use --every.`);
  return delayMs;
}

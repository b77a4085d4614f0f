import type { RequestListener } from "node:http";
import type { HostState } from "../../shared/model/host-state.ts";
import type { FetchRequest } from "../../shared/ports/fetcher.ts";
import type { FetcherOptions } from "../../shared/web/fetch/fetcher.ts";
import { fakeClock } from "../support/clock.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { routes, startServer } from "../support/server.ts";

export const START_MS = Date.UTC(2027, 0, 1);

/** A loopback site and a fetcher for it, both closed when the test ends. */
export async function openSite(pages: Record<string, string | RequestListener>, options: Partial<FetcherOptions> = {}) {
  const server = await startServer(routes(pages));
  const clock = fakeClock(START_MS);
  const fetcher = fetcherFor(server, { clock, ...options });
  const hostState: HostState = {};
  return {
    ...server,
    clock,
    hostState,
    paths: () => server.requests.map(({ path }) => path),
    fetch: (path: string, request: Partial<FetchRequest> = {}) =>
      fetcher.fetchPage({ url: server.origin + path, delayMs: 0, ignoreRobots: false, ...request }, hostState),
  };
}

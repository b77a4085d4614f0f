import type { RequestListener } from "node:http";
import { envSecrets } from "../../shared/backends/local/env-secrets.ts";
import { fetcherFor } from "../support/fetcher.ts";
import { routes, startServer } from "../support/server.ts";
import { EXAMPLES } from "../support/teas.ts";
import { testWorld } from "../support/world.ts";

/** The pipeline with the real fetcher, on a loopback site that answers as both 127.0.0.1 and localhost. */
export async function liveWorld(pages: Record<string, string | RequestListener>, timeoutMs = 10_000) {
  const t = testWorld();
  const site = await startServer(routes(pages));
  const fetcher = fetcherFor(site, { clock: t.clock, timeoutMs });
  const environment: Record<string, string> = {};
  Object.assign(t.world, { fetcher, secrets: envSecrets(environment) });
  return {
    ...t,
    site,
    environment,
    watchPath: (path = "/", options = {}) => t.add(EXAMPLES, { urls: [site.origin + path], ...options }),
    lastHeaders: () => site.requests.at(-1)?.headers ?? {},
  };
}

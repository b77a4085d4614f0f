import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import type { World } from "../../shared/app/basics.ts";
import { type AppOptions, consoleApp } from "./app.ts";
import { newToken } from "./http/guard.ts";
import { LOOPBACK } from "./http/listen.ts";
import { type MonitorOptions, type RunningMonitor, startMonitor } from "./monitor/start.ts";
import type { RunCheck } from "./views/check-runs.ts";
import { RowCache } from "./views/row-cache.ts";

export interface ConsoleOptions extends MonitorOptions, Pick<AppOptions, "perform"> {
  hostNames?: string[] | undefined;
  assets?: string | undefined;
  check?: RunCheck | undefined;
}

export interface RunningConsole extends RunningMonitor {
  /** With the token. */
  url: string;
}

export async function startConsole(world: World, options: ConsoleOptions): Promise<RunningConsole> {
  const { host = LOOPBACK, token = newToken() } = options;
  const hostNames = [host, ...(options.hostNames ?? [])].map((name) => name.toLowerCase());
  const assets = options.assets ?? fileURLToPath(new URL("../assets", import.meta.url));
  const cache = new RowCache(world, options.check);
  const app = consoleApp(cache, { ...options, token, hostNames, assets });
  const running = await startMonitor(world, { ...options, token }, getRequestListener(app.fetch));
  return {
    ...running,
    url: `${running.origin}/?token=${encodeURIComponent(token)}`,
    async close() {
      await Promise.all([running.close(), cache.runs.stop()]);
    },
  };
}

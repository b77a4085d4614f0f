import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { fileURLToPath } from "node:url";
import { getRequestListener } from "@hono/node-server";
import type { World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { type AppOptions, consoleApp } from "./app.ts";
import { newToken } from "./http/guard.ts";
import type { RunCheck } from "./views/check-runs.ts";
import { RowCache } from "./views/row-cache.ts";

export interface ConsoleOptions extends Pick<AppOptions, "onFault"> {
  port: number;
  host?: string | undefined;
  hostNames?: string[] | undefined;
  token?: string | undefined;
  assets?: string | undefined;
  check?: RunCheck | undefined;
}

export interface RunningConsole {
  origin: string;
  token: string;
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

const EVERYWHERE = ["0.0.0.0", "::"];

export async function startConsole(world: World, options: ConsoleOptions): Promise<RunningConsole> {
  const { host = "127.0.0.1", port, token = newToken() } = options;
  const hostNames = [host, ...(options.hostNames ?? [])].map((name) => name.toLowerCase());
  const assets = options.assets ?? fileURLToPath(new URL("../assets", import.meta.url));
  const cache = new RowCache(world, options.check);
  const app = consoleApp(cache, { ...options, token, hostNames, assets });
  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, host), "listening").catch((error) => refuse(error, host, port));
  const shown = EVERYWHERE.includes(host) ? "127.0.0.1" : isIPv6(host) ? `[${host}]` : host;
  const origin = `http://${shown}:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    token,
    url: `${origin}/?token=${encodeURIComponent(token)}`,
    async close() {
      server.close().closeAllConnections();
      await Promise.all([once(server, "close"), cache.runs.stop()]);
    },
  };
}

function refuse({ code }: NodeJS.ErrnoException, host: string, port: number): never {
  if (code === "EADDRINUSE") throw new InputError(`Port ${port} is in use. Choose another with --port, or 0 for any.`);
  throw new InputError(`The console cannot listen on ${host}, port ${port} (${code}). Check --host and --port.`);
}

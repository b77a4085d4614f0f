import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import type { World } from "../../../shared/app/basics.ts";
import { newToken, tokenGuard } from "../http/guard.ts";
import { safeHeaders } from "../http/headers.ts";
import { type Listening, listen } from "../http/listen.ts";
import { Monitor } from "./monitor.ts";

export interface MonitorOptions {
  port: number;
  host?: string | undefined;
  token?: string | undefined;
  onFault(error: unknown): void;
}

export interface RunningMonitor extends Listening {
  token: string;
  monitor: Monitor;
}

const PATHS = /^\/(health|metrics)(\?|$)/;

/**
 * Answers `/health` and `/metrics`, and leaves other paths to `rest`. A probe or a scraper calls this machine by any
 * name, or by none. A page that rebinds its own name gains only the word `ok`, since it has no token.
 */
export async function startMonitor(
  world: World,
  { port, host, token = newToken(), onFault }: MonitorOptions,
  rest?: RequestListener,
): Promise<RunningMonitor> {
  const monitor = new Monitor(world, onFault);
  const own = getRequestListener(monitorApp(monitor, token).fetch);
  const answer: RequestListener = (request, response) => {
    if (rest && !PATHS.test(request.url ?? "")) return rest(request, response);
    request.headers.host = "localhost";
    return own(request, response);
  };
  return { ...(await listen(answer, port, host)), token, monitor };
}

function monitorApp(monitor: Monitor, token: string): Hono {
  return new Hono()
    .use(safeHeaders)
    .get("/health", async (context) => {
      const failing = await monitor.failing();
      return failing.length ? context.json({ status: "failing", failing }, 503) : context.json({ status: "ok" });
    })
    .get("/metrics", tokenGuard(token), async (context) => {
      const { text, type } = await monitor.metrics();
      return context.body(text, 200, { "content-type": type });
    });
}

export type { Monitor };

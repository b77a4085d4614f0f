import type { RunningMonitor } from "../../console/server/monitor/start.ts";
import { isHealthy, type Status, type World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import type { LogEvent } from "../../shared/app/events.ts";
import { checkHost, givenToken, type ListenOptions } from "../input/listening.ts";
import type { StoreOptions } from "../input/options.ts";
import { stopScheduler } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { faultEntry, type Log, type LogOptions, textLog, withLog } from "../print/log.ts";
import { listenerOf, logChecks } from "../threads/log-checks.ts";
import { withPool } from "../threads/pool.ts";

type Options = StoreOptions & LogOptions & Partial<ListenOptions> & { once?: boolean };

export const run = (options: Options): Promise<void> =>
  withLog(options, textLog(true), (log) => {
    const { once, port, host } = options;
    checkHost(host);
    if (host !== undefined && port === undefined)
      throw new InputError("--host goes with --port, for /health and /metrics.");
    const signal = stopScheduler(log);
    return withWorld(options, (world) =>
      withPool(world, !!once, (pooled) => (once ? runOnce(pooled, signal, log) : runOn(pooled, signal, log, options))),
    );
  });

/** An alert that waits is no failure, since it is kept. */
const isFailure = ({ event, level, status }: LogEvent): boolean =>
  event === "check" ? !isHealthy(status as Status) : event !== "alert" && level === "ERROR";

async function runOnce(world: World, signal: AbortSignal, log: Log): Promise<void> {
  let isIdle = true;
  const listener = listenerOf(log, undefined);
  const onEntry: typeof listener.onEntry = (entry) => {
    isIdle = false;
    if (isFailure(entry.fields)) process.exitCode = 1;
    listener.onEntry(entry);
  };
  await logChecks(world, signal, { ...listener, onEntry }, true);
  if (isIdle) log.notice("idle", "Nothing is due.");
}

async function runOn(world: World, signal: AbortSignal, log: Log, { port, host }: Options): Promise<void> {
  const server = port === undefined ? undefined : await listen(world, signal, log, { port, host });
  log.notice("started", "Checking each watch on its schedule. Ctrl-C stops.", { address: server?.origin });
  await logChecks(world, signal, listenerOf(log, server?.monitor)).finally(server?.close);
}

async function listen(world: World, signal: AbortSignal, log: Log, options: ListenOptions): Promise<RunningMonitor> {
  const { startMonitor } = await import("../../console/server/monitor/start.ts");
  const given = givenToken();
  const onFault = (error: unknown): void => log.write(faultEntry("Something failed", error));
  const server = await startMonitor(world, { ...options, token: given, onFault });
  signal.addEventListener("abort", () => server.monitor.stop());
  const { origin, token } = server;
  if (!log.isJson)
    log.notice("listening", `See ${origin}/health and ${origin}/metrics${given ? "" : `?token=${token}`}`);
  else if (!given) log.notice("no-token", "Nobody can read /metrics until WRAPWATCH_TOKEN is set.", { level: "WARN" });
  return server;
}

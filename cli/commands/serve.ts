import { startConsole } from "../../console/server/start.ts";
import type { World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { checkHost, givenToken, isExposed, type ListenOptions } from "../input/listening.ts";
import type { StoreOptions } from "../input/options.ts";
import { stopScheduler } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { faultEntry, type Log, type LogOptions, textLog, withLog } from "../print/log.ts";
import { print } from "../print/terminal.ts";
import { listenerOf } from "../threads/log-checks.ts";
import { withPool } from "../threads/pool.ts";
import { type Scheduler, schedulerInThread } from "../threads/scheduler.ts";

export interface ServeOptions extends ListenOptions {
  allowHost?: string[];
}

export const serve = (options: ServeOptions & StoreOptions & LogOptions): Promise<void> =>
  withLog(options, textLog(), (log) => {
    checkHost(options.host);
    const token = givenToken();
    if (log.isJson && !token)
      throw new InputError(
        "A log in JSON never shows the token, so set WRAPWATCH_TOKEN to one of 20 characters or more.",
      );
    return withWorld(options, (world) =>
      withPool(world, false, (pooled) => serveUntilStopped(pooled, schedulerInThread(options), options, log, token)),
    );
  });

/** In text, the address is all that goes to standard output. */
export async function serveUntilStopped(
  world: World,
  scheduler: Scheduler,
  options: ServeOptions,
  log: Log,
  token?: string,
): Promise<void> {
  const { port, host, allowHost: hostNames } = options;
  const onFault = (error: unknown): void => log.write(faultEntry("Something failed", error));
  const { check, perform } = scheduler;
  const running = await startConsole(world, { port, host, hostNames, token, onFault, check, perform });
  const signal = stopScheduler(log);
  signal.addEventListener("abort", () => running.monitor.stop());
  const started = "The console is at this address, and each watch is checked on its schedule. Ctrl-C stops.";
  log.notice("started", started, { address: running.origin });
  if (!log.isJson) print(running.url);
  const exposed = `It listens on ${host} without TLS. Whoever has the token, or can read the traffic, controls every watch.`;
  if (isExposed(host)) log.notice("exposed", exposed, { level: "WARN" });
  await scheduler.run(signal, listenerOf(log, running.monitor)).finally(running.close);
}

import { startConsole } from "../../console/server/start.ts";
import type { World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import type { StoreOptions } from "../input/options.ts";
import { stopSignal } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { log, print, say } from "../print/terminal.ts";
import { faultLine } from "../threads/log-checks.ts";
import { withPool } from "../threads/pool.ts";
import { type Scheduler, schedulerInThread } from "../threads/scheduler.ts";

export interface ServeOptions {
  port: number;
  host?: string;
  allowHost?: string[];
}

const LOOPBACK = /^(localhost|::1|127(\.\d+){3})$/i;

export function serve(options: ServeOptions & StoreOptions): Promise<void> {
  // Node takes an empty address to mean every address.
  if (options.host?.trim() === "") throw new InputError("--host needs an address, such as 0.0.0.0.");
  const token = process.env.WRAPWATCH_TOKEN || undefined;
  if (token && !/^[!-~]{20,500}$/.test(token))
    throw new InputError("WRAPWATCH_TOKEN needs at least 20 ASCII characters and no space. Unset it for a random one.");
  return withWorld(options, (world) =>
    withPool(world, false, (pooled) => serveUntilStopped(pooled, schedulerInThread(options), options, token)),
  );
}

/** The address is all that goes to standard output. */
export async function serveUntilStopped(
  world: World,
  scheduler: Scheduler,
  options: ServeOptions,
  token?: string,
): Promise<void> {
  const { port, host, allowHost: hostNames } = options;
  const onFault = (error: unknown): void => log(faultLine(error));
  const running = await startConsole(world, { port, host, hostNames, token, onFault, check: scheduler.check });
  const signal = stopSignal();
  say("The console is at this address, and each watch is checked on its schedule. Ctrl-C stops.");
  print(running.url);
  if (host && !LOOPBACK.test(host))
    say(`It listens on ${host} without TLS. Whoever has the token, or can read the traffic, controls every watch.`);
  await scheduler.run(signal).finally(running.close);
}

import { startConsole } from "../../console/server/start.ts";
import type { World } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { runScheduler } from "../../shared/app/run.ts";
import type { StoreOptions } from "../input/options.ts";
import { stopSignal } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { describeAttempt } from "../print/deliveries.ts";
import { checkLine } from "../print/differences.ts";
import { log, print, say } from "../print/terminal.ts";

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
  return withWorld(options, (world) => serveUntilStopped(world, options, token));
}

/** The address is all that goes to standard output. */
export async function serveUntilStopped(world: World, options: ServeOptions, token?: string): Promise<void> {
  const { port, host, allowHost: hostNames } = options;
  const onFault = (error: unknown): void => log(`Something failed: ${(error as Error).message}`);
  const running = await startConsole(world, { port, host, hostNames, token, onFault });
  const signal = stopSignal();
  say("The console is at this address, and each watch is checked on its schedule. Ctrl-C stops.");
  print(running.url);
  if (host && !LOOPBACK.test(host))
    say(`It listens on ${host} without TLS. Whoever has the token, or can read the traffic, controls every watch.`);
  await runScheduler(world, {
    once: false,
    signal,
    onCheck: (watch, check) => log(checkLine(watch, check)),
    onAttempt: (attempt) => log(describeAttempt(attempt)),
    onFault,
  }).finally(running.close);
}

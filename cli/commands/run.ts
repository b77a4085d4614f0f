import { type Attempt, explainCheck } from "../../shared/app/alerts.ts";
import { type Check, isHealthy, type Watch } from "../../shared/app/basics.ts";
import { runScheduler } from "../../shared/app/run.ts";
import type { StoreOptions } from "../input/options.ts";
import { stopSignal } from "../input/stop-signal.ts";
import { withWorld } from "../input/world.ts";
import { describeAttempt } from "../print/deliveries.ts";
import { checkLine } from "../print/differences.ts";
import { localTime, log, print, printProse, say } from "../print/terminal.ts";
import { withPool } from "../threads/pool.ts";
import { textOfError, textOfReasons } from "../wording/command-line.ts";

export async function run(options: StoreOptions & { once?: boolean }): Promise<void> {
  const once = !!options.once;
  const signal = stopSignal();
  let [checks, attempts, failures] = [0, 0, 0];
  const onCheck = (watch: Watch, check: Check): void => {
    checks++;
    if (!isHealthy(check.status)) failures++;
    print(`${localTime(check.atMs)}  ${checkLine(watch, check)}`);
    if (check.reasons.length) printProse(`  ${textOfReasons(...explainCheck(watch, check))}`);
  };
  const onAttempt = (attempt: Attempt): void => {
    attempts++;
    log(describeAttempt(attempt));
  };
  const onFault = (error: unknown): void => {
    failures++;
    log(`Some work failed, and will be tried again: ${textOfError(error as Error)}`);
  };
  await withWorld(options, (world) => {
    if (!once) say("Checking each watch on its schedule. Ctrl-C stops.");
    return withPool(world, once, (pooled) => runScheduler(pooled, { once, signal, onCheck, onAttempt, onFault }));
  });
  if (once && !checks && !attempts && !failures) say("Nothing is due.");
  process.exitCode = once && failures ? 1 : 0;
}

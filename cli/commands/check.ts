import { deliverPending, lookAtPricesNow, type Summary, summarise, worded } from "../../shared/app/alerts.ts";
import { type Check, isHealthy, type Watch, type World } from "../../shared/app/basics.ts";
import { checkNow } from "../../shared/app/check.ts";
import { beforeChecking } from "../../shared/app/explain.ts";
import { changesOfChecks, columnsOf, watchNamed } from "../../shared/app/history.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { sayAttempt, sayHeld } from "../print/deliveries.ts";
import { differenceTable, summaryLine } from "../print/differences.ts";
import { explanationText } from "../print/explanation.ts";
import { pageProgress } from "../print/progress.ts";
import { jsonLine, print, printProse, sayAsItIs, write } from "../print/terminal.ts";
import { COMMAND_LINE, textOfReasons } from "../wording/command-line.ts";

export async function check(
  name: string,
  options: StoreOptions & { json?: boolean; explain?: boolean; signIn?: boolean },
): Promise<void> {
  const { status } = await withWorld(options, async (world) => {
    if (options.signIn) await (await import("../../shared/app/sign-in.ts")).allowSignIn(world, name);
    const explain = options.explain ? await beforeChecking(world, name) : undefined;
    const checked = await checkNow(world, name, pageProgress());
    const summary = summarise(checked.watch, checked.checks);
    if (options.json) await write(jsonLine(worded(COMMAND_LINE, summary)));
    else await printChecked(world, checked);
    for await (const one of explain?.(checked.checks) ?? [])
      (options.json ? sayAsItIs : print)(`\n${explanationText(one.url, one)}`);
    await lookAtPricesNow(world);
    await deliverPending(world, { onAttempt: sayAttempt });
    await sayHeld(world, await watchNamed(world.table, name));
    return summary;
  });
  process.exitCode = isHealthy(status) ? 0 : 1;
}

export const checkAloud = async (world: World, name: string): Promise<Summary> =>
  printChecked(world, await checkNow(world, name, pageProgress()));

async function printChecked(world: World, { watch, checks }: { watch: Watch; checks: Check[] }): Promise<Summary> {
  const summary = summarise(watch, checks);
  print(summaryLine(watch.name, summary));
  if (summary.reasons.length) printProse(`  ${textOfReasons(...summary.reasons)}`);
  const changes = await changesOfChecks(world, watch, checks);
  const whereRestIs = `, which "wrapwatch changes ${watch.name}" lists`;
  if (changes.length) print(differenceTable(changes, await columnsOf(world, watch), whereRestIs));
  return summary;
}

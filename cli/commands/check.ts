import { deliverPending, type Summary, summarise, worded } from "../../shared/app/alerts.ts";
import { isHealthy, type World } from "../../shared/app/basics.ts";
import { checkNow } from "../../shared/app/check.ts";
import { changesOfChecks, watchNamed, wrapperOf } from "../../shared/app/history.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { sayAttempt, sayHeld } from "../print/deliveries.ts";
import { differenceTable, summaryLine } from "../print/differences.ts";
import { pageProgress } from "../print/progress.ts";
import { jsonLine, print, printProse, write } from "../print/terminal.ts";
import { COMMAND_LINE, textOfReasons } from "../wording/command-line.ts";

export async function check(name: string, options: StoreOptions & { json?: boolean }): Promise<void> {
  const { status } = await withWorld(options, async (world) => {
    const summary = await (options.json ? checkAsJson : checkAloud)(world, name);
    await deliverPending(world, { onAttempt: sayAttempt });
    await sayHeld(world, await watchNamed(world.table, name));
    return summary;
  });
  process.exitCode = isHealthy(status) ? 0 : 1;
}

async function checkAsJson(world: World, name: string): Promise<Summary> {
  const { watch, checks } = await checkNow(world, name, pageProgress());
  const summary = summarise(watch, checks);
  await write(jsonLine(worded(COMMAND_LINE, summary)));
  return summary;
}

export async function checkAloud(world: World, name: string): Promise<Summary> {
  const { watch, checks } = await checkNow(world, name, pageProgress());
  const summary = summarise(watch, checks);
  print(summaryLine(watch.name, summary));
  if (summary.reasons.length) printProse(`  ${textOfReasons(...summary.reasons)}`);
  const changes = await changesOfChecks(world, watch, checks);
  const whereRestIs = `, which "wrapwatch changes ${watch.name}" lists`;
  if (changes.length) print(differenceTable(changes, (await wrapperOf(world, watch)).fields, whereRestIs));
  return summary;
}

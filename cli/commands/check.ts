import { deliverPending } from "../../shared/alerts/outbox/deliver.ts";
import { checkNow } from "../../shared/app/check-now.ts";
import { changesOfChecks } from "../../shared/history/checks.ts";
import { isHealthy } from "../../shared/model/records.ts";
import { type Summary, summarise } from "../../shared/model/summary.ts";
import type { World } from "../../shared/ports/world.ts";
import { wrapperOf } from "../../shared/store/archive.ts";
import { watchNamed } from "../../shared/store/table.ts";
import type { StoreOptions } from "../options.ts";
import { sayAttempt, sayHeld } from "../print/deliveries.ts";
import { differenceTable, summaryLine } from "../print/differences.ts";
import { pageProgress } from "../print/progress.ts";
import { jsonLine, print, printProse, write } from "../print/terminal.ts";
import { withWorld } from "../world.ts";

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
  await write(jsonLine(summary));
  return summary;
}

export async function checkAloud(world: World, name: string): Promise<Summary> {
  const { watch, checks } = await checkNow(world, name, pageProgress());
  const summary = summarise(watch, checks);
  print(summaryLine(watch.name, summary));
  if (summary.reason) printProse(`  ${summary.reason}`);
  const changes = await changesOfChecks(world, watch, checks);
  const whereRestIs = `, which "wrapwatch changes ${watch.name}" lists`;
  if (changes.length) print(differenceTable(changes, (await wrapperOf(world, watch)).fields, whereRestIs));
  return summary;
}

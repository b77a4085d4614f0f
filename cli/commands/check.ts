import { type Summary, worded } from "../../shared/app/alerts.ts";
import { isHealthy, type Watch, type World } from "../../shared/app/basics.ts";
import { type CheckedWatch, checkedRecord, checkNow, checkWatches, sendAlerts } from "../../shared/app/check.ts";
import { beforeChecking } from "../../shared/app/explain.ts";
import { changesOfChecks, columnsOf, selectWatches } from "../../shared/app/history.ts";
import type { StoreOptions } from "../input/options.ts";
import { type SelectionOptions, selectionFrom } from "../input/selection.ts";
import { withWorld } from "../input/world.ts";
import { sayAttempt, sayHeld } from "../print/deliveries.ts";
import { differenceTable, summaryLine } from "../print/differences.ts";
import { explanationText } from "../print/explanation.ts";
import { pageProgress } from "../print/progress.ts";
import { jsonLine, print, printProse, say, sayAsItIs, write } from "../print/terminal.ts";
import { COMMAND_LINE, textOfError, textOfReasons } from "../wording/command-line.ts";

interface Options extends StoreOptions, SelectionOptions {
  json?: boolean;
  explain?: boolean;
  signIn?: boolean;
}

export async function check(name: string | undefined, options: Options): Promise<void> {
  const selection = selectionFrom(name, options);
  const isFine = await withWorld(options, async (world) => {
    const watches = await selectWatches(world, selection);
    const active = watches.filter(({ paused }) => name !== undefined || !paused);
    const isFine = await (name === undefined
      ? checkMany(world, active, watches.length - active.length, options)
      : checkOne(world, name, options));
    await sendAlerts(world, sayAttempt);
    for (const watch of active) await sayHeld(world, watch);
    return isFine;
  });
  process.exitCode = isFine ? 0 : 1;
}

async function checkOne(world: World, name: string, options: Options): Promise<boolean> {
  if (options.signIn) await (await import("../../shared/app/sign-in.ts")).allowSignIn(world, name);
  const explain = options.explain ? await beforeChecking(world, name) : undefined;
  const checked = await checkNow(world, name, pageProgress());
  if (options.json) await write(jsonLine(worded(COMMAND_LINE, checked.summary)));
  else await printChecked(world, checked);
  for await (const one of explain?.(checked.checks) ?? [])
    (options.json ? sayAsItIs : print)(`\n${explanationText(one.url, one)}`);
  return isHealthy(checked.summary.status);
}

async function checkMany(world: World, watches: Watch[], paused: number, { json }: Options): Promise<boolean> {
  const { withPool } = await import("../threads/pool.ts");
  let failed = 0;
  await withPool(world, true, async (pooled) => {
    for await (const result of checkWatches(pooled, watches)) {
      if ("error" in result || !isHealthy(result.summary.status)) failed++;
      if (json) await write(jsonLine(checkedRecord(COMMAND_LINE, result)));
      else if ("error" in result) printProse(`${result.watch.name}: not checked. ${textOfError(result.error)}`);
      else printSummary(result);
    }
  });
  const passed = paused ? ` Passed over ${paused} that ${paused > 1 ? "are" : "is"} paused.` : "";
  const count = watches.length === 1 ? "1 watch" : `${watches.length} watches`;
  say(`Checked ${count}${failed ? `, of which ${failed} ${failed > 1 ? "are" : "is"} not healthy` : ""}.${passed}`);
  return !failed;
}

export async function checkAloud(world: World, name: string): Promise<Summary> {
  const checked = await checkNow(world, name, pageProgress());
  await printChecked(world, checked);
  return checked.summary;
}

function printSummary({ watch, summary }: CheckedWatch): void {
  print(summaryLine(watch.name, summary));
  if (summary.reasons.length) printProse(`  ${textOfReasons(...summary.reasons)}`);
}

async function printChecked(world: World, checked: CheckedWatch): Promise<void> {
  const { watch, checks } = checked;
  printSummary(checked);
  const changes = await changesOfChecks(world, watch, checks);
  const whereRestIs = `, which "wrapwatch changes ${watch.name}" lists`;
  if (changes.length) print(differenceTable(changes, await columnsOf(world, watch), whereRestIs));
}

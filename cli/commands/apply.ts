import { applyChange, type Plan, type PlannedChange, planApply } from "../../shared/app/apply.ts";
import { counted, isHealthy, type Watch, type World } from "../../shared/app/basics.ts";
import { ExpectedError, InputError } from "../../shared/app/errors.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { chosenSettings } from "../../shared/app/settings.ts";
import { saysYes } from "../input/ask.ts";
import { readInput } from "../input/files.ts";
import type { StoreOptions } from "../input/options.ts";
import { withWorld } from "../input/world.ts";
import { byKey, editLines, settingText, urlLines } from "../print/edit.ts";
import { pageProgress } from "../print/progress.ts";
import { print, say } from "../print/terminal.ts";
import type { FiledWatch } from "../watch-file/entry.ts";
import { located, mistakesIn, readWatchFile } from "../watch-file/read.ts";
import { textOfError, textOfReasons } from "../wording/command-line.ts";

interface ApplyOptions extends StoreOptions {
  dryRun?: boolean;
  prune?: boolean;
  yes?: boolean;
}

export async function apply(file: string, options: ApplyOptions): Promise<void> {
  const watches = await readWatchFile(await readInput(file), file);
  await withWorld(options, async (world) => {
    const plan = await planApply(world, watches);
    const refusals = plan.refusals.map(({ declared, error }) => about(declared, textOfError(error)));
    if (refusals.length) throw mistakesIn(file, refusals);
    printPlan(plan, file, !!options.prune);
    const changes = plan.changes.filter(({ action }) => action !== "unchanged");
    const doomed = options.prune ? plan.others : [];
    if (!changes.length && !doomed.length) return print("Nothing to do.");
    if (options.dryRun || (doomed.length && !options.yes && !(await isConfirmed(doomed, file))))
      return say("Nothing was changed.");
    let failures = 0;
    print();
    for (const change of changes) if (!(await succeeds(world, change, file))) failures++;
    if (!failures) return prune(world, doomed);
    // The watch that failed may have been meant to replace one of those that would go.
    say(
      `${failures} of ${changes.length} failed${doomed.length ? ", so nothing was removed" : ""}. It is safe to apply the file again.`,
    );
    process.exitCode = 1;
  });
}

const about = ({ line, name }: FiledWatch, text: string) => ({ line, message: `${name}: ${text}` });

function printPlan({ changes, others }: Plan<FiledWatch>, file: string, prunes: boolean): void {
  const heading = (action: string, name: string): void => print(`${action.padEnd(17)}${name}`);
  for (const change of changes) {
    heading(change.action, change.declared.name);
    for (const line of change.action === "create" ? creationLines(change.declared) : editLines(change.edit))
      print(`  ${line}`);
    if (change.action !== "create")
      for (const remark of change.remarks) say(located(file, about(change.declared, textOfReasons(remark))));
  }
  for (const { name } of others) heading(prunes ? "remove" : "not in the file", name);
}

function creationLines({ urls, settings, paused }: FiledWatch): string[] {
  const chosen = Object.entries({ ...byKey(chosenSettings(settings)), ...(paused && { paused }) });
  return [...urlLines("add", urls), ...chosen.map(([flag, value]) => `${flag}: ${settingText(value)}`)];
}

async function isConfirmed(doomed: Watch[], file: string): Promise<boolean> {
  const what = `${doomed.length === 1 ? `"${doomed[0]?.name}"` : `${doomed.length} watches`} with all history`;
  if (!process.stdin.isTTY || file === "-")
    throw new InputError(`--prune would remove ${what}. Add --yes to confirm. Nothing was changed.`);
  return saysYes(`Remove ${what}?`);
}

async function succeeds(world: World, change: PlannedChange<FiledWatch>, file: string): Promise<boolean> {
  const { declared } = change;
  const fail = (reason: string): false => {
    say(located(file, about(declared, reason)));
    return false;
  };
  try {
    const { summary, warning } = (await applyChange(world, change, pageProgress())) ?? {};
    print(summary ? `Created "${declared.name}" with ${counted(summary.rows, "row")}.` : `Updated "${declared.name}".`);
    if (warning) say(located(file, about(declared, textOfReasons(warning))));
    if (!summary || isHealthy(summary.status)) return true;
    // One dead address among several is a remark on a watch that works.
    say(located(file, about(declared, textOfReasons(...summary.reasons) || "Its first check failed.")));
    return summary.rows > 0;
  } catch (error) {
    if (error instanceof ExpectedError) return fail(`not ${change.action}d. ${textOfError(error)}`);
    throw error;
  }
}

async function prune(world: World, doomed: Watch[]): Promise<void> {
  for (const { name } of doomed) {
    await removeWatch(world, name);
    print(`Removed "${name}" with its history and archived pages.`);
  }
}

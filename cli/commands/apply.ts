import { applyChange, type Plan, type PlannedChange, planApply } from "../../shared/app/apply.ts";
import { removeWatch } from "../../shared/app/manage.ts";
import { InputError, PageError } from "../../shared/errors.ts";
import { isHealthy, type Watch } from "../../shared/model/records.ts";
import type { World } from "../../shared/ports/world.ts";
import { counted } from "../../shared/text.ts";
import { saysYes } from "../ask.ts";
import { readInput } from "../files.ts";
import type { StoreOptions } from "../options.ts";
import { editLines, settingText, urlLines } from "../print/edit.ts";
import { pageProgress } from "../print/progress.ts";
import { print, say } from "../print/terminal.ts";
import { chosenSettings } from "../settings.ts";
import type { FiledWatch } from "../watch-file/entry.ts";
import { located, mistakesIn, readWatchFile } from "../watch-file/read.ts";
import { withWorld } from "../world.ts";

interface ApplyOptions extends StoreOptions {
  dryRun?: boolean;
  prune?: boolean;
  yes?: boolean;
}

export async function apply(file: string, options: ApplyOptions): Promise<void> {
  const watches = await readWatchFile(await readInput(file), file);
  await withWorld(options, async (world) => {
    const plan = await planApply(world, watches);
    const refusals = plan.refusals.map(({ declared, reason }) => about(declared, reason));
    if (refusals.length) throw mistakesIn(file, refusals);
    printPlan(plan, file, !!options.prune);
    const steps = plan.steps.filter(({ action }) => action !== "unchanged");
    const doomed = options.prune ? plan.others : [];
    if (!steps.length && !doomed.length) return print("Nothing to do.");
    if (options.dryRun || (doomed.length && !options.yes && !(await isConfirmed(doomed, file))))
      return say("Nothing was changed.");
    let failures = 0;
    print();
    for (const step of steps) if (!(await succeeds(world, step, file))) failures++;
    if (!failures) return prune(world, doomed);
    // The watch that failed may have been meant to replace one of those that would go.
    say(
      `${failures} of ${steps.length} failed${doomed.length ? ", so nothing was removed" : ""}. It is safe to apply the file again.`,
    );
    process.exitCode = 1;
  });
}

const about = ({ line, name }: FiledWatch, text: string) => ({ line, message: `${name}: ${text}` });

function printPlan({ steps, others }: Plan<FiledWatch>, file: string, prunes: boolean): void {
  const heading = (action: string, name: string): void => print(`${action.padEnd(17)}${name}`);
  for (const step of steps) {
    heading(step.action, step.declared.name);
    for (const line of step.action === "create" ? creationLines(step.declared) : editLines(step.edit))
      print(`  ${line}`);
    if (step.action !== "create") for (const remark of step.remarks) say(located(file, about(step.declared, remark)));
  }
  for (const { name } of others) heading(prunes ? "remove" : "not in the file", name);
}

function creationLines({ urls, settings, paused }: FiledWatch): string[] {
  const chosen = Object.entries({ ...chosenSettings(settings), ...(paused && { paused }) });
  return [...urlLines("add", urls), ...chosen.map(([flag, value]) => `${flag}: ${settingText(value)}`)];
}

async function isConfirmed(doomed: Watch[], file: string): Promise<boolean> {
  const what = `${doomed.length === 1 ? `"${doomed[0]?.name}"` : `${doomed.length} watches`} with all history`;
  if (!process.stdin.isTTY || file === "-")
    throw new InputError(`--prune would remove ${what}. Add --yes to confirm. Nothing was changed.`);
  return saysYes(`Remove ${what}?`);
}

async function succeeds(world: World, step: PlannedChange<FiledWatch>, file: string): Promise<boolean> {
  const { declared } = step;
  const fail = (reason: string): false => {
    say(located(file, about(declared, reason)));
    return false;
  };
  try {
    const { summary, warning } = (await applyChange(world, step, pageProgress())) ?? {};
    print(summary ? `Created "${declared.name}" with ${counted(summary.rows, "row")}.` : `Updated "${declared.name}".`);
    if (warning) say(located(file, about(declared, warning)));
    return !summary || isHealthy(summary.status) || fail(summary.reason ?? "Its first check failed.");
  } catch (error) {
    if (error instanceof InputError || error instanceof PageError) return fail(`not ${step.action}d. ${error.message}`);
    throw error;
  }
}

async function prune(world: World, doomed: Watch[]): Promise<void> {
  for (const { name } of doomed) {
    await removeWatch(world, name);
    print(`Removed "${name}" with its history and archived pages.`);
  }
}

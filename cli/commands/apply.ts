import { deliverPending } from "../../shared/app/alerts.ts";
import { applyPlan, hasWork, type Outcome, planApply, type Step } from "../../shared/app/apply.ts";
import { counted } from "../../shared/app/basics.ts";
import { InputError } from "../../shared/app/errors.ts";
import { located, readWatchFile } from "../../shared/app/read-watch-file.ts";
import { saysYes } from "../input/ask.ts";
import type { StoreOptions } from "../input/options.ts";
import { watchFileAt } from "../input/watch-file.ts";
import { withWorld } from "../input/world.ts";
import { sayAttempt } from "../print/deliveries.ts";
import { pageProgress } from "../print/progress.ts";
import { print, say } from "../print/terminal.ts";

interface ApplyOptions extends StoreOptions {
  dryRun?: boolean;
  prune?: boolean;
  yes?: boolean;
}

export async function apply(path: string, options: ApplyOptions): Promise<void> {
  const file = await readWatchFile(await watchFileAt(path));
  await withWorld(options, async (world) => {
    const plan = await planApply(world, file, options);
    for (const step of plan.steps) printStep(step, path);
    if (!hasWork(plan)) return print("Nothing to do.");
    const doomed = plan.steps.filter(({ action }) => action === "remove");
    if (options.dryRun || (doomed.length && !options.yes && !(await isConfirmed(doomed, path))))
      return say("Nothing was changed.");
    print();
    const onOutcome = (outcome: Outcome): void => printOutcome(outcome, path);
    const { outcomes, failed } = await applyPlan(plan, { ...pageProgress(), onOutcome });
    // The catalogue's rules may have had something to say.
    if (outcomes.some(({ kind }) => kind === "catalog")) await deliverPending(world, { onAttempt: sayAttempt });
    if (!failed) return;
    const tried = outcomes.filter(({ status }) => status !== "skipped").length;
    const spared = tried < outcomes.length ? ", so nothing was removed" : "";
    say(`${failed} of ${tried} failed${spared}. It is safe to apply the file again.`);
    process.exitCode = 1;
  });
}

type Subject = Pick<Step, "kind" | "name" | "line" | "remarks">;

const ONLY_ONE: Partial<Record<Step["kind"], string>> = { catalog: "the catalogue", links: "answers on links" };

const subjectOf = ({ kind, name }: Subject): string =>
  kind === "watch" ? `"${name}"` : (ONLY_ONE[kind] ?? `the ${kind} "${name}"`);

function sayRemarks({ name, line, remarks }: Subject, path: string): void {
  for (const remark of remarks) say(located(path, { line, message: `${name}: ${remark}` }));
}

function printStep(step: Step, path: string): void {
  const { kind, name, action, details } = step;
  const label = kind === "watch" || ONLY_ONE[kind] ? name : `${kind} ${name}`;
  print(`${(action === "leave" ? "not in the file" : action).padEnd(17)}${label}`);
  for (const line of details) print(`  ${line}`);
  sayRemarks(step, path);
}

function printOutcome(outcome: Outcome, path: string): void {
  const { kind, action, status, rows } = outcome;
  const subject = subjectOf(outcome);
  if (rows !== undefined) print(`Created ${subject} with ${counted(rows, "row")}.`);
  else if (status === "done" && action === "remove")
    print(`Removed ${subject}${kind === "watch" ? " with its history and archived pages" : ""}.`);
  else if (status === "done") print(`${action === "create" ? "Created" : "Updated"} ${subject}.`);
  sayRemarks(outcome, path);
}

async function isConfirmed(doomed: Step[], path: string): Promise<boolean> {
  const watches = doomed.filter(({ kind }) => kind === "watch");
  const named = watches.length > 1 ? [`${watches.length} watches`] : watches.map(subjectOf);
  const others = doomed.filter(({ kind }) => kind !== "watch").map(subjectOf);
  const what = [...named.map((one) => `${one} with all history`), ...others].join(", ");
  if (!process.stdin.isTTY || path === "-")
    throw new InputError(`--prune would remove ${what}. Add --yes to confirm. Nothing was changed.`);
  return saysYes(`Remove ${what}?`);
}

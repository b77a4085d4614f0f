import type { Progress } from "../checking/check-now.ts";
import { ExpectedError, errorText } from "../errors.ts";
import type { World } from "../ports/world.ts";
import { reasonText, type Wording } from "../reasons.ts";
import { MistakesError } from "../watch-file/mistakes.ts";
import { Planner, type Step, type Task } from "../watch-file/plan.ts";
import { planCatalog } from "./apply-catalog.ts";
import { planWatches } from "./apply-watches.ts";
import { planChannels, planOtherChannels } from "./filed-channels.ts";
import { planExports } from "./filed-exports.ts";
import { planLinks } from "./filed-links.ts";
import type { WatchFile } from "./read-watch-file.ts";

export type { Step };

/** What applying a file would do. Nothing is stored until it is given to `applyPlan`. */
export interface Plan {
  steps: Step[];
  tasks: Task[];
  wording: Wording;
}

export interface Outcome extends Pick<Step, "kind" | "name" | "line" | "action"> {
  /** A removal is skipped once something has failed, which may have been meant to take its place. */
  status: "done" | "failed" | "skipped";
  /** Of a new watch's first check. */
  rows?: number | undefined;
  remarks: string[];
}

export interface Applied {
  outcomes: Outcome[];
  failed: number;
}

/** Fetches nothing and stores nothing. With `prune`, what the file lacks is removed, of the kinds that it has a key for. */
export async function planApply(world: World, file: WatchFile, { prune = false } = {}): Promise<Plan> {
  const { name, wording } = file;
  const planner = new Planner(wording, prune);
  await planChannels(world, file, planner);
  await planWatches(world, file, planner);
  await planCatalog(world, file, planner);
  await planLinks(world, file, planner);
  await planExports(world, file, planner);
  await planOtherChannels(world, file, planner);
  const { tasks, mistakes } = planner;
  if (mistakes.length) throw new MistakesError(name, mistakes);
  const steps = tasks.map(({ run: _, details = [], remarks = [], ...step }) => ({
    ...step,
    details,
    remarks: remarks.map((remark) => reasonText(wording, remark)),
  }));
  return { steps, tasks, wording };
}

export const hasWork = ({ tasks }: Plan): boolean => tasks.some(({ run }) => run);

/** Carries on past a step that fails. It is safe to plan and apply the same file again. */
export async function applyPlan(
  { tasks, wording }: Plan,
  { onOutcome, ...progress }: Progress & { onOutcome?: (outcome: Outcome) => void } = {},
): Promise<Applied> {
  const applied: Applied = { outcomes: [], failed: 0 };
  const isRemoval = ({ action }: Task): number => Number(action === "remove");
  for (const task of tasks.filter(({ run }) => run).sort((a, b) => isRemoval(a) - isRemoval(b))) {
    const { kind, name, line, action } = task;
    const isSkipped = isRemoval(task) && applied.failed;
    const result = isSkipped ? { status: "skipped" as const, remarks: [] } : await resultOf(task, wording, progress);
    const outcome = { kind, name, line, action, ...result };
    if (outcome.status === "failed") applied.failed++;
    applied.outcomes.push(outcome);
    onOutcome?.(outcome);
  }
  return applied;
}

async function resultOf(
  { run, action }: Task,
  wording: Wording,
  progress: Progress,
): Promise<Pick<Outcome, "status" | "rows" | "remarks">> {
  try {
    const { rows, remarks = [], hasFailed } = (await run?.(progress)) ?? {};
    return { status: hasFailed ? "failed" : "done", rows, remarks: remarks.map((one) => reasonText(wording, one)) };
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    return { status: "failed", remarks: [`not ${action}d. ${errorText(wording, error)}`] };
  }
}

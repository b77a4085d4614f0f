import { COMMAND_LINE } from "../../cli/wording/command-line.ts";
import { applyPlan, planApply } from "../../shared/app/apply.ts";
import { filesIn, readWatchFile } from "../../shared/app/read-watch-file.ts";

type Files = Record<string, string | Uint8Array>;

export const fileIn = (text: string | Buffer, files: Files = {}) =>
  readWatchFile({
    name: "w.yaml",
    bytes: Buffer.from(text),
    wording: COMMAND_LINE,
    read: filesIn(files),
    place: String,
  });

export const mistakesOf = (text: string | Buffer, files?: Files): Promise<string[]> =>
  fileIn(text, files).then(
    () => [],
    (error) => error.message.split("\n").slice(0, -1),
  );

/** Gives each step's action and remarks, and then whatever was said as they were carried out. */
export async function apply({ world }, text: string, { files = {} as Files, prune = false } = {}): Promise<string[]> {
  const plan = await planApply(world, await fileIn(text, files), { prune });
  const { outcomes } = await applyPlan(plan);
  return [...plan.steps.flatMap((step) => [step.action, ...step.remarks]), ...outcomes.flatMap((one) => one.remarks)];
}

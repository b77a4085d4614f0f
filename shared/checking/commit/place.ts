import { InputError } from "../../errors.ts";
import type { Check } from "../../model/check.ts";
import { isTarget, type Job } from "../../model/job.ts";
import type { World } from "../../ports/world.ts";
import { reason } from "../../reasons.ts";
import type { Difference } from "../../rows/diff.ts";
import { lastBeat } from "../../store/heartbeat.ts";
import { MINUTE_MS } from "../../time.ts";
import { isMoney, magnitudeOf } from "../../values/value.ts";
import type { Outcome } from "./commit.ts";
import { withOnly } from "./no-news.ts";

// A site may price by where its visitor is. So a stack takes its own baseline at once, whoever has added the watch.

/** After longer, a difference is as likely to be the site's own change. */
const SOON_MS = 15 * MINUTE_MS;

const OWN_BASELINE = reason(
  "own-baseline",
  "The stack is shown other rows than the machine that read them a moment ago. Its own are taken, as no change.",
);

/** A machine that is away is asked for a page that only the stack should read. */
export class LeftToStack extends InputError {
  constructor(url: string) {
    super(`${url} shows the stack other prices than this machine, so only the stack checks it, on its schedule.`);
  }
}

const isFirstAtHome = ({ isAway }: World, { place, last }: Job, atMs: number): boolean =>
  !isAway && place === "away" && atMs > (last?.atMs ?? 0);

const isRepriced = ({ before, after }: Difference): boolean =>
  Object.entries(before ?? {}).some(
    ([name, old]) => isMoney(old) && isMoney(after?.[name]) && magnitudeOf(old) !== magnitudeOf(after[name]),
  );

/** What a stack finds otherwise just after another machine is no news. */
export function asBaseline(world: World, job: Job, outcome: Outcome): Outcome {
  const [atMs, differences] = [outcome.capture?.atMs ?? 0, outcome.result?.differences ?? []];
  if (!differences.length || !isFirstAtHome(world, job, atMs) || atMs - (job.last?.atMs ?? 0) > SOON_MS) return outcome;
  const reasons = [...outcome.reasons, OWN_BASELINE];
  return { ...withOnly(() => false, outcome), reasons, isRegional: differences.some(isRepriced) };
}

/** A job's place after a check that had rows, and whether the stack is to follow it with one of its own now. */
export async function placeAfter(
  world: World,
  job: Job,
  { atMs }: Check,
  { isRegional }: Outcome,
): Promise<{ place: Job["place"]; isDue: boolean }> {
  if (isFirstAtHome(world, job, atMs)) return { place: isRegional ? "regional" : undefined, isDue: false };
  const isFirst = isTarget(job) ? !job.last?.snapshot : !job.last;
  const isDue = !!world.isAway && (isFirst || job.place === "regional") && (await isStackRunning(world));
  return { place: isDue ? "away" : job.place, isDue };
}

export const isStackRunning = async (world: World): Promise<boolean> => !!(await lastBeat(world))?.isRunning;

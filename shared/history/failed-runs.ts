import { type Check, hasRows, type Status } from "../model/check.ts";

/** Checks of one job that failed one after another, and the healthy ones on either side of them. */
export interface FailedRun<Own> {
  before: Own | undefined;
  failed: [Own, ...Own[]];
  /** Absent while the run goes on. */
  closing: Own | undefined;
}

/** `checks` are oldest first, and may be of several jobs. The runs are in the order in which they began. */
export async function failedRunsIn<Own extends Pick<Check, "status"> & Partial<Pick<Check, "targetId">>>(
  checks: Iterable<Own> | AsyncIterable<Own>,
  hasPassed: (status: Status) => boolean = hasRows,
): Promise<FailedRun<Own>[]> {
  const runs: FailedRun<Own>[] = [];
  const [open, healthy] = [new Map<unknown, FailedRun<Own>>(), new Map<unknown, Own>()];
  for await (const check of checks) {
    const { targetId } = check;
    const run = open.get(targetId);
    if (hasPassed(check.status)) {
      if (run) run.closing = check;
      open.delete(targetId);
      healthy.set(targetId, check);
    } else if (run) run.failed.push(check);
    else {
      runs.push({ before: healthy.get(targetId), failed: [check], closing: undefined });
      open.set(targetId, runs.at(-1) as FailedRun<Own>);
    }
  }
  return runs;
}

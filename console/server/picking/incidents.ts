import { type Check, isHealthy, type Watch, type World } from "../../../shared/app/basics.ts";
import { failedRunsIn, recentChecks } from "../../../shared/app/history.ts";

/** A job's run of failed checks, or a check that was repaired at once. */
export interface Incident {
  first: Check;
  /** The latest of its failed checks, or the repaired one. */
  last: Check;
  failures: number;
  /** The healthy checks on either side of it. */
  before: Check | undefined;
  closing: Check | undefined;
}

const MOST_CHECKS = 5000;

export const latestChecks = async (world: World, watch: Watch): Promise<Check[]> =>
  (await recentChecks(world, watch, MOST_CHECKS)).reverse();

/** Those that go on come first, broken before unavailable, and then the latest. */
export async function incidentsIn(checks: Check[]): Promise<Incident[]> {
  // A repair follows a failure, even where that was never recorded.
  const runs = await failedRunsIn(
    checks.flatMap((check) => {
      const own = { status: check.status, targetId: check.targetId, check };
      return check.status === "repaired" ? [{ ...own, status: "broken" as const }, own] : [own];
    }),
    isHealthy,
  );
  const incidents = runs.map(({ before, failed, closing }): Incident => {
    const recorded = failed.map(({ check }) => check).filter(({ status }) => !isHealthy(status));
    const first = failed[0].check;
    return {
      first,
      last: recorded.at(-1) ?? first,
      failures: recorded.length,
      before: before?.check,
      closing: closing?.check,
    };
  });
  const urgency = ({ closing, last }: Incident): number => (closing ? 0 : last.status === "broken" ? 2 : 1);
  return incidents.reverse().sort((a, b) => urgency(b) - urgency(a));
}

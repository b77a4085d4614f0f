import { recentChecks } from "../../../shared/history/checks.ts";
import { type Check, isHealthy, type Watch } from "../../../shared/model/records.ts";
import type { World } from "../../../shared/ports/world.ts";

/** A target's run of failed checks, or a check that was repaired at once. */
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
export function incidentsIn(checks: Check[]): Incident[] {
  const incidents: Incident[] = [];
  const [open, healthy] = [new Map<string, Incident>(), new Map<string, Check>()];
  for (const check of checks) {
    const { targetId, status } = check;
    if (status !== "ok" && !open.has(targetId)) {
      const begun = { first: check, last: check, failures: 0, before: healthy.get(targetId), closing: undefined };
      open.set(targetId, begun);
      incidents.push(begun);
    }
    const incident = open.get(targetId);
    if (isHealthy(status)) {
      if (incident) incident.closing = check;
      healthy.set(targetId, check);
      open.delete(targetId);
    } else if (incident) Object.assign(incident, { last: check, failures: incident.failures + 1 });
  }
  const urgency = ({ closing, last }: Incident): number => (closing ? 0 : last.status === "broken" ? 2 : 1);
  return incidents.reverse().sort((a, b) => urgency(b) - urgency(a));
}

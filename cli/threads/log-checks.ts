import type { Monitor } from "../../console/server/monitor/start.ts";
import { type Attempt, explainCheck } from "../../shared/app/alerts.ts";
import type { World } from "../../shared/app/basics.ts";
import { alertEvent, checkEvent, exportEvent } from "../../shared/app/events.ts";
import { runScheduler } from "../../shared/app/run.ts";
import { describeAttempt } from "../print/deliveries.ts";
import { checkLine } from "../print/differences.ts";
import { describeExport } from "../print/exports.ts";
import { type Entry, faultEntry, type Log } from "../print/log.ts";
import { textOfReasons } from "../wording/command-line.ts";

export interface Listener {
  onEntry(entry: Entry): void;
  /** The scheduler has looked for due work. */
  onTick(): void;
}

export const attemptEntry = (attempt: Attempt): Entry => ({
  fields: alertEvent(attempt),
  text: describeAttempt(attempt),
});

/** Runs the scheduler until the signal, or `once`, with an entry for each thing that it does. */
export const logChecks = (
  world: World,
  signal: AbortSignal,
  { onEntry, onTick }: Listener,
  once = false,
): Promise<void> =>
  runScheduler(world, {
    ...{ once, signal, onTick },
    onCheck(watch, check) {
      const why = check.reasons.length ? textOfReasons(...explainCheck(watch, check)) : undefined;
      onEntry({
        fields: checkEvent(world.wording, watch, check),
        text: checkLine(watch, check),
        why,
        atMs: check.atMs,
      });
    },
    onAttempt: (attempt) => onEntry(attemptEntry(attempt)),
    onExport: (outcome) => onEntry({ fields: exportEvent(outcome), text: describeExport(outcome) }),
    onFault: (error) => onEntry(faultEntry("Some work failed, and will be tried again", error)),
  });

/** Writes the log, and keeps a monitor informed if there is one. */
export const listenerOf = (log: Log, monitor: Monitor | undefined): Listener => ({
  onEntry(entry) {
    monitor?.count(entry.fields);
    log.write(entry);
  },
  onTick: () => monitor?.tick(),
});

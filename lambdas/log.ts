import type { MiddlewareObj } from "@middy/core";
import { COMMAND_LINE } from "../cli/wording/command-line.ts";
import type { Attempt } from "../shared/app/alerts.ts";
import { type Check, hasRows, type Watch } from "../shared/app/basics.ts";
import { METRICS, type MetricName, NAME_VARIABLE, NAMESPACE, STACK_DIMENSION } from "../shared/app/deployment.ts";
import { alertEvent, checkEvent, exportEvent, type LogEvent } from "../shared/app/events.ts";
import type { ExportOutcome } from "../shared/app/scheduled-exports.ts";

type Measures = Partial<Record<MetricName, number>>;

/** An environment serves one invocation at a time. */
let requestId: string | undefined;

/** Marks an invocation's lines with its id. */
export const logging = (): MiddlewareObj => ({
  before: ({ context }): void => {
    requestId = context.awsRequestId;
  },
});

/** One line of JSON. It goes past `console`, whose lines Lambda wraps so that CloudWatch finds no metrics in them. */
export function log(level: LogEvent["level"], event: string, fields: object, measures: Measures = {}): void {
  const now = new Date();
  const line = { timestamp: now, level, event, ...fields, requestId, ...embedded(measures, now) };
  process.stdout.write(`${JSON.stringify(line)}\n`);
}

/** CloudWatch's embedded metric format. A metric is billed for each hour that it has a value, so zeros are left out. */
function embedded(measures: Measures, now: Date): object {
  const values = Object.entries(measures).filter(([, value]) => value > 0);
  if (!values.length) return {};
  const Metrics = values.map(([Name]) => ({ Name, Unit: METRICS[Name as MetricName] }));
  const CloudWatchMetrics = [{ Namespace: NAMESPACE, Dimensions: [[STACK_DIMENSION]], Metrics }];
  return {
    [STACK_DIMENSION]: process.env[NAME_VARIABLE],
    ...Object.fromEntries(values),
    _aws: { Timestamp: now.getTime(), CloudWatchMetrics },
  };
}

const logEvent = ({ level, event, ...fields }: LogEvent, measures?: Measures): void =>
  log(level, event, fields, measures);

export const logCheck = (watch: Watch, check: Check): void =>
  logEvent(checkEvent(COMMAND_LINE, watch, check), { Checks: 1, FailedChecks: Number(!hasRows(check.status)) });

export const logAttempt = (attempt: Attempt): void =>
  logEvent(alertEvent(attempt), { UndeliveredAlerts: Number(attempt.result === "failed") });

/** Its owner is told of a failure as of a broken watch, so it raises no alarm. */
export const logExport = (outcome: ExportOutcome): void => logEvent(exportEvent(outcome));

/** A fault is the worker's own, never a site's. */
export function logFault(error: unknown, work: object): void {
  log("ERROR", "fault", { ...work, error: (error as Error | undefined)?.stack ?? String(error) }, { Faults: 1 });
}

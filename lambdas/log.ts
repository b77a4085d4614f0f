import type { MiddlewareObj } from "@middy/core";
import { textOfReasons } from "../cli/wording/command-line.ts";
import type { Attempt } from "../shared/app/alerts.ts";
import { type Check, hasRows, hostOf, type Watch } from "../shared/app/basics.ts";
import { METRICS, type MetricName, NAME_VARIABLE, NAMESPACE, STACK_DIMENSION } from "../shared/app/deployment.ts";

type Level = "INFO" | "WARN" | "ERROR";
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
export function log(level: Level, event: string, fields: object, measures: Measures = {}): void {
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

/** Only the host of the address is logged, since its query may hold a key. */
export function logCheck(watch: Watch, { id, targetId, url, status, reasons, ...check }: Check): void {
  const ids = { watch: watch.name, watchId: watch.id, targetId, checkId: id, host: hostOf(url) };
  const { rows, added, removed, changed } = check;
  if (hasRows(status))
    log("INFO", "check", { ...ids, status, rows, unsure: check.unsure, added, removed, changed }, { Checks: 1 });
  else
    log(
      "WARN",
      "check",
      { ...ids, status, rule: reasons[0]?.rule, reason: textOfReasons(...reasons) },
      { Checks: 1, FailedChecks: 1 },
    );
}

const LEVEL_BY_RESULT = { sent: "INFO", skipped: "INFO", postponed: "WARN", failed: "ERROR" } as const;

export function logAttempt({ channel, message, result, reason }: Attempt): void {
  const fields = { channel, alertId: message.id, kind: message.event, watches: message.watches, result, reason };
  log(LEVEL_BY_RESULT[result], "alert", fields, { UndeliveredAlerts: Number(result === "failed") });
}

/** A fault is the worker's own, never a site's. */
export function logFault(error: unknown, work: object): void {
  log("ERROR", "fault", { ...work, error: (error as Error | undefined)?.stack ?? String(error) }, { Faults: 1 });
}

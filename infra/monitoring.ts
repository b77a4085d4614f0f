import { Duration } from "aws-cdk-lib";
import {
  Alarm,
  AlarmStatusWidget,
  ComparisonOperator,
  Dashboard,
  GraphWidget,
  type IMetric,
  LogQueryWidget,
  MathExpression,
  Metric,
  Stats,
  TreatMissingData,
} from "aws-cdk-lib/aws-cloudwatch";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import { Construct } from "constructs";
import { type MetricName, NAMESPACE, STACK_DIMENSION } from "../shared/app/deployment.ts";
import { createAlarm } from "./alarm.ts";
import type { QueueWorker } from "./queue-worker.ts";
import type { ScheduledFunction } from "./scheduled-function.ts";

export type Parts = {
  dispatch: ScheduledFunction;
  check: QueueWorker;
  repair: QueueWorker;
  export: ScheduledFunction;
};

const LATE = Duration.minutes(15);

/** The alarms that are not of a dead-letter queue, and the dashboard. Each metric that an alarm reads is billed. */
export class Monitoring extends Construct {
  readonly dashboard: Dashboard;

  constructor(
    scope: Construct,
    id: string,
    private readonly name: string,
    private readonly parts: Parts,
    private readonly topic: ITopic,
  ) {
    super(scope, id);
    this.#alarmOnSilence();
    this.#alarmOnLag();
    this.#alarmOnFaults();
    this.#alarmOnAny("UndeliveredAlerts", 'An alert was given up. "wrapwatch notify failed" shows which.');
    this.#alarmOnAny(
      "SweepFaults",
      "The sweep of the archive passed over a watch. The export function's log says why.",
    );
    this.dashboard = this.#createDashboard(scope.node.findAll().filter((part) => part instanceof Alarm));
  }

  #metric(metricName: MetricName, statistic = Stats.SUM): Metric {
    return new Metric({ namespace: NAMESPACE, metricName, dimensionsMap: { [STACK_DIMENSION]: this.name }, statistic });
  }

  /** A dispatcher that is called and fails makes dead letters. */
  #alarmOnSilence(): void {
    createAlarm(this, "Silent", this.topic, {
      alarmDescription: "The dispatcher has not run for ten minutes, so nothing is checked. Is its schedule enabled?",
      metric: this.parts.dispatch.handler.metricInvocations(),
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      threshold: 1,
      evaluationPeriods: 2,
      treatMissingData: TreatMissingData.BREACHING,
    });
  }

  /** Work waits either for its host, which the dispatcher sees, or in the queue, which it does not. */
  #alarmOnLag(): void {
    createAlarm(this, "Behind", this.topic, {
      alarmDescription: 'Checks have been over 15 minutes late for an hour. "wrapwatch status" shows where.',
      metric: new MathExpression({ expression: "MAX([lag, queued])", usingMetrics: this.#waits(), period: LATE }),
      threshold: LATE.toSeconds(),
      evaluationPeriods: 4,
    });
  }

  #waits(): Record<string, IMetric> {
    const queued = this.parts.check.queue.metricApproximateAgeOfOldestMessage();
    return { lag: this.#metric("Lag", Stats.MAXIMUM), queued };
  }

  /**
   * A worker's fault is retried through its host's record, so it makes no dead letter. A worker that dies logs none,
   * and its host is held for six minutes, so the window has room for three deaths.
   */
  #alarmOnFaults(): void {
    const usingMetrics = { faults: this.#metric("Faults"), deaths: this.parts.check.handler.metricErrors() };
    const expression = "FILL(faults, 0) + FILL(deaths, 0)";
    createAlarm(this, "Faults", this.topic, {
      alarmDescription: "Workers keep failing, through no fault of a site. The dashboard shows their errors.",
      metric: new MathExpression({ expression, usingMetrics, period: Duration.minutes(1) }),
      datapointsToAlarm: 3,
      evaluationPeriods: 30,
    });
  }

  #alarmOnAny(name: MetricName, alarmDescription: string): void {
    createAlarm(this, name, this.topic, { alarmDescription, metric: this.#metric(name) });
  }

  #createDashboard(alarms: Alarm[]): Dashboard {
    const errors = new LogQueryWidget({
      title: "Latest errors",
      logGroupNames: Object.values(this.parts).map(({ handler }) => handler.logGroup.logGroupName),
      queryLines: ["fields @timestamp, @message", 'filter level = "ERROR"', "sort @timestamp desc", "limit 50"],
      width: 24,
    });
    const graphs = Object.entries(this.#graphs()).map(([title, left]) => new GraphWidget({ title, left, width: 8 }));
    const status = new AlarmStatusWidget({ title: "Alarms", alarms, width: 24 });
    return new Dashboard(this, "Dashboard", {
      defaultInterval: Duration.days(1),
      widgets: [[status], graphs, [errors]],
    });
  }

  #graphs(): Record<string, IMetric[]> {
    const ours = (...names: MetricName[]): IMetric[] => names.map((name) => this.#metric(name));
    const each = (metric: (part: Parts[keyof Parts]) => Metric): IMetric[] =>
      Object.entries(this.parts).map(([label, part]) => metric(part).with({ label }));
    return {
      Checks: ours("Checks", "FailedChecks"),
      "Seconds behind schedule": Object.values(this.#waits()),
      Faults: ours("Faults", "UndeliveredAlerts", "SweepFaults"),
      "Dead letters": each(({ deadLetters }) => deadLetters.metricApproximateNumberOfMessagesVisible()),
      "Failed invocations": each(({ handler }) => handler.metricErrors()),
      "Throttled invocations": each(({ handler }) => handler.metricThrottles()),
    };
  }
}

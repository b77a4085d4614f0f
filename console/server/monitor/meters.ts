import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { VERSION } from "../../../shared/app/about.ts";
import type { LogEvent } from "../../../shared/app/events.ts";
import type { Figures } from "../../../shared/app/health.ts";

// No label holds a watch, a host or a channel, so the series are as few for a large store as for a small one.

export interface Reading {
  isHealthy: boolean;
  tickMs: number;
  /** Undefined when the store cannot be read. Its series are then absent, and not zero. */
  figures: Figures | undefined;
}

/** By the event that each counts. Every value is there from the start, so that its first increase shows. */
const COUNTERS: Record<string, { name: string; help: string; by?: [field: string, values: string[]] }> = {
  check: {
    name: "checks_total",
    help: "Scheduled checks of a page that this process has made.",
    by: ["status", ["ok", "repaired", "partial", "broken", "unavailable"]],
  },
  alert: {
    name: "alert_attempts_total",
    help: "Attempts of this process to deliver a message.",
    by: ["result", ["sent", "skipped", "postponed", "failed"]],
  },
  "scheduled-export": {
    name: "export_runs_total",
    help: "Runs of scheduled exports in this process.",
    by: ["result", ["written", "failed"]],
  },
  fault: { name: "faults_total", help: "Failures of the scheduler or its store, and never of a site." },
};

/** `series` gives each value of a label with its figure. */
type Level = [name: string, help: string, value: number | { label: string; series: Record<string, number> }];

const processLevels = ({ isHealthy, tickMs }: Reading): Level[] => [
  ["build_info", "The version that is running.", { label: "version", series: { [VERSION]: 1 } }],
  ["healthy", "1 while /health answers 200.", Number(isHealthy)],
  ["last_tick_timestamp_seconds", "When the scheduler last looked for due work.", tickMs / 1000],
];

const storeLevels = ({ watches, targets, backlog, alerts, exports }: Figures): Level[] => [
  ["watches", "Watches, by the incident that their owner has been told of.", { label: "state", series: watches }],
  ["pages", "The pages of the watches that are not paused.", targets],
  ["backlog_pages", "Pages that are due, but for those of resting hosts.", backlog.pages],
  ["backlog_hosts", "Hosts that have such pages.", backlog.hosts],
  ["lag_seconds", "How long the most overdue of them has been due.", backlog.lagMs / 1000],
  ["alerts_waiting", "Messages that are due, and not yet delivered.", alerts.waiting],
  ["alerts_lag_seconds", "How long the oldest of them has been due.", alerts.lagMs / 1000],
  ["alerts_given_up", "Messages that were given up, until they are resent or dismissed.", alerts.failed],
  ["channels_down", "Channels that messages are waiting for.", alerts.outages.length],
  [
    "export_failing",
    "1 if a scheduled export's last run failed.",
    { label: "export", series: Object.fromEntries(exports.map(({ name, error }) => [name, Number(error !== null)])) },
  ],
  [
    "export_last_written_timestamp_seconds",
    "When a scheduled export was last written, or 0.",
    { label: "export", series: Object.fromEntries(exports.map((one) => [one.name, (one.lastWrittenMs ?? 0) / 1000])) },
  ],
];

export class Meters {
  private readonly lasting = new Registry();
  private readonly counters = new Map<string, Counter>();
  private hasProcess = false;

  constructor() {
    for (const [event, { name, help, by }] of Object.entries(COUNTERS)) {
      const labelNames = by ? [by[0]] : [];
      const counter = new Counter({ name: `wrapwatch_${name}`, help, labelNames, registers: [this.lasting] });
      for (const value of by?.[1] ?? []) counter.labels(value).inc(0);
      this.counters.set(event, counter);
    }
  }

  count(event: LogEvent): void {
    const field = COUNTERS[event.event]?.by?.[0];
    this.counters.get(event.event)?.inc(field ? { [field]: String(event[field]) } : {});
  }

  async text(reading: Reading): Promise<{ text: string; type: string }> {
    // These sample the event loop a hundred times a second, so they begin only when someone asks.
    if (!this.hasProcess) collectDefaultMetrics({ register: this.lasting });
    this.hasProcess = true;
    const now = new Registry();
    for (const level of [...processLevels(reading), ...(reading.figures ? storeLevels(reading.figures) : [])])
      setGauge(now, level);
    return { text: await Registry.merge([now, this.lasting]).metrics(), type: now.contentType };
  }
}

function setGauge(registry: Registry, [name, help, value]: Level): void {
  const labelNames = typeof value === "number" ? [] : [value.label];
  const gauge = new Gauge({ name: `wrapwatch_${name}`, help, labelNames, registers: [registry] });
  if (typeof value === "number") gauge.set(value);
  else for (const [label, figure] of Object.entries(value.series)) gauge.labels(label).set(figure);
}

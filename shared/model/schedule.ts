import { Cron } from "croner";
import { InputError, OptionError } from "../errors.ts";
import { formatDuration, HOUR_MS, MINUTE_MS } from "../time.ts";
import { LONGEST_INTERVAL_MS } from "./settings.ts";

/** With `cron`, the interval is not used. */
export interface Schedule {
  everyMs: number;
  cron?: string | undefined;
  timezone?: string | undefined;
}

/** When a report or an export is made. */
export interface Times {
  cron: string;
  timezone: string;
}

export interface TypedTimes {
  at?: string | undefined;
  cron?: string | undefined;
  timezone?: string | undefined;
}

const FIRST_RETRY_MS = 5 * MINUTE_MS;

export function checkedCron(text: string): string {
  const cron = text.trim();
  const example = 'Write five fields, such as "30 7 * * 1-5" for 07:30 on weekdays.';
  const refusal = new InputError(`"${text}" is not a cron schedule. ${example}`);
  if (!cron.startsWith("@") && cron.split(/\s+/).length !== 5) throw refusal;
  let first: Date | null;
  try {
    first = new Cron(cron).nextRun();
  } catch {
    throw refusal;
  }
  if (!first) throw new InputError(`The schedule "${text}" never comes due. ${example}`);
  return cron;
}

/** As in `08:00`. */
export function timeOfDay(text: string): string {
  const [, hour, minute = "00"] = /^([01]?\d|2[0-3])(?:[:.]([0-5]\d))?$/.exec(text.trim()) ?? [];
  if (!hour) throw new OptionError("at", `"${text}" is not a time of day. Write it as in 08:00 or 18:30.`);
  return `${hour.padStart(2, "0")}:${minute}`;
}

export function nextCronMs(cron: string, timezone: string | undefined, nowMs: number): number {
  return new Cron(cron, { timezone }).nextRun(new Date(nowMs))?.getTime() ?? nowMs + LONGEST_INTERVAL_MS;
}

/** Counted from now, not from the time that was missed, so a schedule that was slept through runs once. */
export const nextRunMs = ({ everyMs, cron, timezone }: Schedule, nowMs: number): number =>
  cron ? nextCronMs(cron, timezone, nowMs) : nowMs + everyMs;

/** A failing target is tried again soon, then ever less often, down to its schedule or once an hour. */
export function retryMs(schedule: Schedule, failures: number, nowMs: number): number {
  const waitMs = nextRunMs(schedule, nowMs) - nowMs;
  const firstMs = schedule.cron ? FIRST_RETRY_MS : Math.min(waitMs, FIRST_RETRY_MS);
  const longestMs = schedule.cron ? waitMs : Math.max(waitMs, HOUR_MS);
  return nowMs + Math.min(firstMs * 2 ** Math.min(failures - 1, 30), longestMs);
}

export const describeSchedule = ({ everyMs, cron, timezone }: Schedule): string =>
  cron ? `${cron} (${timezone})` : `every ${formatDuration(everyMs)}`;

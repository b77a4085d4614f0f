import { Cron } from "croner";
import { InputError } from "../errors.ts";
import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS, parseDuration } from "../time.ts";

export type Schedule = { everyMs: number } | { cron: string; timeZone: string };

const LONGEST_INTERVAL_MS = 366 * DAY_MS;
const FIRST_RETRY_MS = 5 * MINUTE_MS;

export function everySchedule(text: string): Schedule {
  const everyMs = parseDuration(text, "--every");
  if (everyMs < 1000 || everyMs > LONGEST_INTERVAL_MS)
    throw new InputError(`--every must be between 1s and 366d, not ${text}.`);
  return { everyMs };
}

export function cronSchedule(cron: string, timeZone: string): Schedule {
  const example = 'Write five fields, such as "30 7 * * 1-5" for 07:30 on weekdays.';
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    throw new InputError(`"${timeZone}" is not a time zone. Use a name such as Europe/Paris or UTC.`);
  }
  const schedule = { cron: cron.trim(), timeZone };
  if (!schedule.cron.startsWith("@") && schedule.cron.split(/\s+/).length !== 5)
    throw new InputError(`"${cron}" is not a cron schedule. ${example}`);
  let first: Date | null;
  try {
    first = new Cron(schedule.cron, { timezone: timeZone }).nextRun();
  } catch {
    throw new InputError(`"${cron}" is not a cron schedule. ${example}`);
  }
  if (!first) throw new InputError(`The schedule "${cron}" never comes due. ${example}`);
  return schedule;
}

/** Counted from now, not from the time that was missed, so a schedule that was slept through runs once. */
export function nextRunMs(schedule: Schedule, nowMs: number): number {
  if ("everyMs" in schedule) return nowMs + schedule.everyMs;
  return (
    new Cron(schedule.cron, { timezone: schedule.timeZone }).nextRun(new Date(nowMs))?.getTime() ??
    nowMs + LONGEST_INTERVAL_MS
  );
}

/** A failing target is tried again soon, then ever less often, down to its schedule or once an hour. */
export function retryMs(schedule: Schedule, failures: number, nowMs: number): number {
  const waitMs = nextRunMs(schedule, nowMs) - nowMs;
  const backOffMs =
    Math.min("everyMs" in schedule ? waitMs : FIRST_RETRY_MS, FIRST_RETRY_MS) * 2 ** Math.min(failures - 1, 30);
  return nowMs + Math.min(backOffMs, "everyMs" in schedule ? Math.max(waitMs, HOUR_MS) : waitMs);
}

export function describeSchedule(schedule: Schedule): string {
  return "everyMs" in schedule
    ? `every ${formatDuration(schedule.everyMs)}`
    : `${schedule.cron} (${schedule.timeZone})`;
}

import { Cron } from "croner";
import { InputError } from "../../errors.ts";

export type Schedule = { everyMs: number } | { cron: string; timeZone: string };

const UNIT_MS = { w: 604_800_000, d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const DURATION = /^(?:\d+(?:\.\d+)?(?:ms|[smhdw]))+$/;
const LONGEST_INTERVAL_MS = 366 * UNIT_MS.d;
const FIRST_RETRY_MS = 5 * UNIT_MS.m;

export function parseDuration(text: string, flag: string): number {
  const compact = text === "0" ? "0s" : text.replaceAll(" ", "");
  if (!DURATION.test(compact))
    throw new InputError(`${flag} "${text}" is not a duration. Write a number and a unit, such as 30s, 15m, 6h or 1d.`);
  const parts = [...compact.matchAll(/([\d.]+)(ms|\w)/g)];
  return Math.round(
    parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS], 0),
  );
}

export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, each]) => ms >= each && ms % each === 0) ?? ["s", 1000];
  return `${ms / size}${unit}`;
}

export function everySchedule(text: string): Schedule {
  const everyMs = parseDuration(text, "--every");
  if (everyMs < UNIT_MS.s || everyMs > LONGEST_INTERVAL_MS)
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
  return nowMs + Math.min(backOffMs, "everyMs" in schedule ? Math.max(waitMs, UNIT_MS.h) : waitMs);
}

export function describeSchedule(schedule: Schedule): string {
  return "everyMs" in schedule
    ? `every ${formatDuration(schedule.everyMs)}`
    : `${schedule.cron} (${schedule.timeZone})`;
}

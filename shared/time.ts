import { OptionError } from "./errors.ts";
import { sumBy } from "./lists.ts";
import type { OptionName } from "./reasons.ts";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const isoOf = (ms: number): string => new Date(ms).toISOString();

/** As in `2030-01-31`. Without a zone, in this machine's. */
export const dayIn = (timeZone: string | undefined, ms: number): string =>
  new Intl.DateTimeFormat("sv", { timeZone }).format(ms);

/** A length of time for a person to read. */
export function roughly(ms: number): string {
  const [seconds, minutes] = [Math.ceil(ms / 1000), Math.round(ms / MINUTE_MS)];
  if (seconds < 90) return `${seconds} s`;
  if (minutes < 90) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${Math.round(ms / DAY_MS)} days`;
}

const UNIT_MS = { w: 7 * DAY_MS, d: DAY_MS, h: HOUR_MS, m: MINUTE_MS, s: 1000, ms: 1 };

const DURATION = /^(?:\d+(?:\.\d+)?(?:ms|[smhdw]))+$/;

export function parseDuration(text: string, option: OptionName): number {
  const compact = text === "0" ? "0s" : text.replaceAll(" ", "");
  if (!DURATION.test(compact))
    throw new OptionError(
      option,
      `"${text}" is not a duration. Write a number and a unit, such as 30s, 15m, 6h or 1d.`,
    );
  const parts = [...compact.matchAll(/([\d.]+)(ms|\w)/g)];
  return Math.round(sumBy(parts, ([, count, unit]) => Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS]));
}

export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).find(([, each]) => ms >= each && ms % each === 0) ?? ["s", 1000];
  return `${ms / size}${unit}`;
}

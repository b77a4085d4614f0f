import type { Period } from "../history/period.ts";
import { DAY_MS, isoOf } from "../time.ts";

/** Days are UTC, and are written so that they sort. */
export const dayOf = (ms: number): string => isoOf(ms).slice(0, 10);
export const startOfDay = (ms: number): number => ms - (ms % DAY_MS);

/** The day, or as much of it as lies before `untilMs`. */
export const periodOfDay = (day: string, untilMs: number): Required<Period> & { untilMs: number } => ({
  sinceMs: Date.parse(day),
  untilMs: Math.min(Date.parse(day) + DAY_MS, untilMs),
});

/** When a report is sent, as its form holds it. */
export interface ReportTimes {
  /** The last three parts of a cron line, or `OTHER_TIMES`. */
  days: string;
  at: string;
  cron: string;
}

export const OTHER_TIMES = "other";

const WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

export const DAYS = [
  ["* * *", "Every day"],
  ["* * 1-5", "Monday to Friday"],
  ...WEEK.map((day, at) => [`* * ${(at + 1) % WEEK.length}`, `Every ${day}`] as const),
  ["1 * *", "On the first of each month"],
  [OTHER_TIMES, "At other times"],
] as const;

export function timesOf(cron = "0 8 * * *"): ReportTimes {
  const [, minute = "0", hour = "8", rest] = /^(\d+) (\d+) (.*)$/.exec(cron) ?? [];
  const [days] = DAYS.find(([one]) => one === rest) ?? [OTHER_TIMES];
  return { days, at: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`, cron };
}

export function cronOf({ days, at, cron }: ReportTimes): string {
  const [hour, minute] = at.split(":").map(Number);
  return days === OTHER_TIMES ? cron.trim() : `${minute} ${hour} ${days}`;
}

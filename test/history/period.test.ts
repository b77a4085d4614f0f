import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { parsePeriod } from "../../shared/history/period.ts";

const NOW = Date.parse("2026-10-26T12:00Z");

beforeEach(() => void vi.stubEnv("TZ", "Europe/Paris"));
afterEach(() => void vi.unstubAllEnvs());

it.each([
  ["7d", "2026-10-19T12:00Z"],
  ["2 Weeks ago", "2026-10-12T12:00Z"],
  ["last week", "2026-10-19T12:00Z"],
  ["1h30m", "2026-10-26T10:30Z"],
  ["Yesterday", "2026-10-24T22:00Z", "2026-10-25T23:00Z"],
  ["2026-12-01", "2026-11-30T23:00Z", "2026-12-01T23:00Z"],
  ["2026/7/1", "2026-06-30T22:00Z", "2026-07-01T22:00Z"],
  ["2026-12", "2026-11-30T23:00Z", "2026-12-31T23:00Z"],
  ["2026-12-01 8:30", "2026-12-01T07:30Z"],
  ["2026-12-01T08:30:15.250Z", "2026-12-01T08:30:15.250Z"],
  ["2026-12-01T08:30-0530", "2026-12-01T14:00Z"],
  ["2026-12-01T08:30+02", "2026-12-01T06:30Z"],
])("reads %s", (text, start, end = start) => {
  expect(parsePeriod(text, undefined, NOW).sinceMs).toBe(Date.parse(start));
  expect(parsePeriod(undefined, text, NOW).untilMs).toBe(Date.parse(end));
});

it.each(["", "7", "7 parsecs", "2026-02-30", "2026-13-01", "2026-12-01 25:00", "-7d"])("refuses '%s'", (text) => {
  expect(() => parsePeriod(text, undefined, NOW)).toThrow("is not a time");
});

it("names the cause for a date that could be read two ways, and for a period that runs backwards", () => {
  expect(() => parsePeriod("01/12/2026", undefined, NOW)).toThrow("which is the day");
  expect(() => parsePeriod("1d", "7d", NOW)).toThrow("is not before");
});

import { OptionError } from "../errors.ts";
import type { OptionName } from "../reasons.ts";
import { stampOf } from "../store/history-records.ts";
import { DAY_MS, dayIn, MINUTE_MS } from "../time.ts";

export interface Period {
  sinceMs?: number | undefined;
  /** Exclusive. */
  untilMs?: number | undefined;
}

/** The stretch of time that some words name. A day has a length, and an instant has none. */
export interface TimeSpan {
  startMs: number;
  endMs: number;
}

const UNITS: [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/, 1000],
  [/^m(in(ute)?s?)?$/, MINUTE_MS],
  [/^h((ou)?rs?)?$/, 60 * MINUTE_MS],
  [/^d(ays?)?$/, DAY_MS],
  [/^w((ee)?ks?)?$/, 7 * DAY_MS],
  [/^mo(nths?)?$/, 30 * DAY_MS],
  [/^y((ea)?rs?)?$/, 365 * DAY_MS],
];
const DAYS_BACK = ["today", "yesterday"];
const DATE =
  /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?)(?:[t ](\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?)?)?$/;
const LONGEST_TEXT = 100;

export const isWithin = (atMs: number, { sinceMs = -Infinity, untilMs = Infinity }: Period): boolean =>
  atMs >= sinceMs && atMs < untilMs;

/** Every id is longer than its stamp, so one of the very time `untilMs` is past the end. */
export const idsWithin = ({ sinceMs = 0, untilMs = Infinity }: Period, prefix = ""): [string, string] => [
  prefix + stampOf(sinceMs),
  prefix + stampOf(untilMs),
];

/** A day or month given as the end is included. */
export function parsePeriod(
  since: string | undefined,
  until: string | undefined,
  nowMs: number,
  timeZone?: string,
): Period {
  const sinceMs = since === undefined ? undefined : parseTime(since, "since", nowMs, timeZone).startMs;
  const untilMs = until === undefined ? undefined : parseTime(until, "until", nowMs, timeZone).endMs;
  if ((sinceMs ?? -Infinity) >= (untilMs ?? Infinity))
    throw new OptionError(
      "since",
      `${since} is not before the period's end, ${until}. Give the earlier time as its start.`,
    );
  return { sinceMs, untilMs };
}

/** Without an offset, a time is in `timeZone`: by default this machine's, as the times that are printed are. */
export function parseTime(text: string, option: OptionName, nowMs: number, timeZone?: string): TimeSpan {
  const plain = text.trim().toLowerCase().replace(/\s+/g, " ");
  const span =
    plain.length > LONGEST_TEXT
      ? undefined
      : (named(plain, nowMs, timeZone) ?? dated(plain, timeZone) ?? ago(plain, nowMs));
  if (span && Number.isFinite(span.startMs)) return span;
  const cause = /^\d\d?[-/.]\d\d?[-/.]\d+$/.test(plain)
    ? "does not say which is the day and which the month"
    : "is not a time";
  throw new OptionError(option, `"${text}" ${cause}. Write it as 7d, yesterday, 2026-12-01 or 2026-12-01T08:30Z.`);
}

const instant = (ms: number): TimeSpan => ({ startMs: ms, endMs: ms });

/** The moment at which a zone's clocks show what UTC's show at `shownMs`. Of a time that comes twice, the first. */
function inZone(shownMs: number, timeZone: string | undefined): number {
  if (Number.isNaN(shownMs)) return shownMs;
  const clock = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (ms: number): number =>
    -Date.parse(`1970-01-01T00:00${/[+-]\d\d:\d\d/.exec(clock.format(ms)) ?? "Z"}`);
  const [early = 0, late = 0] = [-DAY_MS, DAY_MS].map((away) => shownMs - offsetAt(shownMs + away));
  return [early, late].find((ms) => ms + offsetAt(ms) === shownMs) ?? early;
}

const between = (fromMs: number, toMs: number, timeZone: string | undefined): TimeSpan => ({
  startMs: inZone(fromMs, timeZone),
  endMs: inZone(toMs, timeZone),
});

function named(text: string, nowMs: number, timeZone: string | undefined): TimeSpan | undefined {
  if (text === "now") return instant(nowMs);
  if (!DAYS_BACK.includes(text)) return undefined;
  const dayMs = Date.parse(dayIn(timeZone, nowMs)) - DAYS_BACK.indexOf(text) * DAY_MS;
  return between(dayMs, dayMs + DAY_MS, timeZone);
}

function dated(text: string, timeZone: string | undefined): TimeSpan | undefined {
  const [, y, m, d, hour, minute, second = "", zone = ""] = DATE.exec(text) ?? [];
  const [year, month] = [Number(y), Number(m) - 1];
  const dayMs = Date.UTC(year, month, Number(d ?? 1));
  // `Date` would take 30 February for a day in March.
  if (new Date(dayMs).getUTCMonth() !== month) return undefined;
  if (!hour) return between(dayMs, d ? dayMs + DAY_MS : Date.UTC(year, month + 1), timeZone);
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).slice(-2) || "00"}` : "Z";
  const date = `${y}-${m?.padStart(2, "0")}-${d?.padStart(2, "0")}`;
  const shownMs = Date.parse(`${date}T${hour.padStart(2, "0")}:${minute}${second}${offset}`);
  return instant(zone ? shownMs : inZone(shownMs, timeZone));
}

function ago(text: string, nowMs: number): TimeSpan | undefined {
  const length = text
    .replace(/ ago$/, "")
    .replace(/^(last|an?) (?=\D)/, "1")
    .replace(/^last | /g, "");
  if (!/^(\d+(\.\d+)?[a-z]+)+$/.test(length)) return undefined;
  const sizes = [...length.matchAll(/([\d.]+)([a-z]+)/g)].map(
    ([, count, unit = ""]) => Number(count) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN),
  );
  return instant(nowMs - Math.round(sizes.reduce((sum, size) => sum + size)));
}

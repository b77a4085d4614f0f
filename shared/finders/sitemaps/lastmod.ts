import { isoOf } from "../../time.ts";

const W3C_TIME =
  /^(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?)?$/i;
const MAIL_TIME = /^(?:[a-z]+, *)?\d\d? [a-z]{3,9} \d{2,4}(?: \d\d?:\d\d(?::\d\d)?)?( [a-z]{1,3}| ?[+-]\d\d:?\d\d)?$/i;

/** A sitemap's or a feed's time in UTC, or null for one that cannot be read for sure. One without a zone is in UTC. */
export function normalTime(text: string): string | null {
  const mail = MAIL_TIME.exec(text);
  const ms = mail ? Date.parse(mail[1] ? text : `${text} GMT`) : w3cMs(text);
  return Number.isNaN(ms) ? null : isoOf(ms);
}

function w3cMs(text: string): number {
  const [, year, month = "1", day = "1", time = "00:00", zone = "Z"] = W3C_TIME.exec(text) ?? [];
  // Date.parse would take 30 February for a day in March.
  if (!year || Number(day) > new Date(Date.UTC(Number(year), Number(month), 0)).getUTCDate()) return Number.NaN;
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).replace(":", "") || "00"}` : "Z";
  return Date.parse(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}T${time}${offset}`);
}

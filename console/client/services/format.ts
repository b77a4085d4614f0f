import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../../shared/app/basics.ts";

export const count = (number: number): string => number.toLocaleString();

export const counted = (number: number, noun: string, plural = `${noun}s`): string =>
  `${count(number)} ${number === 1 ? noun : plural}`;

const formatter = (options: Intl.DateTimeFormatOptions): ((at: string | number) => string) => {
  const [usual, withYear] = [options, { ...options, year: options.day && ("numeric" as const) }].map(
    (one) => new Intl.DateTimeFormat(undefined, one),
  );
  return (at) => (Date.now() - new Date(at).getTime() > 300 * DAY_MS ? withYear : usual)?.format(new Date(at)) ?? "";
};

export const dayOf = formatter({ day: "numeric", month: "short" });
export const timeOf = formatter({ hour: "2-digit", minute: "2-digit" });
export const momentOf = formatter({ day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
const weekdayOf = formatter({ weekday: "long", day: "numeric", month: "long" });

/** A reason is stored with its times in UTC. */
export const withLocalTimes = (text: string | null | undefined): string =>
  text?.replace(/(?<=until )\d{4}-\d\d-\d\dT[\d:.]+Z/g, (at) => momentOf(at)) ?? "";

export function headingOfDay(at: string): string {
  const isDaysBack = (days: number): boolean => {
    const day = new Date();
    day.setDate(day.getDate() - days);
    return day.toDateString() === new Date(at).toDateString();
  };
  return isDaysBack(0) ? "Today" : isDaysBack(1) ? "Yesterday" : weekdayOf(at);
}

export function lengthOf(ms: number): string {
  if (ms < 59.5 * MINUTE_MS) return `${Math.max(1, Math.round(ms / MINUTE_MS))} min`;
  return ms < 23.5 * HOUR_MS ? `${Math.round(ms / HOUR_MS)} h` : counted(Math.round(ms / DAY_MS), "day");
}

export function ago(at: string): string {
  const ms = Date.now() - Date.parse(at);
  return ms < MINUTE_MS ? "just now" : `${lengthOf(ms)} ago`;
}

export function until(at: string): string {
  const ms = Date.parse(at) - Date.now();
  return ms <= 0 ? "due now" : `in ${lengthOf(ms)}`;
}

export function percentOf(percent: number): string {
  const size = Math.abs(percent);
  return size < 0.1 ? "<0.1%" : `${size.toLocaleString(undefined, { maximumFractionDigits: size < 1 ? 1 : 0 })}%`;
}

/** For an axis. Everywhere else, a value is shown as its page wrote it. */
export function amountOf(size: number, currency: string | null, digits: number): string {
  const places = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return size.toLocaleString(undefined, currency ? { style: "currency", currency, ...places } : places);
}

const ACRONYM = /^(sku|gtin|url|ean|upc|isbn|id)$/i;

/** `listPrice` as "List price", and `OutOfStock` as "Out of stock". */
export function spaced(name: string): string {
  if (ACRONYM.test(name)) return name.toUpperCase();
  const words = name.replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`);
  return words.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
}

/** Only schema.org's names are respelled. A page's own words stand. */
export const stockText = (text: string): string => (/^([A-Z][a-z]+)+$/.test(text) ? spaced(text) : text);

export const TYPE_NAMES = { text: "Text", money: "Price", number: "Number", link: "Link" };

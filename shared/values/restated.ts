import { MEASURE, UNITS } from "./conversions.ts";
import { readingsOf } from "./decimal.ts";
import { foldedName, MAX_NAME_LENGTH } from "./measures.ts";
import { foldText } from "./text.ts";

// Whether two texts state the same: a size in other units, or a sum or a day in another form.

/** Between square metres and feet, miles and kilometres, pounds and kilos, inches and centimetres, metres and feet. */
const BARE_FACTORS = [10.7639, 1.609344, 2.20462, 2.54, 3.28084].flatMap((factor) => [factor, 1 / factor]);
const FEWEST_BARE = 4;
/** However coarsely a figure is rounded, a greater difference is a change. */
const MOST_ROUNDED = 0.03;

/** Whether two figures agree as far as they are written. `factor` turns the first into the unit of the second. */
function isConverted(old: string, now: string, factor: number): boolean {
  const stepOf = (decimal: string): number => 10 ** -(decimal.split(".")[1]?.length ?? 0);
  const steps = [stepOf(old) * factor, stepOf(now)];
  const slack = factor === 1 ? 0 : Math.max(...steps) / 2 + Math.min(...steps);
  return Math.abs(Number(old) * factor - Number(now)) <= Math.min(slack, MOST_ROUNDED * Number(now));
}

const bare = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, "");

/** As `2 rooms, 54 m²` and `2 rooms, 581 sq ft` do. */
function isSameMeasure(old: string, text: string): boolean {
  // Words, then a figure and its unit, and so on.
  const [was, is] = [old, text].map((one) => foldedName(one).split(MEASURE)) as [string[], string[]];
  const agreesAt = (part: string, at: number): boolean => {
    if (at % 3 !== 1) return at % 3 === 2 || bare(part) === bare(is[at] as string);
    const [from, to] = [was, is].map((parts) => UNITS.get(parts[at + 1] as string));
    if (!from || !to || from.base !== to.base || was[at + 1] === is[at + 1]) return part === is[at] && from === to;
    const others = readingsOf(is[at] as string);
    return readingsOf(part).some((one) => others.some((other) => isConverted(one, other, from.factor / to.factor)));
  };
  return was.length > 1 && was.length === is.length && was.every(agreesAt);
}

/** For bare numbers, whose unit stands elsewhere: tells those that were only converted, if nearly all of them were. */
export function conversionAmong(pairs: [number, number][]): ((old: number, now: number) => boolean) | undefined {
  return BARE_FACTORS.map((factor) => (old: number, now: number) => isConverted(`${old}`, `${now}`, factor)).find(
    (fits) => {
      const fitting = pairs.filter(([old, now]) => fits(old, now));
      return fitting.length >= 0.8 * pairs.length && new Set(fitting.map(([old]) => old)).size >= FEWEST_BARE;
    },
  );
}

/** As `£50,000 - £60,000` and `£50k–£60k` do. */
function isSameSum(old: string, text: string): boolean {
  const inFull = (one: string): string =>
    foldedName(one)
      .replace(/(?<=\d)[., ](?=\d{3}(?!\d))/g, "")
      .replace(
        /(\d+(?:[.,]\d\d?)?) ?k\b/g,
        (_, figure: string) => `${Math.round(1000 * Number(figure.replace(",", ".")))}`,
      );
  return [old, text].some((one) => /\d ?k\b/i.test(one)) && foldText(inFull(old)) === foldText(inFull(text));
}

const LONGEST_DATE = 40;
const MONTH_LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "pl"];
let months: Map<string, string> | undefined;

function monthNames(): Map<string, string> {
  const formats = MONTH_LANGUAGES.flatMap((tag) =>
    (["long", "short"] as const).map((month) => new Intl.DateTimeFormat(tag, { month, day: "numeric" })),
  );
  const nameOf = (format: Intl.DateTimeFormat, month: number): string =>
    format.formatToParts(Date.UTC(2001, month, 15)).find(({ type }) => type === "month")?.value ?? "";
  const numbers = Array.from({ length: 12 }, (_, month) => month);
  return new Map(formats.flatMap((one) => numbers.map((at) => [bare(foldedName(nameOf(one, at))), `${at + 1}`])));
}

/** The days that a text may name, if it is nothing but a date. */
function daysOf(text: string): string[] {
  const words = text.length <= LONGEST_DATE && /\d{4}|\d\D\d+\D\d/.test(text) ? foldedName(text) : "";
  const parts = words.replace(/(?<=\d)(st|nd|rd|th|er)\b|\b(de|of)\b/g, "").match(/\d+|\p{L}+/gu) ?? [];
  if (parts.length !== 3) return [];
  months ??= monthNames();
  const named = parts.findIndex((part) => months?.has(part));
  const figures = parts.map((part) => Number(months?.get(part) ?? part));
  const orders = parts[0]?.length === 4 ? ["012"] : ["210", "201"];
  return (figures.every(Boolean) ? orders : [])
    .filter((order) => named < 0 || order[1] === `${named}`)
    .map((order) => [...order].map((at) => (figures[Number(at)] as number) % 100).join());
}

/** As `11/02/2027` and `2027-02-11` do. Two dates in one form are the same only if they are equal. */
function isSameDay(old: string, text: string): boolean {
  const formOf = (date: string): string => date.replace(/\d{1,2}/g, "0").replace(/\p{L}+/gu, "a");
  return formOf(old) !== formOf(text) && daysOf(old).some((day) => daysOf(text).includes(day));
}

export const isRestated = (old: string, text: string): boolean =>
  [old, text].every((one) => one.length <= MAX_NAME_LENGTH && /\d/.test(one)) &&
  [isSameMeasure, isSameSum, isSameDay].some((isSame) => isSame(old, text));

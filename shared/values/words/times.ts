// How languages tell the time, as the runtime knows them.

import { LRUCache } from "lru-cache";
import { patternOf } from "./prose.ts";

export interface TimeWords {
  /** An age in seconds, minutes or hours. */
  shortAge: RegExp;
  /** One in days or more. */
  longAge: RegExp;
  /** `today`, `yesterday`, `last week` */
  namedDay: RegExp;
  /** The names of months and weekdays. */
  dateWord: RegExp;
}

const STYLES = ["long", "short", "narrow"] as const;
/** One of each plural form. */
const COUNTS = [1, 2, 3, 5, 11, 21, 100];

function agesIn(
  languages: string[],
  units: Intl.RelativeTimeFormatUnit[],
  counts: number[],
  numeric: "always" | "auto",
): string[] {
  const formats = languages.flatMap((tag) =>
    STYLES.map((style) => new Intl.RelativeTimeFormat(tag, { style, numeric })),
  );
  return formats
    .flatMap((format) => units.flatMap((unit) => counts.map((count) => format.format(-count, unit))))
    .filter((age) => !/^[-−]/.test(age))
    .map((age) => age.replace(/\d+/, "#").replaceAll(".", " ").trim());
}

function dateWordsIn(languages: string[]): string[] {
  const days = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 15));
  const ways = (["long", "short"] as const).flatMap((length) => [
    { month: length, day: "numeric" as const },
    { weekday: length },
  ]);
  return languages
    .flatMap((tag) => ways.map((way) => new Intl.DateTimeFormat(tag, way)))
    .flatMap((format) => days.flatMap((day) => format.format(day).match(/[\p{L}\p{M}]+/gu) ?? []));
}

const byLanguage = new LRUCache<string, TimeWords>({ max: 20 });

/** Those of a page's language, and the English. */
export function timeWordsIn(tag = ""): TimeWords {
  const language = /^[a-z]{2,3}(?![a-z])/.exec(tag.toLowerCase())?.[0] ?? "en";
  const languages = [language, "en"];
  const words = byLanguage.get(language) ?? {
    shortAge: patternOf(agesIn(languages, ["second", "minute", "hour"], COUNTS, "always")),
    longAge: patternOf(agesIn(languages, ["day", "week", "month", "year"], COUNTS, "always")),
    namedDay: patternOf([
      ...agesIn(languages, ["day"], [0, 1, 2], "auto"),
      ...agesIn(languages, ["week", "month", "year"], [1], "auto"),
    ]),
    dateWord: patternOf(dateWordsIn(languages)),
  };
  byLanguage.set(language, words);
  return words;
}

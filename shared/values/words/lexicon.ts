// The one lexicon: what the words of a shop's page mean, in any of its languages.

import { LRUCache } from "lru-cache";
import * as eastAsian from "./languages/east-asian.ts";
import * as english from "./languages/english.ts";
import * as germanic from "./languages/germanic.ts";
import * as otherEuropean from "./languages/other-european.ts";
import * as romance from "./languages/romance.ts";
import * as slavic from "./languages/slavic.ts";
import type { Meaning, WordTable } from "./languages/table.ts";
import * as westAsian from "./languages/west-asian.ts";
import { UNSPACED } from "./scripts.ts";

export const TABLES: Record<string, WordTable> = {
  ...english,
  ...germanic,
  ...romance,
  ...slavic,
  ...otherEuropean,
  ...westAsian,
  ...eastAsian,
};

/** A stretch of a text, in folded words. One that is in no table is a single word, and has no meanings. */
export interface Phrase {
  words: string[];
  meanings: Meaning[];
}

interface Entry {
  words: string[];
  meaning: Meaning;
  language: string;
  /** It counts only as all of a text. */
  isWhole: boolean;
}

const SAME_LANGUAGE: Record<string, string> = { no: "nb", nn: "nb", bs: "hr", tl: "fil", iw: "he", in: "id" };
/** A shorter word of another language than the page's may be any word of that one. */
const SHORTEST_FOREIGN = 6;
const LONGEST_TEXT = 400;
export const NUMBER = "#";

const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|\u0640/g;
const LETTERS: Record<string, string> = { ı: "i", ς: "σ", ß: "ss", ي: "ی", ى: "ی", ك: "ک", đ: "d" };
/** Where a script has no spaces, each character is a word. */
const WORD = new RegExp(`#|(?=[\\p{L}\\p{M}])[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+\\*?`, "gu");

const folded = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .normalize("NFC")
    .replace(/[ıςßيىكđ]/g, (letter) => LETTERS[letter] as string)
    .replace(/\p{Nd}+(?:[.,]\p{Nd}+)*/gu, NUMBER);

let index: Map<string, Entry[]> | undefined;

/** Entries by their first word. */
function buildIndex(): Map<string, Entry[]> {
  const entries = new Map<string, Entry[]>();
  for (const [language, table] of Object.entries(TABLES))
    for (const [meaning, list] of Object.entries(table) as [Meaning, string][])
      for (const phrase of folded(list).split(",")) {
        const words = phrase.match(WORD);
        if (!words) continue;
        const entry = { words, meaning, language, isWhole: phrase.startsWith("=") };
        if (!entries.get(words[0])?.push(entry)) entries.set(words[0], [entry]);
      }
  return entries;
}

const fits = (pattern: string, word: string | undefined): boolean =>
  pattern === word || (pattern.endsWith("*") && !!word?.startsWith(pattern.slice(0, -1)));

function entriesAt(words: string[], at: number): Entry[] {
  index ??= buildIndex();
  const word = words[at] as string;
  const found = [...(index.get(word) ?? [])];
  for (let length = 2; length <= Math.min(word.length, 24); length++)
    found.push(...(index.get(`${word.slice(0, length)}*`) ?? []));
  return found.filter(
    (entry) =>
      (!entry.isWhole || entry.words.length === words.length) &&
      entry.words.every((pattern, step) => fits(pattern, words[at + step])),
  );
}

/** Takes the longest phrase at each place. Of those as long, it takes the page's language's, else the English. */
function cut(words: string[], language: string, isAllowed: (entry: Entry) => boolean): Phrase[] {
  const rankOf = (entry: Entry): number =>
    10 * entry.words.length + (entry.language === language ? 4 : entry.language === "en" ? 2 : 0) + exactness(entry);
  const phrases: Phrase[] = [];
  for (let at = 0; at < words.length; ) {
    const entries = entriesAt(words, at).filter(isAllowed);
    const most = Math.max(...entries.map(rankOf));
    const best = entries.filter((entry) => rankOf(entry) === most);
    const length = best[0]?.words.length ?? 1;
    phrases.push({ words: words.slice(at, at + length), meanings: [...new Set(best.map(({ meaning }) => meaning))] });
    at += length;
  }
  return phrases;
}

const exactness = ({ words }: Entry): number => (words.some((word) => word.endsWith("*")) ? 0 : 1);

export const isUnknown = ({ words, meanings }: Phrase): boolean => !meanings.length && words[0] !== NUMBER;

const readings = new LRUCache<string, Phrase[]>({ max: 5000 });

/** A short text as phrases. `tag` is the language that its page declares, which is often only its theme's. */
export function phrasesIn(text: string, tag = ""): Phrase[] {
  const key = `${tag} ${text.slice(0, LONGEST_TEXT)}`;
  let phrases = readings.get(key);
  if (phrases) return phrases;
  const words = folded(text.slice(0, LONGEST_TEXT).replace(/[#*]/g, " ")).match(WORD) ?? [];
  const primary = tag.toLowerCase().split(/[-_]/)[0] as string;
  const language = SAME_LANGUAGE[primary] ?? primary;
  const isSafe = (entry: Entry): boolean =>
    entry.language === language ||
    entry.language === "en" ||
    entry.words.join("").length >= SHORTEST_FOREIGN ||
    /[^a-z#*]/.test(entry.words.join(""));
  phrases = words.length ? cut(words, language, isSafe) : [];
  // Short foreign words count where they leave nothing unexplained.
  const bolder = phrases.some(isUnknown) && words.length <= 4 ? cut(words, language, () => true) : phrases;
  if (!bolder.some(isUnknown)) phrases = bolder;
  readings.set(key, phrases);
  return phrases;
}

export const hasMeaning = (phrases: Phrase[], ...wanted: Meaning[]): boolean =>
  phrases.some(({ meanings }) => meanings.some((meaning) => wanted.includes(meaning)));

export const says = (text: string, meaning: Meaning, tag?: string): boolean =>
  hasMeaning(phrasesIn(text, tag), meaning);

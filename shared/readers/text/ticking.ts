import { hintsOf } from "../../html/head.ts";
import { namesOf } from "../../html/marks.ts";
import { type Page, type PageNode, shownText } from "../../html/page.ts";
import { CELL_BORDER, wordsIn } from "../../rows/prose/words.ts";
import { phrasesIn } from "../../values/words/lexicon.ts";
import { NAMED_TICKING } from "../../values/words/names.ts";
import { mentions, wordsFor } from "../../values/words/prose.ts";
import { timeWordsIn } from "../../values/words/times.ts";
import { type Block, blocksOf, inherited } from "./blocks.ts";

// What moves with time alone: clocks, ages and counts of views. Any other figure is content.

const MASK = "…";
/** A byline or a stamp is no longer, and is no sentence. */
const SHORT = { characters: 120, words: 10 };
const TIME_OF_DAY = /(?<![\d:.])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?![\d:])(?: ?[ap]\.?m\b)?/i;
/** A time to the second that nobody would set as a deadline. */
const RUNNING_TIME = /(?<![\d:])(?:[01]\d|2[0-3]|\d(?=[\d:]{6} ?[ap]m)):(?![03]0:00|59:59)[0-5]\d:[0-5]\d(?![\d:])/i;
/** As in `3 days 04:12:33` and `2 hours, 5 minutes`. */
const TIME_LEFT =
  /(?:\d+ ?d\p{L}*,? )?(?:\d+:\d\d:\d\d|\d+ ?h\p{L}*,? (?:and )?\d+ ?m\p{L}*(?:,? (?:and )?\d+ ?s\p{L}*)?)/u;
const TIME_TO_GO = new RegExp(`${TIME_LEFT.source}(?= (?:to go|left|remaining)\\b)`, "u");
/** What a server prints about the one request. */
const REQUEST_ID = /(?<=\b(?:request|trace|ray|correlation)[ -]id:? )[\da-f-]{16,}\b/i;
const PHP_WARNING = /^(?:Warning|Notice|Deprecated): .* in \S+\.php on line \d+$/;
const NAMES_ZONE = /(?:\(|\b(?:\d\d?[:.]\d\d|\d\d? ?[ap]\.?m\.?|noon|midnight) )local time$/i;
/** What may stand in a date besides the names of months and days. */
const DATE_FILLER =
  /^(?:\P{L}+|\P{L}*(?:[ap]\.?m|st|nd|rd|th|h|m?s|sec\p{L}*|on|at|in|is|of|um|à|uhr|utc|gmt|[a-z]{1,2}[sde]t|[\d-]+t[\d:.]+z?)\P{L}*)$/iu;
/** At the start of a class, the word names a part of some frameworks instead. */
const VIEWS_CLASS = /(?:^|[\s_-])views(?:\s|$)/;
/** What a form asks in order to tell people from programs. */
const SUM = /(?<![\d.,])\d\d? ?[-+−×x*] ?\d\d?(?= ?[=?])/;
/** With these, a number of visitors or views is what is allowed. */
const ALLOWANCE = /\b(?:maximum|minimum|limit|allowed|included|up to)\b/i;
const MOST_BARE_CLOCKS = 2;
/** Between the sentences, cells and asides of a block. Splitting keeps it. */
const BORDER = /((?<=[.!?)]) (?=\p{Lu})| [|·•–—] | (?=\())/u;
/** In a long block, a stamp has no more words than this. */
const STAMP_WORDS = 6;

type Mask = (words: string) => string;

/** `note` hears what is masked. */
export const maskInto =
  (note: (words: string) => unknown): Mask =>
  (words) => {
    note(words.replace(/^[\s:]+/, ""));
    return MASK;
  };

/** How much of a text, from its start, is a date or a time. */
function dateAtStart(text: string, language: string | undefined): string {
  const pieces = text.match(/\s*\S+/g) ?? [];
  const isDate = (piece: string): boolean =>
    !/[|·•]/.test(piece) && DATE_FILLER.test(piece.trim().replace(timeWordsIn(language).dateWord, "0"));
  const end = pieces.findIndex((piece) => !isDate(piece));
  return pieces.slice(0, end < 0 ? undefined : end).join("");
}

/** Masks the date after words such as "Current time". After "Updated" the day stays, unless the time is to the second. */
function withoutClock(text: string, language: string | undefined, mask: Mask): string {
  for (const meaning of ["clock", "refreshed", "updated"] as const) {
    const [caption] = text.matchAll(wordsFor(meaning));
    // In "18:00 local time, 4 May" and "Start (local time): 18:00" the words only name the zone.
    if (!caption || (meaning === "clock" && NAMES_ZONE.test(text.slice(0, caption.index + caption[0].length))))
      continue;
    const from = caption.index + caption[0].length;
    const rest = text.slice(from).replace(timeWordsIn(language).namedDay, (day) => "0".repeat(day.length));
    const to = from + dateAtStart(rest, language).length;
    const date = text.slice(from, to);
    if (!(meaning === "clock" ? /\d/ : TIME_OF_DAY).test(date)) continue;
    const isDayKept = meaning === "updated" && !/:\d\d:\d\d/.test(date);
    return text.slice(0, from) + (isDayKept ? date.replace(TIME_OF_DAY, mask) : ` ${mask(date)}`) + text.slice(to);
  }
  return text;
}

function withoutCountdown(text: string, mask: Mask): string {
  const [caption] = text.matchAll(wordsFor("countdown"));
  const from = caption ? caption.index + caption[0].length : text.length;
  return text.slice(0, from).replace(TIME_TO_GO, mask) + text.slice(from).replace(TIME_LEFT, mask);
}

const isShort = (text: string): boolean =>
  text.length <= SHORT.characters && !(/[.!?。]$/.test(text) && wordsIn(text).length > SHORT.words);

function withoutViews(text: string, language: string | undefined, mask: Mask): string {
  const isCount = (part: string): boolean => {
    const [phrase, other] = phrasesIn(part.replace(/(?<=\d)(?:[km]\b| (?=\d{3}))/gi, ""), language);
    return !other && !!phrase?.meanings.includes("views");
  };
  // In a table, "10 visits" is what a ticket buys.
  const parts = text.includes(CELL_BORDER) ? [text] : text.split(/( [·•–—] )/);
  const outsideSentence = (words: string, at: number, part: string): string =>
    /(?:^| )(?![ap]m|ago|read)\p{Ll}+ $/u.test(part.slice(0, at)) ||
    /^ ?(?:\/|\p{Ll})/u.test(part.slice(at + words.length))
      ? words
      : mask(words);
  const masked = (part: string): string =>
    isCount(part) ? mask(part) : part.replace(wordsFor("viewed"), mask).replace(wordsFor("views"), outsideSentence);
  return parts.map(masked).join("");
}

function withoutAges(text: string, language: string | undefined, mask: Mask, isTime = false): string {
  const { shortAge, longAge, namedDay } = timeWordsIn(language);
  const recent = text.replace(shortAge, mask).replace(wordsFor("recently"), mask);
  if (!isShort(text)) return recent;
  const older = recent.replace(wordsFor("earlier"), mask).replace(longAge, mask);
  // "Closed today" is news.
  const isStamp = (["updated", "refreshed", "posted"] as const).some((meaning) => mentions(older, meaning));
  return isStamp || isTime ? older.replace(namedDay, mask) : older;
}

/** A block's text with what ticks in it masked. */
export function withoutTicking(text: string, language: string | undefined, mask: Mask): string {
  if (text.length > SHORT.characters || !isShort(text)) {
    const isStamp = (part: string): boolean =>
      part.length <= SHORT.characters && (wordsIn(part).length <= STAMP_WORDS || /\d:\d\d/.test(part));
    const parts = text.split(BORDER);
    if (parts.length > 1) return parts.map((part) => (isStamp(part) ? inLine(part, language, mask) : part)).join("");
  }
  return text.length > SHORT.characters ? text : inLine(text, language, mask);
}

function inLine(text: string, language: string | undefined, mask: Mask): string {
  const ageless = withoutAges(withoutClock(withoutCountdown(text, mask), language, mask), language, mask);
  const mayCount = /\d/.test(ageless) && isShort(text) && !ALLOWANCE.test(text);
  return (mayCount ? withoutViews(ageless, language, mask) : ageless).replace(REQUEST_ID, mask);
}

const isBareClock = (text: string, language?: string): boolean =>
  text.length <= SHORT.characters && RUNNING_TIME.test(text) && dateAtStart(text, language) === text;

export const hasWords = (text: string): boolean => !text.includes(MASK) || /[\p{L}\p{N}]/u.test(text);

export interface Masked {
  blocks: Block[];
  masked: { run: PageNode; words: string }[];
}

/** The blocks of some runs, without what their words or their elements' names say is ticking. */
export function maskedBlocks(page: Page, runs: PageNode[]): Masked {
  const { language } = hintsOf(page);
  const masked: Masked["masked"] = [];
  const maskAt = (run: PageNode): Mask => maskInto((words) => masked.push({ run, words }));
  const ticks = (node: PageNode): boolean =>
    node.end - node.start <= SHORT.characters &&
    (NAMED_TICKING.test(namesOf(node)) ||
      VIEWS_CLASS.test(node.attribute("class") ?? "") ||
      node.attribute("role") === "timer") &&
    !/\b(icon|fa|bi)\b/.test(namesOf(node));
  const ticking = inherited(page, (node) => (node.end > node.start && ticks(node)) || undefined);
  const textOf = (run: PageNode): string => {
    const text = shownText(page, run);
    if (ticking[run.order] && /\d/.test(text)) return maskAt(run)(text);
    if (run.parent?.tag === "label") return text.replace(SUM, maskAt(run));
    return run.parent?.tag === "time" ? withoutAges(text, language, maskAt(run), true) : text;
  };
  const all = blocksOf(page, runs, textOf);
  const clocks = all.filter(({ text }) => isBareClock(text, language));
  const blocks = all.map((block) => {
    const mask = maskAt(block.runs[0] as PageNode);
    const isClock = clocks.length <= MOST_BARE_CLOCKS && clocks.includes(block);
    const isWarning = block.runs[0]?.parent?.tag === "b" && PHP_WARNING.test(block.text);
    return { ...block, text: isClock || isWarning ? mask(block.text) : withoutTicking(block.text, language, mask) };
  });
  return { blocks: blocks.filter(({ text }) => hasWords(text)), masked };
}

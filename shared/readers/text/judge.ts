import { shareOf, sumBy } from "../../lists.ts";
import { breakage, doubt, type Finding, unusable } from "../../model/reading.ts";
import { wordsIn } from "../../rows/prose/words.ts";
import { quoted } from "../../text.ts";
import { says } from "../../values/words/lexicon.ts";
import { mentions } from "../../values/words/prose.ts";
import { hashOf, lengthOf, type TextMemory } from "./memory.ts";
import { mainTexts, type View } from "./view.ts";

// Whether a page that reads otherwise has been rewritten, or something else stands in its place.

export interface Reread {
  view: View;
  /** Undefined if the selector matches nothing. */
  texts: string[] | undefined;
  known: string[];
  memory: TextMemory;
  select: string | undefined;
  /** It has looked cut or replaced for days. */
  isBelieved: boolean;
}

export const NOT_FOUND = "not-found";
export const LED_AWAY = "led-away";

/** With less of its text than this, a page is in question. */
const ENOUGH_KEPT = 0.5;
/** A notice in the place of a page is no longer. */
const LONGEST_NOTICE = 1500;
/** In a text that is no longer, "Down for maintenance" may be the very news. */
const LONGEST_STATUS = 300;

/** A place in a template that no script has filled. */
const UNFILLED = /(?<!\$)\{\{ ?[\w.]+ ?\}\}|\[object Object\]/;

const pairsIn = (text: string): string[] => wordsIn(text).map((word, at, words) => `${words[at - 1] ?? ""} ${word}`);

/** The share of the known text that is still there, by its pairs of words. */
export function keptOf(known: string[], texts: string[]): number {
  const standing = new Set(texts);
  const lost = known.filter((text) => !standing.has(text));
  const had = new Set(known);
  const pairs = new Set(lost.length ? texts.filter((text) => !had.has(text)).flatMap(pairsIn) : []);
  const missing = sumBy(lost, (text) => text.length * (1 - shareOf(pairsIn(text), (pair) => pairs.has(pair))));
  return known.length ? 1 - missing / lengthOf(known) : 0;
}

const missing = (evidence: string): Finding => unusable("text-missing", evidence);

/** Many pages leave out end tags, so only one that stops sooner than it did, and lacks its last words, is cut. */
function isCut({ view: { end, isPlain }, texts = [], known, memory, isBelieved }: Reread): Finding | undefined {
  const last = texts.at(-1) ?? "";
  if (end.ended || isPlain !== memory.isPlain || last === known.at(-1)) return undefined;
  const evidence = last
    ? `The page is cut short after ${quoted(last.slice(-40))}.`
    : "The page is cut short before its text.";
  if (end.unclosed > memory.end.unclosed) return unusable("cut-short", evidence);
  const stopsInKnown = known.some((text, at) => text.startsWith(last) && (text !== last || at < known.length - 1));
  const isLikely = isPlain
    ? stopsInKnown && (memory.end.ended || !known.includes(last))
    : memory.end.ended && stopsInKnown;
  return isLikely && !isBelieved ? missing(evidence) : undefined;
}

/** Whether an address is that of the site's home page, or of a section that the other is in. */
function isAbove(address: string | undefined, own: string | undefined): boolean {
  if (!address || !own || !URL.canParse(address) || !URL.canParse(own)) return false;
  const [upper, lower] = [address, own].map((one) => {
    const { pathname, search } = new URL(one);
    return { path: pathname.replace(/\/(?:index\.\w+|home)?$/, ""), search };
  }) as [{ path: string; search: string }, { path: string; search: string }];
  const isHome = /^(\/[a-z]{2}([-_][a-z]{2})?)?$/i.test(upper.path);
  return upper.path === lower.path
    ? !!lower.search && !upper.search
    : isHome || lower.path.startsWith(`${upper.path}/`);
}

function isLedAway({ view, memory }: Reread): Finding | undefined {
  const address = (["url", "canonical"] as const).find((name) => isAbove(view[name], memory[name]));
  return address && unusable(LED_AWAY, `The page has given way to ${view[address]}, which lacks its text.`);
}

/** Whether the text around what a selector matches is still there. Undefined if there was none to go by. */
function keepsSurroundings({ view, memory }: Reread): boolean | undefined {
  const hashes = new Set(mainTexts(view).map(hashOf));
  return memory.beside.length > 2 ? shareOf(memory.beside, (hash) => hashes.has(hash)) >= ENOUGH_KEPT : undefined;
}

/** It is headed as it was or, around what a selector matches, reads as it did. */
function isSamePage(reread: Reread): boolean {
  const { view, memory } = reread;
  if (view.isPlain || memory.isPlain) return view.isPlain === memory.isPlain;
  if (keepsSurroundings(reread)) return true;
  return memory.heading ? view.heading === memory.heading : !view.heading && view.title === memory.title;
}

/** The page's heading and title and, if it is short, its lines, as far as they are new. */
function freshLines({ view, known, memory }: Reread, lines: string[]): string[] {
  const had = new Set([...known, memory.heading, memory.title].map(hashOf).concat(memory.apart));
  const isShort = lengthOf(mainTexts(view)) <= LONGEST_NOTICE;
  return [view.heading, view.title, ...(isShort ? lines : [])].filter((line) => line && !had.has(hashOf(line)));
}

/** A page that says that it is missing, out of order or shut, in words that the known one did not have. */
function isNotice(reread: Reread): Finding | undefined {
  const { view, known, memory } = reread;
  const { language, isPlain } = view;
  const isSame = known.length > 0 && isSamePage(reread);
  // On these two, an outage may be the very news.
  const isStatusPage = isSame && mentions(`${memory.heading} ${memory.title}`, "status");
  const isStatusLine = isSame && memory.length <= LONGEST_STATUS && keepsSurroundings(reread) !== false;
  const saying = (rule: string, line: string | undefined): Finding | undefined =>
    line ? unusable(rule, `In place of its text the page says ${quoted(line)}.`) : undefined;
  const isAbsent = (line: string): boolean =>
    says(line, "notFound", language) || /^(?:error )?(?:404|410)\b/i.test(line);
  const isDown = (line: string): boolean =>
    mentions(line, "error") || says(line, "loading", language) || (!isStatusLine && mentions(line, "outage"));
  const isRefusal = (line: string): boolean =>
    mentions(line, "refusal") || says(line, "botCheck", language) || (!isPlain && mentions(line, "consent"));
  const fresh = isStatusPage ? [] : freshLines(reread, mainTexts(view));
  const absent = isStatusLine && !isPlain ? undefined : saying(NOT_FOUND, fresh.find(isAbsent));
  if (absent || lengthOf(mainTexts(view)) > 2 * LONGEST_NOTICE) return absent;
  const anywhere =
    isSame && !isPlain
      ? []
      : freshLines(
          reread,
          view.blocks.map(({ text }) => text),
        );
  const shut = fresh.find((line) => mentions(line, "paywall")) ?? anywhere.find(isRefusal);
  return saying("outage", fresh.find(isDown)) ?? saying("shut-out", shut);
}

/** Little is new but a notice of an error or a paywall, which stands in the place of some of the text. */
function isPartMissing({ view, texts = [], known, memory, isBelieved }: Reread): Finding | undefined {
  if (isBelieved || memory.length <= LONGEST_STATUS || mentions(`${memory.heading} ${memory.title}`, "status"))
    return undefined;
  const [had, has] = [new Set(known), new Set(texts)];
  const [fresh, lost] = [texts.filter((text) => !had.has(text)), known.filter((text) => !has.has(text))];
  if (!lost.length || lengthOf(fresh) > LONGEST_STATUS) return undefined;
  // "Sold out, try again next year" is news.
  const isFailure = (line: string): boolean =>
    mentions(line.replace(/try again/gi, ""), "error") ||
    mentions(line, "paywall") ||
    (wordsIn(line).length <= 3 && says(line, "loading", view.language));
  const isStandIn = (line: string): boolean =>
    (isFailure(line) && !lost.some(isFailure) && keptOf([line], lost) < ENOUGH_KEPT) ||
    (UNFILLED.test(line) && !known.some((text) => UNFILLED.test(text)));
  const notice = fresh.find(isStandIn);
  return notice ? missing(`In place of a part of its text the page says ${quoted(notice)}.`) : undefined;
}

/** Little stands where the text was, and nothing says that it is meant so. */
function isReplaced(reread: Reread): Finding | undefined {
  const { view, texts = [], known, memory, select } = reread;
  const had = new Set(known);
  const fresh = texts.filter((text) => !had.has(text));
  const isSame = isSamePage(reread);
  // A page that has lost its end may be half built. One that has its end and lacks a part has been edited.
  const isEdited = select || memory.length <= LONGEST_STATUS || (!view.isPlain && texts.at(-1) === known.at(-1));
  if (!fresh.length && !(isSame && isEdited))
    return missing("The page lacks most of its text, and has nothing in its place.");
  const hashes = new Set(view.blocks.map(({ text }) => hashOf(text)));
  const isUnframed = memory.apart.length > 0 && !memory.apart.some((hash) => hashes.has(hash));
  const isLittle = lengthOf(texts) < Math.min(LONGEST_NOTICE, isUnframed ? Infinity : memory.length / 2);
  const isOtherKind = view.isPlain !== memory.isPlain;
  const isUnsigned = view.isPlain ? memory.length > LONGEST_STATUS : !isSame;
  return isOtherKind || (isLittle && isUnsigned)
    ? missing(`In place of its text the page has ${quoted(fresh.join(" "))}.`)
    : undefined;
}

export const selectorLost = (select: string): Finding =>
  breakage("selector-lost", `The selector ${quoted(select)} matches nothing on the page.`);

/** What speaks against taking a page's text as it is, if anything does. */
export function findingOn(reread: Reread, kept: number): Finding | undefined {
  const { texts, known, select, isBelieved, view } = reread;
  if (!view.blocks.length) return unusable("no-text", "The page has no text.");
  const cut = isCut(reread);
  if (cut || (texts && kept >= ENOUGH_KEPT)) return cut ?? isPartMissing(reread);
  const away = isLedAway(reread) ?? isNotice(reread);
  if (away || !texts) return away ?? selectorLost(select as string);
  const replaced = isBelieved || !known.length ? undefined : isReplaced(reread);
  const isRewritten = lengthOf(known) > LONGEST_STATUS || (!texts.length && known.length > 0);
  return replaced ?? (isRewritten ? doubt("text-rewritten", "Most of the text has changed.") : undefined);
}

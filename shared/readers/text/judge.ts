import { shareOf } from "../../lists.ts";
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

const pairsIn = (text: string): string[] => wordsIn(text).map((word, at, words) => `${words[at - 1] ?? ""} ${word}`);

/** The share of the known text that is still there, by its pairs of words. */
export function keptOf(known: string[], texts: string[]): number {
  const standing = new Set(texts);
  const lost = known.filter((text) => !standing.has(text));
  const had = new Set(known);
  const pairs = new Set(lost.length ? texts.filter((text) => !had.has(text)).flatMap(pairsIn) : []);
  const missing = lost.reduce(
    (sum, text) => sum + text.length * (1 - shareOf(pairsIn(text), (pair) => pairs.has(pair))),
    0,
  );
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

/** It is headed as it was or, around what a selector matches, reads as it did. */
function isSamePage({ view, memory }: Reread): boolean {
  if (view.isPlain || memory.isPlain) return view.isPlain === memory.isPlain;
  const hashes = new Set(mainTexts(view).map(hashOf));
  if (memory.beside.length > 1 && shareOf(memory.beside, (hash) => hashes.has(hash)) >= ENOUGH_KEPT) return true;
  return memory.heading ? view.heading === memory.heading : !view.heading && view.title === memory.title;
}

/** A page that says that it is missing or out of order, in words that the known one did not have. */
function isNotice(reread: Reread): Finding | undefined {
  const { view, known, memory } = reread;
  const had = new Set([...known, memory.heading, memory.title].map(hashOf).concat(memory.apart));
  const main = mainTexts(view);
  const lines = [view.heading, view.title, ...(lengthOf(main) <= LONGEST_NOTICE ? main : [])];
  const fresh = lines.filter((line) => line && !had.has(hashOf(line)));
  const isStatusPage = memory.length <= LONGEST_STATUS || mentions(`${memory.heading} ${memory.title}`, "status");
  const isStatus = isStatusPage && known.length > 0 && isSamePage(reread);
  const absent = fresh.find((line) => says(line, "notFound", view.language) || /^(?:error )?(?:404|410)\b/i.test(line));
  if (absent && !(isStatus && !view.isPlain))
    return unusable(NOT_FOUND, `In place of its text the page says ${quoted(absent)}.`);
  const isLong = lengthOf(main) > 2 * LONGEST_NOTICE;
  const isDown = (line: string): boolean =>
    !isStatus && (mentions(line, "outage") || says(line, "loading", view.language));
  const mayRefuse = view.isPlain || !isSamePage(reread);
  const isRefusal = (line: string): boolean =>
    mayRefuse && (mentions(line, "refusal") || says(line, "botCheck", view.language));
  const down = fresh.find(isDown) ?? fresh.find(isRefusal);
  return down && !isLong ? unusable("outage", `In place of its text the page says ${quoted(down)}.`) : undefined;
}

/** Little stands where the text was, and nothing says that it is meant so. */
function isReplaced(reread: Reread): Finding | undefined {
  const { view, texts = [], known, memory, select } = reread;
  const had = new Set(known);
  const fresh = texts.filter((text) => !had.has(text));
  const isSame = isSamePage(reread);
  if (!fresh.length && !(isSame && (select || memory.length <= LONGEST_STATUS)))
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
  if (cut || (texts && kept >= ENOUGH_KEPT)) return cut;
  const away = isLedAway(reread) ?? isNotice(reread);
  if (away || !texts) return away ?? selectorLost(select as string);
  const replaced = isBelieved || !known.length ? undefined : isReplaced(reread);
  const isRewritten = lengthOf(known) > LONGEST_STATUS || (!texts.length && known.length > 0);
  return replaced ?? (isRewritten ? doubt("text-rewritten", "Most of the text has changed.") : undefined);
}

import { escapedForRegExp } from "../../../model/text-pattern.ts";
import type { Span } from "../../../text.ts";
import type { Cut } from "../wrapper/wrapper.ts";

const NUMBER = String.raw`(?<!\d)\d{1,30}(?:[.,]\d{1,30}|\s\d{3}){0,8}(?!\d)`;
const compiled = new Map<string, RegExp>();

function patternFor(literal: string, isShape: boolean): RegExp {
  const key = `${isShape}${literal}`;
  let pattern = compiled.get(key);
  if (!pattern) {
    const parts = literal.split("{n}").map((part) => escapedForRegExp(part).replaceAll(" ", "\\s"));
    const source = parts.join(NUMBER);
    pattern = new RegExp(isShape ? String.raw`(?<!\d[.,-]?)${source}(?![.,-]?\d)` : source, "gu");
    if (compiled.size > 2000) compiled.clear();
    compiled.set(key, pattern);
  }
  return pattern;
}

function matchesOf(literal: string, text: string, isShape = false): Span[] {
  return Array.from(text.matchAll(patternFor(literal, isShape)), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** The stretch of `text` that a cut gives, without white space at its ends. */
export function applyCut(cut: Cut, text: string): Span | undefined {
  const span = cut.shape ? matchesOf(cut.shape, text, true).at(cut.nth) : betweenBorders(cut, text);
  if (!span) return undefined;
  const piece = text.slice(span.start, span.end);
  const start = span.end - piece.trimStart().length;
  const end = span.start + piece.trimEnd().length;
  return end > start ? { start, end } : undefined;
}

function betweenBorders({ before, after, nth, countsAfter, strict }: Cut, text: string): Span | undefined {
  const starts = before ? matchesOf(before, text).map(({ end }) => end) : [0];
  const ends = after ? matchesOf(after, text).map(({ start }) => start) : [text.length];
  const [first, last] = strict ? [undefined, undefined] : [0, text.length];
  let start: number | undefined;
  let end: number | undefined;
  if (countsAfter) {
    end = ends.at(nth) ?? last;
    start = starts.findLast((at) => at < (end ?? 0)) ?? first;
  } else {
    start = starts.at(nth) ?? first;
    end = ends.find((at) => at > (start ?? text.length)) ?? last;
  }
  return start === undefined || end === undefined ? undefined : { start, end };
}

/** Border text in pieces: numbers, words and single signs, each with the white space on the value's side. */
export function borderTokens(text: string, side: "before" | "after"): string[] {
  const general = text.replace(/\d+(?:[.,]\d+)*/g, "\0");
  const tokens = general.match(side === "before" ? /(?:\p{L}+|\S)\s?|\s/gu : /\s?(?:\p{L}+|\S)|\s/gu) ?? [];
  const nearestFirst = side === "before" ? tokens.reverse() : tokens;
  return nearestFirst.map((token) => token.replace("\0", "{n}"));
}

const stem = (token: string | undefined): string | undefined =>
  token
    ?.trim()
    .toLowerCase()
    .replace(/(?<=\p{L}{3})s$/u, "")
    .slice(0, 4);

/** How many tokens of the cut's borders stand around a span, counting outward until one differs. */
export function borderAgreement(cut: Cut, text: string, span: Span): { before: number; after: number } {
  const agree = (side: "before" | "after", actual: string): number => {
    const wanted = cut[side] ? borderTokens(cut[side].replaceAll("{n}", "0"), side) : [];
    const found = wanted.length ? borderTokens(actual, side) : [];
    const differs = wanted.findIndex((token, index) => stem(token) !== stem(found[index]));
    return differs < 0 ? wanted.length : differs;
  };
  return {
    before: agree("before", text.slice(Math.max(0, span.start - 40), span.start)),
    after: agree("after", text.slice(span.end, span.end + 40)),
  };
}

import { sum } from "../../../lists.ts";
import type { Span } from "../../../text.ts";
import { applyCut, borderAgreement, borderTokens } from "../contexts/cut.ts";
import { formOf, withoutNumbers } from "../contexts/features.ts";
import type { Cut } from "../wrapper/wrapper.ts";

/** An element's text, and where in it the value stands. */
export interface Sample extends Span {
  text: string;
}

const BORDER_TOKENS = 3;
const NTHS = [0, -1, 1, 2, -2, 3];

const pieceOf = ({ text, start, end }: Sample): string => text.slice(start, end);

function tokensBeside({ text, start, end }: Sample, side: "before" | "after"): string[] {
  const border = side === "before" ? text.slice(Math.max(0, start - 60), start) : text.slice(end, end + 60);
  return borderTokens(border, side).slice(0, BORDER_TOKENS);
}

const joined = (tokens: string[], side: "before" | "after"): string =>
  (side === "before" ? tokens.toReversed() : tokens).join("");

/** The paper's generalisation of border text: the suffix, or prefix, that all samples share. */
function commonBorder(samples: Sample[], side: "before" | "after"): string | undefined {
  const [first = [], ...others] = samples.map((sample) => tokensBeside(sample, side));
  const differs = first.findIndex((token, at) =>
    others.some((tokens) => tokens[at]?.replace(/s$/, "") !== token.replace(/s$/, "")),
  );
  return joined(differs < 0 ? first : first.slice(0, differs), side) || undefined;
}

/** For prices and numbers, which end by themselves: the borders only say which of several is meant. */
export function learnFigureCut(samples: Sample[], figuresIn: (text: string) => Span[]): Cut | undefined {
  const [before, after] = [commonBorder(samples, "before"), commonBorder(samples, "after")];
  const cut: Cut = { before, after, nth: 0 };
  const places = samples.map((sample) => {
    const all = figuresIn(sample.text);
    const agreement = (span: Span): number =>
      Object.values(borderAgreement(cut, sample.text, span)).reduce((a, b) => a + b);
    const alike = all.filter((span) => agreement(span) >= agreement(sample));
    const index = Math.max(
      0,
      alike.findIndex(({ start, end }) => start < sample.end && sample.start < end),
    );
    return { index, fromEnd: index - alike.length, hasRivals: all.length > 1, hasLookAlikes: alike.length > 1 };
  });
  const [first] = places.filter(({ hasLookAlikes }) => hasLookAlikes);
  if (first) cut.nth = places.every(({ index }) => index === first.index) ? first.index : first.fromEnd;
  const named = /[\p{L}\p{Sc}%]/u.test(`${before ?? ""}${after ?? ""}`.replaceAll("{n}", ""));
  if (named && !first && places.some(({ hasRivals }) => hasRivals)) cut.strict = true;
  return before || after || cut.nth ? cut : undefined;
}

/**
 * Of the cuts that give every sample's value, takes the one that does best on `others`: the text of the same
 * element in the other records. Undefined when every value is its element's whole text, or when no cut fits.
 */
export function learnTextCut(samples: Sample[], others: string[]): Cut | undefined {
  if (samples.every(({ text, start, end }) => end - start === text.length)) return undefined;
  const fitting = candidateCuts(samples).filter((cut) => samples.every((sample) => gives(cut, sample)));
  const values = samples.map(pieceOf);
  const borders: Cut = { before: commonBorder(samples, "before"), after: commonBorder(samples, "after"), nth: 0 };
  const merit = (cut: Cut): number => {
    const found = others.slice(0, 60).map((text) => {
      const span = applyCut(cut, text);
      if (!span) return 0;
      const { before, after } = borderAgreement(borders, text, span);
      return resemblance(text.slice(span.start, span.end), values, before + after > 0) + 0.2 * (before + after);
    });
    return sum(found) + simplicity(cut);
  };
  return fitting.map((cut) => ({ cut, merit: merit(cut) })).sort((a, b) => b.merit - a.merit)[0]?.cut;
}

export function gives(cut: Cut | undefined, sample: Sample): boolean {
  const span = cut ? applyCut(cut, sample.text) : { start: 0, end: sample.text.length };
  return span?.start === sample.start && span.end === sample.end;
}

function candidateCuts(samples: Sample[]): Cut[] {
  const cuts: Cut[] = [];
  const shape = withoutNumbers(pieceOf(samples[0] as Sample));
  if (shape.includes("{n}") && shape.length <= 30) cuts.push(...NTHS.map((nth) => ({ shape, nth })));
  for (const before of bordersToTry(samples, "before")) {
    for (const after of bordersToTry(samples, "after")) {
      for (const strict of [true, undefined]) {
        if (before) cuts.push(...NTHS.map((nth) => ({ before, after, nth, strict })));
        if (after) cuts.push(...NTHS.map((nth) => ({ before, after, nth, countsAfter: true, strict })));
      }
    }
  }
  return cuts;
}

function bordersToTry(samples: Sample[], side: "before" | "after"): (string | undefined)[] {
  const tokens = samples.map((sample) => tokensBeside(sample, side)).find(({ length }) => length > 0) ?? [];
  const borders = tokens.map((_, index) => joined(tokens.slice(0, index + 1), side));
  const space = side === "before" ? borders[0]?.at(-1) : borders[0]?.[0];
  if (space?.trim() === "") borders.push(space);
  // Where a sign is followed by a space in every row, the space belongs to the border: `. ` is not the dot in `3.5`.
  if (side === "after" && tokens[1]?.startsWith(" ")) borders.push(`${tokens[0]} `);
  return borders.length ? [...new Set(borders)] : [undefined];
}

/** Breaks ties: a shape, then borders that are counted from an end, that must be there and that say more. */
function simplicity({ shape, before = "", after = "", nth, strict }: Cut): number {
  const signs = `${before}${after}`.replace(/\p{L}|\{n\}/gu, "").length;
  const hasLetters = /\p{L}/u.test((shape ?? "").replaceAll("{n}", ""));
  const kind = shape ? (hasLetters || shape !== "{n}" ? 0.5 : 0) : (strict ? 0.1 : 0) + Math.min(signs, 6) * 0.03;
  const isCaptioned = /[:：]\s?$/.test(before) && !after;
  return kind + (isCaptioned ? 0.6 : 0) + (`${before}${after}`.includes("\n") ? 0.1 : 0) - NTHS.indexOf(nth) * 0.02;
}

function resemblance(value: string, examples: string[], isBordered: boolean): number {
  const lengths = examples.map(({ length }) => length);
  const isBalanced = (text: string): boolean => text.split("(").length === text.split(")").length;
  const alike =
    examples.some((example) => formOf(example) === formOf(value) || (/\d/.test(example) && /\d/.test(value))) &&
    value.length <= 4 * Math.max(...lengths) &&
    (isBalanced(value) || !examples.every(isBalanced));
  // Figures that all have one unit or one build are not like a figure with another, unless its borders vouch for it.
  const unitsOf = (text: string): string[] => (text.match(/\p{L}+/gu) ?? []).map((word) => word.slice(0, 4));
  const [shape = "", other] = new Set(examples.map(withoutNumbers));
  const isFigure = examples.length > 1 && !other && shape.includes("{n}");
  const units = unitsOf(shape.replaceAll("{n}", " "));
  const isOtherKind = units.length
    ? !unitsOf(value).some((unit) => units.includes(unit))
    : withoutNumbers(value).split("{n}").length > shape.split("{n}").length;
  if (!alike || (isFigure && isOtherKind && !isBordered)) return -1.5;
  const signsOf = (text: string): string[] => text.match(/[\n|·•:;]| [-–/] /g) ?? [];
  const known = new Set(examples.flatMap(signsOf));
  return signsOf(value).every((sign) => known.has(sign)) ? 1 : 0.7;
}

import { gtin14, isGlobal } from "../values/gtin.ts";
import { foldedName, MAX_NAME_LENGTH, type Measure, measuresIn } from "../values/measures.ts";
import type { Term, Vocabulary } from "./vocabulary.ts";
import { FILLERS, FOR, MEANINGS, SHOP_WORDS, SIZE_LABELS, SIZES, type Trait } from "./words.ts";

export interface Item {
  name: string;
  brand?: string | undefined;
  model?: string | undefined;
  gtin?: string | undefined;
}

/** What is compared of an item. */
export interface Profile {
  gtin: string | undefined;
  /** The letters and digits of these two fields; empty if there are none. */
  brand: string;
  model: string;
  /** Each word and number once, in order. */
  words: Term[];
  /** How many of the words come before the first separator. */
  lead: number;
  /** The words that say which product it is: all but what looks like the shop's own. */
  core: Term[];
  coreLetters: string;
  /** The words of a part of the name that lists several colours, such as "Storm Blue/White". */
  colourway: Term[];
  /** Each two neighbouring words joined, since others write them as one. */
  joined: Term[];
  /** What may be part numbers, without their punctuation. */
  codes: Term[];
  /** All three fields, and their letters and digits alone. */
  text: string;
  letters: string;
  /** The name is too long to be read to its end. */
  isCut: boolean;
  measures: Measure[];
  traits: Partial<Record<Trait | "size", string[]>>;
  /** The words just after "for". */
  fits: Term[];
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Hangul}`;
const PIECE = new RegExp(
  String.raw`\d+(?:[.,]\d{1,2}(?![.,]?\d))?|[${UNSPACED}]+|(?:(?![${UNSPACED}])[\p{L}\p{M}])+`,
  "gu",
);
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const UNSPACED_MEANING = new RegExp([...MEANINGS.keys()].filter((word) => IS_UNSPACED.test(word)).join("|"), "g");
const CHUNK = /[a-z\d]+(?:[-./][a-z\d]+)*|(?<=\b\d{6}) \d{3}\b/g;
const NO_CODE =
  /^(?:\d+(?:st|nd|rd|th|p|k|x)|[\d.]+(?:[x/][\d.]+)+[a-z]{0,2}|f\/?\d[\d.-]*[a-z]?|\d+\.\d+|\d+-[a-z]{3,}.*|[a-z]{4,}\d[a-z]{4,})$/;
/** Years, and standards that the products of many makers meet. */
const STANDARD =
  /^(?:(?:19|20)\d\d|\d+s|\din\d|(?:spf|ipx?|cat|usb|ddr|lga|uv|hdmi|wifi|pcie|sata|gu|din|iso|omega|size|no|uk|eu|us)\d{1,4}[a-z]?)$/;
const BAR = /\||(?<!\d ?)"|" "/g;
const DASH = / [–—-] /;
const SEPARATOR = new RegExp(`${BAR.source}|${DASH.source}`, "g");
/** A separator that comes sooner follows the brand. */
const MIN_LEAD_LENGTH = 12;
/** So few words after a bar may name a variant. */
const MAX_LABEL_WORDS = 2;
const PRICE = /[€$£] ?\d+(?:[.,]\d\d)?|\d+(?:[., ]\d\d)? ?€/g;
const NUMBERED_SIZE = new RegExp(
  String.raw`(?<![a-zа-я])(?:${SIZE_LABELS.join("|")})[.:]? ?(\d{1,2}(?:[.,]5)?)(?!\d)`,
  "g",
);
const LETTERED_SIZE = /(?<=^|[ (,/])(?:\d?x*-?)[a-z]{1,8}(?=$|[ ),/])/g;
const NO_BRAND = /^(?:generic|unbranded|nobrand|noname|none|unknown|na|null)$/;

const squashed = (text: string): string => text.replace(/[^\p{L}\p{M}\d]/gu, "");
const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];

function readable(text = ""): string {
  return foldedName(text)
    .replace(/(?<=[a-z])[' ] ?\u0301?(?<=' ?)s\b/g, "s")
    .replace(/(?<=[a-z\d])\+(?![a-z\d])/g, " plus")
    .replace(/\b(pre|second|open|b)[ -](owned|hand|box|ware)\b/g, "$1$2")
    .replace(/\b(?:extra|x)[ -](large|small)\b/g, "x$1")
    .replace(/\bakku-(?=[a-z])/g, "akku")
    .replace(PRICE, " ");
}

/** A script without spaces is cut into overlapping pairs of characters. */
function wordsOfPiece(piece: string): string[] {
  if (piece.charCodeAt(0) <= 57) return [piece.replace(",", ".").replace(/\.0$/, "")];
  if (piece.charCodeAt(0) < 0xe00 || !IS_UNSPACED.test(piece)) return [MEANINGS.get(piece)?.word ?? piece];
  const meanings = (piece.match(UNSPACED_MEANING) ?? []).map((word) => MEANINGS.get(word)?.word ?? word);
  const runs = piece.split(UNSPACED_MEANING).map((run) => [...run]);
  return [
    ...runs.flatMap((run) => (run.length < 2 ? run : run.slice(1).map((next, at) => run[at] + next))),
    ...meanings,
  ];
}

const wordsIn = (text: string): string[] => (text.match(PIECE) ?? []).flatMap(wordsOfPiece);

/** In the base unit, unless that is of another system of units. */
export const bareNumber = ({ amount, factor }: Measure): string =>
  String(Number.isInteger(factor) ? amount : Number((amount / factor).toPrecision(5)));

/** The text with each measure as a bare number, so that "0,33 l" reads as "330 ml" does. */
function withBareMeasures(text: string, measures: Measure[]): string {
  let [result, from] = ["", 0];
  for (const measure of measures) {
    result += `${text.slice(from, measure.start)} ${measure.times ?? ""} ${bareNumber(measure)} `;
    from = measure.end;
  }
  return (result + text.slice(from)).replace(/(?<=\d ?)x(?= ?\d)/g, " ");
}

function codesIn(text: string, measures: Measure[]): string[] {
  const codes: string[] = [];
  for (const { 0: chunk, index } of text.matchAll(CHUNK)) {
    if (chunk.length < 2 || !/\d/.test(chunk) || NO_CODE.test(chunk)) continue;
    const measure = measures.find(({ start, end }) => start < index + chunk.length && index < end);
    if (measure && !/[a-z].*\d|\d{4}/.test(text.slice(index, measure.start))) continue;
    const code = squashed(chunk);
    if (chunk[0] === " ") codes.push(`${codes.pop() ?? ""}${code}`);
    else if (code.length >= (/[a-z]/.test(code) ? 3 : 4) && !STANDARD.test(code)) codes.push(code);
  }
  return codes;
}

function traitsOf(words: string[], bare: string): Profile["traits"] {
  const traits: Profile["traits"] = {};
  const add = (trait: keyof Profile["traits"], value: string) => {
    traits[trait] = distinct([...(traits[trait] ?? []), value]);
  };
  for (const word of words) {
    const meaning = MEANINGS.get(word);
    if (meaning) add(meaning.trait, word);
  }
  for (const [, size = ""] of bare.matchAll(NUMBERED_SIZE)) add("size", size.replace(",", "."));
  for (const word of bare.match(LETTERED_SIZE) ?? []) {
    const size = SIZES.get(word);
    if (size) add("size", size);
  }
  return traits;
}

const before = (text: string, separator: RegExp): string =>
  text.slice(0, [...text.matchAll(separator)].find(({ index }) => index > MIN_LEAD_LENGTH)?.index);

const isShops = (words: string[]): boolean => words.some((word) => SHOP_WORDS.has(word));

/** After a dash comes a variant, unless the words are a shop's. After a bar comes the shop, unless they are very few. */
function coreOf(text: string): string[] {
  const head = before(text, BAR);
  const [first = [], ...parts] = head.split(DASH).map(wordsIn);
  const labels = text
    .slice(head.length)
    .split("|")
    .slice(1)
    .map(wordsIn)
    .filter((words) => words.length <= MAX_LABEL_WORDS);
  return [first, ...[...parts, ...labels].filter((words) => !isShops(words))].flat();
}

function colourwayOf(text: string): string[] {
  const parts = before(text, BAR)
    .split(/ [–—-]|[–—-] /)
    .slice(1)
    .map(wordsIn);
  return parts.find((words) => words.filter((word) => MEANINGS.get(word)?.trait === "colour").length > 1) ?? [];
}

function globalGtin(text: string | undefined): string | undefined {
  const code = text && gtin14(text);
  return code && isGlobal(code) ? code : undefined;
}

export function profileOf(item: Item, vocabulary: Vocabulary): Profile {
  const terms = (texts: string[]) => distinct(texts).map((text) => vocabulary.term(text));
  const [name, model] = [readable(item.name), readable(item.model)];
  const given = readable(item.brand);
  const brand = NO_BRAND.test(squashed(given)) ? "" : given;
  const text = `${brand} ${name} ${model}`;
  const measures = measuresIn(name);
  const bare = withBareMeasures(name, measures);
  const named = wordsIn(bare);
  const telling = (words: string[]) => words.filter((word) => !FILLERS.has(word));
  const words = telling([...wordsIn(brand), ...named]);
  const forAt = named.findIndex((word) => FOR.has(word));
  const isModelCode =
    /\d/.test(model) && squashed(model).length >= 3 && model.split(" ").length <= 3 && !/(?:^| )[a-z]{5,} /.test(model);
  return {
    gtin: globalGtin(item.gtin),
    brand: squashed(brand),
    model: squashed(model),
    words: terms(isModelCode ? words : [...words, ...telling(wordsIn(model))]),
    lead: distinct(telling([...wordsIn(brand), ...wordsIn(before(bare, SEPARATOR))])).length,
    coreLetters: squashed(`${before(name, BAR)}${model}`),
    core: terms(telling([...wordsIn(brand), ...coreOf(bare)])),
    colourway: terms(colourwayOf(bare)),
    joined: terms(words.slice(1).map((word, at) => words[at] + word)),
    codes: terms([...(isModelCode ? [squashed(model)] : []), ...codesIn(name, measures)]),
    text,
    letters: squashed(text),
    isCut: item.name.length > MAX_NAME_LENGTH,
    measures,
    traits: traitsOf(named, bare),
    fits: forAt < 0 ? [] : terms(telling(named.slice(forAt + 1, forAt + 5))),
  };
}

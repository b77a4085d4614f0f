import { InputError } from "../../errors.ts";
import { readAmounts } from "../../values/amounts.ts";
import { currenciesOf } from "../../values/currencies.ts";
import { readWritten, type WrittenNumber } from "../../values/decimal.ts";
import { findNumbers } from "../../values/number.ts";
import { foldText } from "../../values/text.ts";
import type { Field } from "../../values/value.ts";
import type { Bound, RuleFields, StockFields } from "./rule.ts";

const QUOTED = `"[^"]*"|“[^”]*”|(?<=^|\\s)'[^']*'(?=\\s|$)`;
const CONDITION = /^(.+?)(?: ?[<>=≤≥]| (?:is|contains|includes|excludes|below|under|above|over|at|down|up|changed)\b)/i;
const HAPPENING = /^(?:back in stock|lowest price)$/i;
const STOCK_NAME = /stock|availab/i;

const unquoted = (text: string): string => (/^(".*"|“.*”|'.*')$/.test(text) ? text.slice(1, -1) : text);

/** As long as the text, with no word within quotes that could be taken for a part of the rule. */
export const withQuotesMasked = (text: string): string =>
  text.replace(new RegExp(QUOTED, "g"), (part) => part[0] + "x".repeat(part.length - 2) + part.at(-1));

/** Splits at a word, except within quotes. */
export function splitAt(text: string, word: string): string[] {
  const cuts = [...text.matchAll(new RegExp(`${QUOTED}|(,? (?:${word}) )`, "gi"))].filter(([, cut]) => cut);
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, at) => text.slice(start, cuts[at]?.index));
}

/** The texts of which any will do. One that reads as a condition would be looked for in vain, so it is refused. */
export function textsIn(words: string, { fields }: RuleFields): string[] {
  const texts = splitAt(words, "or").flatMap((one) => (unquoted(one) === one ? one.split(", ") : one));
  const isCondition = (text: string): boolean => {
    const [, name] = CONDITION.exec(text) ?? [];
    return !!name && [...fields.map((field) => field.name), "price"].some((one) => foldName(one) === foldName(name));
  };
  const stray = texts.slice(1).find((text) => isCondition(text) || HAPPENING.test(text));
  if (stray) throw new InputError(`"or" joins texts, not conditions. Give "${stray}" a rule of its own, or quote it.`);
  const spaced = texts.map((text) => spacedFold(unquoted(text)));
  if (spaced.includes("")) throw new InputError("The text to look for is empty.");
  return spaced;
}

export const spacedFold = (text: string): string => text.split(/\s+/).map(foldText).filter(Boolean).join(" ");

const foldName = (text: string): string => foldText(text).replace(/[_-]/g, "");

/** `price` also names a watch's only current price, and `stock` its availability, whatever they are called. */
export function ruleField(typed: string, { fields, prices, isUntyped }: RuleFields): Field {
  const name = unquoted(typed);
  const found =
    fields.find((field) => field.name === name) ?? fields.find((field) => foldName(field.name) === foldName(name));
  if (found) return found;
  if (foldName(name) === "price") {
    if (prices.length === 1 || isUntyped) return { name: prices[0] ?? name, type: "money" };
    if (prices.length) throw new InputError(`"${name}" could be ${prices.join(" or ")}. Name the one that you mean.`);
  }
  const [stock, other] = foldName(name) === "stock" ? fields.filter((field) => STOCK_NAME.test(field.name)) : [];
  if (stock && !other) return stock;
  throw new InputError(`There is no field "${name}". The fields are ${fields.map((field) => field.name).join(", ")}.`);
}

export function numericField(typed: string, vocabulary: RuleFields): Field {
  const field = ruleField(typed, vocabulary);
  if (field.type === "link") throw new InputError(`"${field.name}" is a link, which has no number to compare.`);
  return field;
}

export function stockFields(typed: string | undefined, vocabulary: RuleFields): StockFields {
  const { fields, key, ignore, silenceIsStock } = vocabulary;
  const named = typed ? [ruleField(typed, vocabulary)] : fields.filter(({ name }) => STOCK_NAME.test(name));
  const texts = fields.filter(({ name, type }) => type === "text" && ![...key, ...ignore].includes(name));
  const names = (named.length ? named : texts).map(({ name }) => name);
  if (!names.length)
    throw new InputError('No field says whether a row is in stock. Give the watch one, as in "stock=Sold out".');
  return { names, silenceIsStock };
}

export function boundOf(text: string, field: Field): Bound {
  const [amount] = readAmounts(text);
  if (amount?.symbol && amount.start === 0 && amount.end === text.length)
    return { size: sizeOf(amount.written), currencies: currenciesOf(amount.symbol) };
  const scaled = readWritten(text);
  if (scaled && /k$/i.test(text)) return { size: sizeOf(scaled) };
  const [span, second] = findNumbers(text.replace(/(?<=\p{L})[23²³]$/u, ""));
  const written = span?.start === 0 && !second && readWritten(text.slice(0, span.end));
  const unit = text.slice(span?.end).trim();
  if (!written || /\s/.test(unit.replace(/^(?:sq\.?|square) /i, "")) || (unit && field.type === "money"))
    throw new InputError(`"${text}" is not an amount. Write a number, with a currency or a unit if you like.`);
  return { size: sizeOf(written), unit: foldText(unit) || undefined };
}

function sizeOf({ value, doubt }: WrittenNumber): number {
  if (!doubt || (doubt.mark === "," && value.endsWith("00"))) return Number(value);
  throw new InputError(
    `The number could be ${value} or ${doubt.value}. Write ${value} for the whole number, or ${doubt.value}0 for the fraction.`,
  );
}

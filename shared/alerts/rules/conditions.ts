import { foldText } from "../../values/text.ts";
import { type Row, textOf, type Value } from "../../values/value.ts";
import { currenciesIn, sizeIn } from "./measure.ts";
import type { Operator, Rule, RuleComparison, RuleCondition } from "./rule.ts";
import { isInStock } from "./stock.ts";
import { spacedFold } from "./terms.ts";

const COMPARE: Record<Operator, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export const meetsConditions = ({ conditions }: Rule, row: Row | null): boolean =>
  !!row && conditions.every((condition) => holds(condition, row));

function holds(condition: RuleCondition, row: Row): boolean {
  if (condition.kind === "compare") return compares(condition, row);
  if (condition.kind === "inStock") return isInStock(row, condition.stock) === !condition.negated;
  const { kind, field, texts, negated } = condition;
  return texts.some((wanted) => (kind === "is" ? equals : contains)(row[field], wanted)) !== negated;
}

/** `rooms is 3` also holds of `3 rooms`. */
const equals = (value: Value | undefined, wanted: string): boolean =>
  foldText(textOf(value)) === foldText(wanted) || (/^[1-9]\d{0,5}$/.test(wanted) && sizeIn(value) === Number(wanted));

/** Spaces count only inside a word: `128gb` is in `128 GB`, but `tea` is not in `white apple`. */
export function contains(value: Value | undefined, wanted: string): boolean {
  const text = spacedFold(textOf(value));
  const letters = [...foldText(wanted)].map((letter) => `\\u{${letter.codePointAt(0)?.toString(16)}}`);
  return (
    text.includes(wanted) || new RegExp(`(?<![\\p{sc=Latin}\\p{sc=Cyrillic}])${letters.join(" ?")}`, "u").test(text)
  );
}

function compares({ field, operator, bound }: RuleComparison, row: Row): boolean {
  const size = sizeIn(row[field], bound.unit);
  if (size === undefined || !COMPARE[operator](size, bound.size)) return false;
  const currencies = bound.currencies ? currenciesIn(row[field]) : [];
  return !currencies.length || currencies.some((code) => bound.currencies?.includes(code));
}

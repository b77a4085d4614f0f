import { canonicalDecimal } from "./decimal.ts";
import { comparableRowLink } from "./link.ts";
import { comparableText } from "./text.ts";
import { type FieldType, magnitudeOf, type Value } from "./value.ts";

/** A string that is equal for two values exactly when they are the same. A missing value gives "". */
export function comparable(value: Value | undefined, type: FieldType): string {
  if (!value) return "";
  if (typeof value === "string") return type === "link" ? comparableRowLink(value) : comparableText(value);
  if (!("amount" in value)) return String(value.value);
  const amount = canonicalDecimal(value.amount);
  return value.currency ? `${amount} ${value.currency}` : amount;
}

/** A figure that moves by this factor may be cents taken for units. */
export const LEAP = 10;

/** How many times larger or smaller a figure has become. It is 1 unless both are there, and endless to or from zero. */
export function factorBetween(before: Value | undefined, after: Value | undefined): number {
  const ratio = (magnitudeOf(after) ?? Number.NaN) / (magnitudeOf(before) ?? Number.NaN);
  return ratio >= 0 ? Math.max(ratio, 1 / ratio) : 1;
}

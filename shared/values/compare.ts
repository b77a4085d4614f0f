import { canonicalDecimal } from "./decimal.ts";
import { comparableRowLink } from "./link.ts";
import { comparableText } from "./text.ts";
import type { FieldType, Value } from "./value.ts";

/** A string that is equal for two values exactly when they are the same. A missing value gives "". */
export function comparable(value: Value | undefined, type: FieldType): string {
  if (!value) return "";
  if (typeof value === "string") return type === "link" ? comparableRowLink(value) : comparableText(value);
  if (!("amount" in value)) return String(value.value);
  const amount = canonicalDecimal(value.amount);
  return value.currency ? `${amount} ${value.currency}` : amount;
}

import { comparable } from "../values/compare.ts";
import { foldText } from "../values/text.ts";
import { type FieldType, magnitudeOf, textOf, type Value } from "../values/value.ts";

const plain = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const plainNumber = (digits: string): string => String(Number(digits.replace(",", ".")));

/** The words and numbers of a text, without case, accents, punctuation or padding zeros. */
export function tokensOf(text: string): string[] {
  return (plain(text).match(/\p{L}+|\d+(?:[.,]\d{1,2}(?![.,]?\d))?/gu) ?? []).map((token) =>
    /^\d.{0,12}$/.test(token) ? plainNumber(token) : token,
  );
}

/** Equal for two spellings of one value: `ROGLIČ` and `Roglic`, `1.7 GB` and `1.70 GB`, a link on another host. */
export function spellingOf(value: Value | undefined, type: FieldType): string {
  if (!value) return "";
  if (type === "money" || type === "number") return String(magnitudeOf(value));
  const text = type === "link" ? comparable(value, type).replace(/^(\w+:)?(\/\/)?[^/]*/, "") : textOf(value);
  return tokensOf(text).join(type === "link" ? " " : "") || foldText(text);
}

/** From 0 to 1: the share of the shorter text's words and numbers that the other has too. */
export function resemblance(a: string, b: string): number {
  const [ours, theirs] = [new Set(tokensOf(a)), new Set(tokensOf(b))];
  const shared = [...ours].filter((token) => theirs.has(token)).length;
  const [fewer, more] = [Math.min(ours.size, theirs.size), Math.max(ours.size, theirs.size)];
  return shared ? (shared / fewer) * (more > 3 * fewer + 2 ? 0.5 : 1) : 0;
}

/** Whether two names may be those of one thing, reworded. */
export const isSameName = (a: string, b: string): boolean => resemblance(a, b) >= 0.4;

import { plainForm } from "./characters.ts";
import { powerOf, sumOfMyriads } from "./scales.ts";

export type DecimalMark = "." | ",";

/** What a written number says by itself. */
export interface WrittenNumber {
  /** The exact decimal, with its decimals as written. In doubt, the separator is taken to group. */
  value: string;
  /** The other reading of a number such as `1.299`, which holds if `mark` is the decimal mark. */
  doubt?: { mark: DecimalMark; value: string };
  /** The decimal mark that this way of writing implies. */
  implies?: DecimalMark | undefined;
}

const MAX_LENGTH = 64;
const WHOLE = /^\d+$/;
const GROUPED = /^[1-9]\d{0,2}(?:([.,'\s])\d{3})(?:\1\d{3})*$|^[1-9]\d{0,2}(?:\s\d{3})+$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;
const DOUBTFUL = /^([1-9]\d{0,2})([.,])(\d{3})$/;
const FRACTION = /^(.*?)(?:([.,])(\d+)|\s*([.,:']?)\s*(?<!\d)(\d\d)|([.,:]) ?[-–—=]{1,2})$/s;
const SCALED = /^(.*\d) ?([^\d\s.,:=–—-]+)\.?$/s;
const MYRIAD_SUM = /^\d[\d,]*[万萬만億亿억] ?\d/;

/** Reads a number as it is written, without its currency. Null when the text is no well-formed number. */
export function readWritten(digits: string): WrittenNumber | null {
  if (digits.length > MAX_LENGTH) return null;
  if (WHOLE.test(digits)) return { value: join(digits, "") };
  const plain = plainForm(digits).trim();
  const unsigned = plain.startsWith("-") || plain.startsWith("+") ? plain.slice(1) : plain;
  const written = readUnsigned(unsigned) ?? readScaled(unsigned);
  return written && plain.startsWith("-") ? mapValues(written, negate) : written;
}

function readUnsigned(plain: string): WrittenNumber | null {
  const doubtful = DOUBTFUL.exec(plain);
  if (doubtful) {
    const [, head = "", mark, tail = ""] = doubtful;
    return { value: head + tail, doubt: { mark: mark as DecimalMark, value: join(head, tail) } };
  }
  if (isWhole(plain)) return { value: join(plain, ""), implies: markOpposedTo(plain) };
  const parts = FRACTION.exec(plain);
  if (!parts) return null;
  const [, whole = "", mark, decimals, centsMark, cents, dashMark] = parts;
  if (whole === "" ? decimals === undefined : !isWhole(whole)) return null;
  const written = mark ?? centsMark ?? dashMark;
  const implies = markOpposedTo(whole) ?? (written === "." || written === "," ? written : undefined);
  return { value: join(whole, decimals ?? cents ?? ""), implies };
}

function readScaled(plain: string): WrittenNumber | null {
  if (MYRIAD_SUM.test(plain)) return { value: sumOfMyriads(plain) };
  const [, number = "", word = ""] = SCALED.exec(plain) ?? [];
  const power = powerOf(word);
  const written = power === undefined ? null : readUnsigned(number);
  return written && mapValues(written, (value) => shift(value, power ?? 0));
}

/** Whether these are digits alone, or digits in well-formed groups. */
export function isWhole(plain: string): boolean {
  return WHOLE.test(plain) || GROUPED.test(plain);
}

function markOpposedTo(grouped: string): DecimalMark | undefined {
  if (grouped.includes(".")) return ",";
  return grouped.includes(",") ? "." : undefined;
}

const NOT_SIGNIFICANT = /^0+|\D/g;

function join(whole: string, decimals: string): string {
  const integer = whole.replace(NOT_SIGNIFICANT, "") || "0";
  return decimals ? `${integer}.${decimals}` : integer;
}

function shift(value: string, power: number): string {
  const [whole = "", decimals = ""] = value.split(".");
  return join(whole + decimals.slice(0, power).padEnd(power, "0"), decimals.slice(power));
}

function negate(value: string): string {
  return /[1-9]/.test(value) ? `-${value}` : value;
}

function mapValues(written: WrittenNumber, change: (value: string) => string): WrittenNumber {
  const { doubt } = written;
  const changed = { ...written, value: change(written.value) };
  return doubt ? { ...changed, doubt: { mark: doubt.mark, value: change(doubt.value) } } : changed;
}

/** The exact decimal of a written number, given the decimal mark if one is known. */
export function settleNumber(written: WrittenNumber, mark: DecimalMark | undefined): string {
  return written.doubt && written.doubt.mark === mark ? written.doubt.value : written.value;
}

/** The decimal mark that most of a column's numbers imply, if any does. */
export function decimalMarkOf(column: (WrittenNumber | null | undefined)[]): DecimalMark | undefined {
  let lead = 0;
  for (const written of column) if (written?.implies) lead += written.implies === "." ? 1 : -1;
  if (lead === 0) return undefined;
  return lead > 0 ? "." : ",";
}

/** An exact decimal without trailing zeros, so that equal values are equal strings. */
export function canonicalDecimal(value: string): string {
  if (!value.includes(".")) return value;
  let end = value.length;
  while (value[end - 1] === "0") end--;
  return value.slice(0, value[end - 1] === "." ? end - 1 : end);
}

/** Every canonical decimal that a written number could mean, the likelier first. None if it is no number. */
export function readingsOf(digits: string): string[] {
  const written = readWritten(digits);
  if (!written) return [];
  return (written.doubt ? [written.value, written.doubt.value] : [written.value]).map(canonicalDecimal);
}

import { endOfMatch, plainForm } from "./characters.ts";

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

const WORDS_BY_POWER: Record<number, string> = {
  3: "k thousand тыс тис tys ribu rb nghìn",
  4: "万 萬 만",
  5: "lakh lakhs lac lacs",
  6: "m mn million millions millionen millones milhões milioni mio mln млн juta jt triệu",
  7: "cr crore crores",
  8: "億 亿 억",
  9: "b bn billion mrd mld млрд miliar tỷ",
  12: "trillion",
};

const POWERS = new Map(
  Object.entries(WORDS_BY_POWER).flatMap(([power, words]) => words.split(" ").map((word) => [word, Number(power)])),
);
const LONG_WORDS = [...POWERS.keys()].filter((word) => word.length > 1).join("|");
const WORD_SCALE = new RegExp(` ?(?:${LONG_WORDS})(?![a-zà-ỹ])(?:\\.(?= ))?`, "iy");
// A single letter is a unit or an initial unless it touches the number or a currency sign.
const LETTER_SCALE = /[kKMB](?![A-Za-zÀ-ž²³])| [kKM](?=[€$£])|(?<=[$£€][\d.,]{1,6})m(?![A-Za-zÀ-ž²³])/y;
const MYRIADS = /[万萬만億亿억](?: ?\d[\d,]{0,4}[万萬만])?(?: ?\d[\d,]{0,4}(?= ?[円元원]))?/y;

/** The offset after a word that multiplies the number ending at `at`, as in `1.2M` or `3 млн`; else `at`. */
export function scaleEnd(plain: string, at: number): number {
  if (at >= plain.length) return at;
  return Math.max(
    at,
    endOfMatch(WORD_SCALE, plain, at),
    endOfMatch(LETTER_SCALE, plain, at),
    endOfMatch(MYRIADS, plain, at),
  );
}

/** The power of ten that a word stands for. */
function powerOf(word: string): number | undefined {
  return POWERS.get(word.toLowerCase());
}

const MYRIAD_PART = /(\d[\d,]*)([万萬만億亿억]?)/g;

/** Adds up a number written in several parts, such as `1億2000万`. */
function sumOfMyriads(plain: string): string {
  let sum = 0n;
  for (const [, digits = "", word = ""] of plain.matchAll(MYRIAD_PART)) {
    sum += BigInt(digits.replaceAll(",", "")) * 10n ** BigInt(powerOf(word) ?? 0);
  }
  return String(sum);
}

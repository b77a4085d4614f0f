import { endOfMatch } from "./characters.ts";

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
export function powerOf(word: string): number | undefined {
  return POWERS.get(word.toLowerCase());
}

const MYRIAD_PART = /(\d[\d,]*)([万萬만億亿억]?)/g;

/** Adds up a number written in several parts, such as `1億2000万`. */
export function sumOfMyriads(plain: string): string {
  let sum = 0n;
  for (const [, digits = "", word = ""] of plain.matchAll(MYRIAD_PART)) {
    sum += BigInt(digits.replaceAll(",", "")) * 10n ** BigInt(powerOf(word) ?? 0);
  }
  return String(sum);
}

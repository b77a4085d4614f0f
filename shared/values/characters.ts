/** The zero of each script whose ten digits follow one another in Unicode's basic plane. */
const ZEROS = [
  0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0, 0xf20, 0x1040, 0x17e0,
  0xff10,
];

const LOOK_ALIKES: Record<string, string> = {
  " ": "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000\u200b\u200e\u200f\u061c\u2060\ufeff",
  "\n": "\r",
  ".": "．\u066b",
  ",": "，\u066c\u060c",
  "'": "’‘ʼ´",
  "-": "−－",
  ":": "：",
  "%": "％\u066a",
  $: "＄﹩",
  "¥": "￥",
  "£": "￡",
  "₩": "￦",
};

const PLAIN = new Map<string, string>([
  ...ZEROS.flatMap((zero) => [..."0123456789"].map((digit, i) => [String.fromCharCode(zero + i), digit] as const)),
  ...Object.entries(LOOK_ALIKES).flatMap(([plain, others]) => [...others].map((other) => [other, plain] as const)),
]);
const UNUSUAL = new RegExp(`[${[...PLAIN.keys()].join("")}]`, "g");

/** Gives digits, separators and spaces their ASCII form, one for one, so that offsets hold for the original. */
export function plainForm(text: string): string {
  return text.search(UNUSUAL) < 0 ? text : text.replace(UNUSUAL, (character) => PLAIN.get(character) ?? character);
}

/** Matches a sticky pattern at an offset, and gives the offset after the match, or -1. */
export function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  return endOfMatch(pattern, text, at) >= 0;
}

export function isDigitAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= 48 && code <= 57;
}

/** The offset of the next digit, or -1. */
export function nextDigit(text: string, from: number): number {
  for (let at = from; at < text.length; at++) if (isDigitAt(text, at)) return at;
  return -1;
}

/** More white space than this parts two things for good. The bound also keeps scanning linear. */
const MAX_GAP = 4;

function isGapAt(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 32 || code === 9 || code === 10;
}

export function skipGap(text: string, from: number): number {
  let at = from;
  while (at < from + MAX_GAP && isGapAt(text, at)) at++;
  return at;
}

export function skipGapBack(text: string, from: number): number {
  let at = from;
  while (at > from - MAX_GAP && isGapAt(text, at - 1)) at--;
  return at;
}

/** Only scripts that have case count: in the others, such as Chinese, digits touch words as a matter of course. */
export function letterCaseAt(text: string, at: number): "upper" | "lower" | undefined {
  const character = text[at];
  if (character === undefined || character < "A") return undefined;
  if (character !== character.toLowerCase()) return "upper";
  return character !== character.toUpperCase() ? "lower" : undefined;
}

const RUN = /\d+(?:[.,']\d+)*/y;
const GROUP_HEAD = /[1-9]\d{0,2}[ \t\n]/y;
const GROUP = /[ \t\n]\d{3}(?![\d%]|:(?![-–—=]))/y;
const DECIMALS = /[.,]\d+/y;
const LEADING_POINT = /(?<![^\s$€£(-])\.\d+(?![\d.,]?\d)/y;

/** The offset after the digits that start at `start`, with the separators between them. */
export function runEnd(plain: string, start: number): number {
  return endOfMatch(RUN, plain, start);
}

/** The offset after the number that starts at `start`, with its groups and decimals. */
export function numeralEnd(plain: string, start: number): number {
  const headEnd = runEnd(plain, start);
  if (!isDigitAt(plain, headEnd + 1) || !matchesAt(GROUP_HEAD, plain, start)) return headEnd;
  let end = headEnd;
  while (matchesAt(GROUP, plain, end) && continuesNumber(plain, start, end)) end += 4;
  return end === headEnd ? end : Math.max(end, endOfMatch(DECIMALS, plain, end));
}

/** Whether the three digits after a gap belong to the number before it, rather than being a number themselves. */
function continuesNumber(plain: string, start: number, gap: number): boolean {
  if (plain[gap] === " " || plain[gap + 1] === "0") return true;
  if (plain[gap] === "\n") return false;
  // Two elements of three digits each are an old and a new price more often than one price, unless that is round.
  return gap - start !== 3 || plain.startsWith("00", gap + 2);
}

/** Moves the start of a number back over the point of `.75`. */
export function withLeadingPoint(plain: string, start: number): number {
  return plain[start - 1] === "." && matchesAt(LEADING_POINT, plain, start - 1) ? start - 1 : start;
}

const SIGN = /(?<![^\s(:=])-/y;

/** Whether a minus touches what starts at `start`, and is neither a hyphen nor the dash of a range. */
export function hasSign(plain: string, start: number, previousEnd: number | undefined): boolean {
  if (plain[start - 1] !== "-" || !matchesAt(SIGN, plain, start - 1)) return false;
  return previousEnd === undefined || start - previousEnd > 2 || plain[previousEnd] === "\n";
}

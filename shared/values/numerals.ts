import { endOfMatch, isDigitAt, matchesAt } from "./characters.ts";

const RUN = /\d+(?:[.,']\d+)*/y;
const GROUP_HEAD = /[1-9]\d{0,2}[ \t\n]/y;
const GROUP = /[ \t\n]\d{3}(?![\d:%])/y;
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

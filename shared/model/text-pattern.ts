// What an owner looks for in a row or a page: some text, whatever its case, or a /regular expression/.

import { InputError } from "../errors.ts";
import { quoted } from "../text.ts";

const EXPRESSION = /^\/(.+)\/([a-z]?|[imsux]+)$/s;
const LONGEST_PATTERN = 2000;
const MOST_PATTERNS = 1000;

const LETTER = String.raw`\p{L}\p{N}_`;
const EDGE = `(?:(?<=[${LETTER}])(?![${LETTER}])|(?<![${LETTER}])(?=[${LETTER}]))`;
/** JavaScript's own know only English letters and digits. */
const IN_A_CLASS: Record<string, string> = { "\\w": LETTER, "\\d": "\\p{Nd}", "\\D": "\\P{Nd}" };
const OUTSIDE: Record<string, string> = {
  ...IN_A_CLASS,
  ...{ "\\w": `[${LETTER}]`, "\\W": `[^${LETTER}]`, "\\b": EDGE, "\\B": `(?!${EDGE})` },
  ...{ "{": "\\{", "}": "\\}", "]": "\\]" },
};
const PART = /\[(?:\\.|[^\\\]])*\]|\\[pPu]\{[^}]*\}|\\.|\{\d+,?\d*\}|[{}\]]/gsu;

export const isExpression = (pattern: string): boolean => EXPRESSION.test(pattern);

export const escapedForRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** A backslash before any sign means that sign, as it does in other languages. */
const spelled = (part: string, table: Record<string, string>): string =>
  table[part] ?? (/^\\[^a-z\d]$/iu.test(part) ? `\\u{${part.codePointAt(1)?.toString(16)}}` : part);

/** A hyphen beside a class such as `\w` makes no range. */
const spelledClass = (part: string): string =>
  part.replace(/\\[wds]-|-\\[wds]|\\./gisu, (piece) =>
    piece.length > 2 && /[wds]/i.test(piece)
      ? piece.replace("-", "\\-").replace(/\\[wds]/i, (one) => spelled(one, IN_A_CLASS))
      : spelled(piece, IN_A_CLASS),
  );

export function regExpOf(pattern: string): RegExp {
  const [, source, flags = ""] = EXPRESSION.exec(pattern) ?? [];
  if (!source) return new RegExp(escapedForRegExp(pattern.trim().normalize()).replace(/\s+/g, "\\s+"), "iu");
  const inEveryScript = source.replace(PART, (part) => (part[0] === "[" ? spelledClass(part) : spelled(part, OUTSIDE)));
  try {
    if (/[^imsu]/.test(flags)) throw new Error("its flags may be i, m and s");
    return new RegExp(inEveryScript, [...new Set(`${flags}u`)].join(""));
  } catch (error) {
    const why = (error as Error).message.split(": ").at(-1)?.toLowerCase();
    throw new InputError(`${quoted(pattern)} is not a regular expression (${why}).`);
  }
}

export function checkPatterns(patterns: string[]): void {
  if (patterns.length > MOST_PATTERNS || patterns.some(({ length }) => length > LONGEST_PATTERN))
    throw new InputError(`Give at most ${MOST_PATTERNS} texts to look for, of up to ${LONGEST_PATTERN} characters.`);
  if (patterns.some((pattern) => !pattern.trim())) throw new InputError("The text to look for is empty.");
  patterns.forEach(regExpOf);
}

import { distance } from "fastest-levenshtein";
import { isDigitAt } from "../values/characters.ts";
import type { Profile } from "./profile.ts";
import type { Term } from "./vocabulary.ts";

export const isNumber = (text: string): boolean => isDigitAt(text, 0);

/** Such as the II of a second model, or the C of a vitamin. */
export const isMark = (text: string): boolean => /^(?:[a-z]{1,2}|a{3,4}|v?iii|vii)$/.test(text);

const plainSpelling = (word: string): string => word.replace(/(?<=[aou])e|(?<=\p{L}{3})s$/gu, "");

/** The same but for a plural, or "ue" for "ü". */
export const isSameWord = (a: string, b: string): boolean => a[0] === b[0] && plainSpelling(a) === plainSpelling(b);

/** Whether one is the other cut short, without its vowels, or with a slip. */
function isSpelling(a: string, b: string): boolean {
  if (a.length > b.length) return isSpelling(b, a);
  if (a.length < 3 || a[0] !== b[0] || isNumber(a)) return false;
  if (b.startsWith(a)) return !isMark(a);
  if (a.length >= 5 && b.length - a.length <= 1) return distance(a, b) <= 1;
  if (/.[aeiou]/.test(a)) return false;
  let at = 0;
  for (const letter of b) if (letter === a[at]) at++;
  return at === a.length;
}

/** The words of `a` that `b` has in no spelling. */
export function missingWords(a: Profile, b: Profile, isSame = isSpelling): Term[] {
  const missing = a.words.filter((word) => !b.words.includes(word) && !b.joined.includes(word));
  if (!missing.length) return missing;
  const spare = b.words.filter((word) => !a.words.includes(word));
  const compounds = spare.filter((word) => a.joined.includes(word));
  return missing.filter(
    ({ text }) =>
      !compounds.some((word) => word.text.startsWith(text) || word.text.endsWith(text)) &&
      !spare.some((word) => isSame(text, word.text)),
  );
}

/** Whether one of the short words is the initials of the long ones. */
export function areInitials(short: Term[], long: Term[]): boolean {
  const initials = long.map(({ text }) => text[0]).join("");
  return long.length > 1 && short.some(({ text }) => !isNumber(text) && text.startsWith(initials));
}

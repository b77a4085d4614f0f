import { distance } from "fastest-levenshtein";
import { isDigitAt } from "../values/characters.ts";
import type { Profile } from "./profile.ts";
import type { Term } from "./vocabulary.ts";

const FULL_LENGTH = 8;
const MIN_PART_NUMBER = 5;

/** How much a code says: a long and rare one names a product, and a short or common one a family or a standard. */
const strength = ({ text, rarity }: Term): number => (Math.min(text.length, FULL_LENGTH) / FULL_LENGTH) * rarity;
const strongest = (codes: Term[]): number => codes.reduce((most, code) => Math.max(most, strength(code)), 0);

const kindAt = (text: string, at: number) =>
  isDigitAt(text, at) ? "digit" : /[a-z]/.test(text[at] ?? "") ? "letter" : "gap";

/** Whether the code is at this place in any punctuation, and is no part of a longer number or word. */
function standsAt(text: string, start: number, code: string): boolean {
  let at = start;
  for (const character of code) {
    while (at < text.length && text[at] !== character && kindAt(text, at) === "gap") at++;
    if (text[at++] !== character) return false;
  }
  return kindAt(text, at) !== kindAt(text, at - 1) && !(isDigitAt(text, start) && isDigitAt(text, start - 1));
}

function has({ codes, letters, text }: Profile, code: Term): boolean {
  if (codes.includes(code)) return true;
  if (!letters.includes(code.text)) return false;
  if (codes.some((own) => own.text.startsWith(code.text) && !isDigitAt(own.text, code.text.length))) return true;
  const first = code.text.charAt(0);
  for (let at = text.indexOf(first); at >= 0; at = text.indexOf(first, at + 1))
    if (standsAt(text, at, code.text)) return true;
  return false;
}

const missingCodes = (a: Profile, b: Profile): Term[] => a.codes.filter((code) => !has(b, code));

/** Whether it goes on from the stem, as it does for another colour. */
const isLonger = (code: string, stem: string): boolean => code.includes(stem) && !code.endsWith(stem);

/** How the part numbers of two items compare. Each number is the strength of the strongest code of its kind. */
export function compareCodes(a: Profile, b: Profile) {
  const [ours, theirs] = [missingCodes(a, b), missingCodes(b, a)];
  const found = [...a.codes, ...b.codes].filter((code) => !ours.includes(code) && !theirs.includes(code));
  const longest = Math.max(0, ...found.map(({ text }) => text.length));
  let [near, nearInLead] = [0, false];
  for (const one of ours)
    for (const other of theirs)
      if (distance(one.text, other.text) <= Math.max(one.text.length, other.text.length) / 2) {
        near = Math.max(near, Math.min(strength(one), strength(other)));
        nearInLead ||=
          Math.max(one.text.length, other.text.length) >= longest &&
          a.coreLetters.includes(one.text) &&
          b.coreLetters.includes(other.text);
      }
  const goOn = (item: Profile, codes: Term[]) =>
    codes.some(
      ({ text }) =>
        text.length > longest && item.coreLetters.includes(text) && found.some((stem) => isLonger(text, stem.text)),
    );
  const [aFirst, bFirst] = [a, b].map(({ codes }) => codes.find(({ text }) => text.length >= MIN_PART_NUMBER));
  const firstsDiffer = !!aFirst && !!bFirst && ours.includes(aFirst) && theirs.includes(bFirst);
  return {
    /** Written alike in both, but for punctuation. */
    same: strongest(a.codes.filter((code) => b.codes.includes(code))),
    /** Also as a part of a longer one, or with spaces in it. */
    found: strongest(found),
    /** Each has one that the other lacks, and the two look alike. */
    near,
    nearInLead,
    /** One goes on from a code of the other's. */
    hasSuffix: goOn(a, ours) || goOn(b, theirs),
    either: Math.max(strongest(ours), strongest(theirs)),
    firstsDiffer,
    modelsSame: a.model.length >= MIN_PART_NUMBER && a.model === b.model && /\d/.test(a.model),
    modelsDiffer: !!a.model && !!b.model && !a.letters.includes(b.model) && !b.letters.includes(a.model),
  };
}

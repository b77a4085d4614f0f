import { compareCodes } from "./codes.ts";
import {
  agree,
  brandsDiffer,
  isMadeFor,
  measureStandings,
  packStanding,
  standing,
  traitStanding,
  variantsDiffer,
} from "./conflicts.ts";
import { bareNumber, type Profile } from "./profile.ts";
import { areInitials, isMark, isNumber, isSameWord, missingWords } from "./spelling.ts";
import type { Term } from "./vocabulary.ts";
import { GENERIC, MEANINGS, type Trait } from "./words.ts";

/** The strengths from which a shared code may be a part number, and from which it can hardly be anything else. */
export const CODE_STRENGTH = { weak: 0.25, strong: 0.5 };
const MIN_WORDS = 3;
/** So few words that stand in each other's place name a variant. */
const MAX_VARIANT_WORDS = 2;
/** Names that differ in more words than a shop adds of its own are not of one pattern. */
const MAX_SLOGAN_WORDS = 2;

const shapeOf = ({ text }: Term) => (isNumber(text) ? "number" : isMark(text) ? "mark" : "word");
const traitOf = ({ text }: Term) => MEANINGS.get(text)?.trait;
const eitherWay = (a: Profile, b: Profile, test: (a: Profile, b: Profile) => boolean) => test(a, b) || test(b, a);
const bothWays = (a: Profile, b: Profile, test: (a: Profile, b: Profile) => boolean) => test(a, b) && test(b, a);

/** Whether the other name may lack this word of `a` and mean the same. Measures are compared by themselves. */
function isExcused(word: Term, a: Profile, b: Profile): boolean {
  if (isNumber(word.text)) return a.measures.some((measure) => bareNumber(measure) === word.text);
  return (
    traitOf(word) === "kind" ||
    (a.colourway.includes(word) && word.text.length > 2 && traitStanding(a, b, "colour") === "same")
  );
}

/** The words that say which product `a` is, and that `b` lacks. */
const ownWords = (a: Profile, b: Profile): Term[] =>
  missingWords(a, b, isSameWord).filter((word) => a.core.includes(word) && !isExcused(word, a, b));

/** As in the waist and length "32/34" and "34/32". */
function hasSwappedNumbers(a: Profile, b: Profile): boolean {
  const numbers = a.words.filter(({ text }) => isNumber(text)).map(({ text }) => text);
  const isIn = (item: Profile, joined: string) => item.joined.some(({ text }) => text === joined);
  return numbers.slice(1).some((second, at) => {
    const [own, swapped] = [numbers[at] + second, second + numbers[at]];
    return !a.measures.length && isIn(a, own) && !isIn(b, own) && isIn(b, swapped);
  });
}

/** "Classic Mug" is the name of many makers' products. */
function isDistinctive({ words, brand }: Profile): boolean {
  const telling = words.filter(
    (word) => /^\D{2}/.test(word.text) && !GENERIC.has(word.text) && (traitOf(word) ?? "kind") === "kind",
  );
  return telling.length >= 2 && (words.length >= MIN_WORDS || !!brand);
}

/** Whether the names say the same, in whatever order, spelling and units. */
function namesAgree(a: Profile, b: Profile): boolean {
  return (
    bothWays(a, b, (one, other) => isDistinctive(one) && ownWords(one, other).length === 0) &&
    (["colour", "size"] as const).every((trait) => agree(traitStanding(a, b, trait))) &&
    [...measureStandings(a, b).values()].every(agree)
  );
}

const lacksLeadWord = (a: Profile, b: Profile, count: number): boolean =>
  missingWords(a, b).some((word) => a.words.indexOf(word) < Math.min(count, a.lead));

/** Whether they share a part number, and are of one maker as far as can be told. */
function codesAgree(a: Profile, b: Profile, strength: number): boolean {
  const decisive = strength >= CODE_STRENGTH.strong ? 1 : Infinity;
  return strength >= CODE_STRENGTH.weak && !bothWays(a, b, (one, other) => lacksLeadWord(one, other, decisive));
}

type Codes = ReturnType<typeof compareCodes>;

const isUneven = (a: Profile, b: Profile, trait: Trait): boolean => !agree(traitStanding(a, b, trait));

/** A code such as "phone15" is a family's name. */
const sharePartNumber = (a: Profile, b: Profile): boolean =>
  a.codes.some((code) => b.codes.includes(code) && /^(?![a-z]+\d+$).{6}/.test(code.text));

/** Whether `a` names an accessory, and `b` names none of those. */
const mayBeAccessory = (a: Profile, b: Profile): boolean =>
  a.core.some((word) => traitOf(word) === "accessory") &&
  !a.traits.accessory?.some((word) => b.traits.accessory?.includes(word));

/** Each is a way in which two items that read alike may be two products. */
const DOUBTS: Record<string, (a: Profile, b: Profile, codes: Codes) => boolean> = {
  brand: brandsDiffer,
  code: (_a, _b, codes) => codes.modelsDiffer || codes.firstsDiffer || codes.nearInLead,
  suffix: (a, b, codes) => codes.hasSuffix && traitStanding(a, b, "colour") !== "same",
  pack: (a, b) => !agree(packStanding(a, b)),
  set: (a, b, codes) => !codes.modelsSame && isUneven(a, b, "set"),
  flavour: (a, b) => isUneven(a, b, "flavour"),
  edition: (a, b) => isUneven(a, b, "edition") && !(traitStanding(a, b, "edition") === "one" && sharePartNumber(a, b)),
  accessory: (a, b, codes) => eitherWay(a, b, isMadeFor) || (!codes.modelsSame && eitherWay(a, b, mayBeAccessory)),
  kind: (a, b) => traitStanding(a, b, "kind") === "differ",
  colour: (a, b) =>
    traitStanding(a, b, "colour") === "differ" ||
    standing(a.traits.colour?.slice(0, 1), b.traits.colour?.slice(0, 1)) === "differ",
  length: (a, b) => a.isCut || b.isCut,
  order: hasSwappedNumbers,
};

/** Whether the two are one product on a ground that needs no review, and nothing in either says otherwise. */
export function isBeyondDoubt(a: Profile, b: Profile): boolean {
  if (variantsDiffer(a, b) || isUneven(a, b, "condition")) return false;
  if (a.gtin && a.gtin === b.gtin) return true;
  const codes = compareCodes(a, b);
  return (
    (codesAgree(a, b, codes.found) || namesAgree(a, b)) && !Object.values(DOUBTS).some((doubt) => doubt(a, b, codes))
  );
}

const namesVariant = (words: Term[]): boolean => words.length > 0 && words.length <= MAX_VARIANT_WORDS;

/** Whether the names are the same but for a word or two in each other's place, as for two soups of one range. */
export function areSiblings(a: Profile, b: Profile): boolean {
  const own = (one: Profile, other: Profile) =>
    missingWords(one, other).filter((word) => one.core.includes(word) && !isExcused(word, one, other));
  const [ours, theirs] = [own(a, b), own(b, a)];
  const inLead = (item: Profile, words: Term[]) => words.every((word) => item.words.indexOf(word) < item.lead);
  return (
    namesVariant(ours) &&
    namesVariant(theirs) &&
    inLead(a, ours) &&
    inLead(b, theirs) &&
    ours.some((word) => theirs.some((other) => shapeOf(word) === shapeOf(other))) &&
    bothWays(a, b, (one, other) => missingWords(one, other).length <= MAX_VARIANT_WORDS + MAX_SLOGAN_WORDS) &&
    !areInitials(ours, theirs) &&
    !areInitials(theirs, ours)
  );
}

/** Whether the two are variants of one product, and `item` does not say which of them it is. */
export function couldBeEither(item: Profile, a: Profile, b: Profile): boolean {
  if (variantsDiffer(item, b) || (item.gtin && item.gtin === a.gtin && item.gtin !== b.gtin)) return false;
  if (sharePartNumber(item, a) && compareCodes(item, b).found < CODE_STRENGTH.weak) return false;
  if (variantsDiffer(a, b)) return true;
  const [ours, theirs] = [missingWords(a, b), missingWords(b, a)];
  return namesVariant(ours) && namesVariant(theirs) && ownWords(a, item).some((word) => ours.includes(word));
}

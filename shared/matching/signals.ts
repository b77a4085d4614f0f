import { compareCodes } from "./codes.ts";
import { agree, brandsDiffer, measureStandings, packStanding, traitStanding } from "./conflicts.ts";
import type { Profile } from "./profile.ts";
import { isMark, isNumber, missingWords } from "./spelling.ts";
import { stability, type Term } from "./vocabulary.ts";

/** A word counts half as much as the first after this many. */
const EARLY_WORDS = 4;

/** How much of `a` is found in `b`. */
function coverage(a: Profile, b: Profile) {
  const missing = missingWords(a, b);
  let [all, found, lead, leadFound, worst, numbers, marks] = [0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < a.words.length; at++) {
    const word = a.words[at] as Term;
    const isFound = !missing.includes(word);
    const weight = word.rarity ** 2 / (1 + at / EARLY_WORDS);
    all += weight;
    if (isFound) found += weight;
    if (at >= a.lead) continue;
    const leadWeight = word.rarity * stability(word);
    lead += leadWeight;
    if (isFound) leadFound += leadWeight;
    else worst = Math.max(worst, leadWeight);
    if (!isFound && isNumber(word.text)) numbers = 1;
    else if (!isFound && isMark(word.text)) marks = 1;
  }
  const first = Number(missing.includes(a.words[0] as Term));
  return { share: found / (all || 1), lead: leadFound / (lead || 1), worst, numbers, marks, first };
}

/** What speaks for and against two items being one product, each from 0 to 1. Their order does not matter. */
export function signalsOf(a: Profile, b: Profile) {
  const { min, max } = Math;
  const [one, other] = [coverage(a, b), coverage(b, a)];
  const codes = compareCodes(a, b);
  const code = codes.found;
  const uncoded = 1 - min(1, code * 1.5);
  const measures = [...measureStandings(a, b).values()];
  const trait = (name: keyof Profile["traits"]) => traitStanding(a, b, name);
  const [colour, pack] = [trait("colour"), packStanding(a, b)];
  return {
    wordsOfBoth: min(one.share, other.share),
    wordsOfOne: max(one.share, other.share),
    leadOfOne: max(one.lead, other.lead) * uncoded,
    wordReplaced: min(one.worst, other.worst),
    wordAdded: max(one.worst, other.worst),
    numberReplaced: min(one.numbers, other.numbers),
    markReplaced: min(one.marks, other.marks),
    firstWordReplaced: min(one.first, other.first),
    codeSame: codes.same,
    codeFound: code,
    codeNear: codes.near,
    codeAdded: codes.either,
    codeSuffix: Number(codes.hasSuffix),
    firstCodesDiffer: Number(codes.firstsDiffer),
    modelsDiffer: Number(codes.modelsDiffer),
    brandsDiffer: Number(brandsDiffer(a, b)),
    measuresSame: Number(measures.includes("same")),
    measuresDiffer: Number(measures.includes("differ")),
    packsDiffer: Number(pack === "differ"),
    packAdded: Number(pack === "one"),
    coloursSame: colour === "same" ? min(a.traits.colour?.length ?? 0, 3) / 3 : 0,
    coloursDiffer: Number(colour === "differ"),
    firstColoursDiffer: Number(
      (colour === "same" || colour === "more") && a.traits.colour?.[0] !== b.traits.colour?.[0],
    ),
    wearersDiffer: Number(trait("wearer") === "differ"),
    editionsDiffer: Number(!agree(trait("edition"))),
    setAdded: Number(trait("set") === "one"),
    accessoryAdded: Number(["one", "differ"].includes(trait("accessory"))),
  };
}

export type Signals = ReturnType<typeof signalsOf>;

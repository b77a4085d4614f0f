import { groupedBy } from "../lists.ts";
import { Index } from "./candidates.ts";
import { type Item, type Profile, profileOf } from "./profile.ts";
import { missingWords } from "./spelling.ts";
import { type Term, Vocabulary } from "./vocabulary.ts";

/** The items of both tables, the left's first, and for each the likest on the other side. */
export interface Neighbourhood {
  profiles: Profile[];
  /** Where the right table starts among the profiles: at 0 if it is the left. */
  offset: number;
  nearest: number[][];
}

/** Each item gets as many candidates as this many comparisons allow, within bounds. */
const COMPARISONS = 600_000;
const [MIN_CANDIDATES, MAX_CANDIDATES] = [5, 40];
/** A GTIN on so many rows that it would make more pairs is a placeholder. */
const MAX_PAIRS_OF_GTIN = 40_000;
const STEM_LENGTH = 4;

/** What an item is looked up by. The beginnings of words and codes find abbreviations and codes with a suffix. */
function termsOf({ words, joined, codes }: Profile, vocabulary: Vocabulary): Term[] {
  const stems = [
    ...words
      .filter(({ text }) => text.length >= STEM_LENGTH && text > "9~")
      .map(({ text }) => text.slice(0, STEM_LENGTH)),
    ...codes.filter(({ text }) => text.length >= 6).map(({ text }) => text.slice(0, 6)),
  ];
  return [...new Set([...words, ...joined, ...codes, ...stems.map((stem) => vocabulary.term(`${stem}…`))])];
}

/** Counts which words survive between items that are each other's likest. */
function learnStability({ profiles, nearest }: Neighbourhood): void {
  for (const [at, [best = -1]] of nearest.entries()) {
    const [a, b] = [profiles[at], profiles[best]];
    if (!a || !b || !nearest[best]?.slice(0, 3).includes(at)) continue;
    const missing = missingWords(a, b);
    for (const word of a.words) {
      word.seen++;
      if (!missing.includes(word)) word.kept++;
    }
  }
}

/** Makes candidates of the items with one GTIN, whatever their names. */
function joinByGtin({ profiles, offset, nearest }: Neighbourhood): void {
  const coded = [...profiles.keys()].filter((at) => profiles[at]?.gtin);
  for (const group of groupedBy(coded, (at) => profiles[at]?.gtin ?? "").values()) {
    const rights = group.filter((at) => at >= offset);
    const lefts = offset ? group.filter((at) => at < offset) : group;
    if (lefts.length * rights.length > MAX_PAIRS_OF_GTIN)
      for (const at of group) (profiles[at] as Profile).gtin = undefined;
    else
      for (const at of lefts)
        nearest[at] = [...new Set([...rights.filter((other) => other !== at), ...(nearest[at] ?? [])])];
  }
}

export function neighbourhoodOf(left: Item[], right: Item[]): Neighbourhood {
  const vocabulary = new Vocabulary();
  const offset = left === right ? 0 : left.length;
  const profiles = (left === right ? left : [...left, ...right]).map((item) => profileOf(item, vocabulary));
  const terms = profiles.map((profile) => termsOf(profile, vocabulary));
  for (const each of terms) for (const term of each) term.count++;
  vocabulary.weigh(profiles.length);
  for (const each of terms) each.sort((a, b) => a.count - b.count);
  const count = Math.max(MIN_CANDIDATES, Math.min(MAX_CANDIDATES, Math.floor(COMPARISONS / profiles.length)));
  const lookUp = (from: Term[][], among: Term[][], shift: number) => {
    const index = new Index(among);
    return from.map((each, at) => index.nearest(each, count, from === among ? at : -1).map((other) => other + shift));
  };
  const [lefts, rights] = [terms.slice(0, offset), terms.slice(offset)];
  const nearest =
    left === right ? lookUp(terms, terms, 0) : [...lookUp(lefts, rights, offset), ...lookUp(rights, lefts, 0)];
  const neighbourhood = { profiles, offset, nearest };
  joinByGtin(neighbourhood);
  learnStability(neighbourhood);
  return neighbourhood;
}

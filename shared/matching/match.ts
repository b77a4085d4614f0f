import { compareCodes } from "./codes.ts";
import { brandsDiffer, isMadeFor, variantsDiffer } from "./conflicts.ts";
import { areSiblings, CODE_STRENGTH, couldBeEither, isBeyondDoubt } from "./doubts.ts";
import { neighbourhoodOf } from "./neighbours.ts";
import type { Item, Profile } from "./profile.ts";
import { Field, MIN_LIKENESS, type Pair } from "./rivals.ts";
import { signalsOf } from "./signals.ts";
import { probability, WEIGHTS, type Weights } from "./weights.ts";

export type { Item };

/** `left` and `right` are indexes into the two arrays. */
export interface Match {
  left: number;
  right: number;
  score: number;
  sure: boolean;
}

const LIKELY = 0.5;
/** The least score of a sure link, which must also pass the rules in doubts.ts. */
const SURE = 0.7;
/** A rival that is this much less alike is still in question. */
const RIVAL_MARGIN = 0.15;
const MAX_RIVALS_IN_QUESTION = 12;

/** Two GTINs settle it. Otherwise undefined. */
const byGtin = (a: Profile, b: Profile): number | undefined =>
  a.gtin && b.gtin ? Number(a.gtin === b.gtin) : undefined;

/** A conflict parts two items. If they share a part number one of them may have a slip in it, so a person should look. */
const areParted = (a: Profile, b: Profile): boolean =>
  (variantsDiffer(a, b) || brandsDiffer(a, b) || isMadeFor(a, b) || isMadeFor(b, a) || areSiblings(a, b)) &&
  compareCodes(a, b).found < CODE_STRENGTH.strong;

export function likenessOf(a: Profile, b: Profile, weights: Weights): number {
  const likeness = byGtin(a, b) ?? probability(signalsOf(a, b), weights.pair);
  return likeness > MIN_LIKENESS && !byGtin(a, b) && areParted(a, b) ? 0 : likeness;
}

/** Whether either item could as well be another variant than its partner. */
function isAmbiguous({ a, b, likeness }: Pair, field: Field): boolean {
  const hasChoice = (item: number, partner: number) =>
    field
      .rivals(item, partner, MAX_RIVALS_IN_QUESTION)
      .filter((other) => other.likeness >= likeness - RIVAL_MARGIN)
      .some(({ rival }) => couldBeEither(field.profile(item), field.profile(partner), field.profile(rival)));
  return hasChoice(a, b) || hasChoice(b, a);
}

function verdictOn(pair: Pair, field: Field, weights: Weights): Pick<Match, "score" | "sure"> | undefined {
  const [a, b] = [field.profile(pair.a), field.profile(pair.b)];
  const score = byGtin(a, b) ?? probability(field.contextOf(pair), weights.context);
  if (score < LIKELY) return undefined;
  const sure = score >= SURE && isBeyondDoubt(a, b) && !isAmbiguous(pair, field);
  return { score: Number(score.toFixed(3)), sure };
}

/**
 * Every pair with a score of 0.5 or more, in the order of `left` and then the best first. An item may have several.
 * `left` may be the same array as `right`: then each pair comes once, and no item is paired with itself.
 */
export function matchItems(left: Item[], right: Item[], weights = WEIGHTS): Match[] {
  if (!left.length || !right.length) return [];
  const neighbourhood = neighbourhoodOf(left, right);
  const field = new Field(neighbourhood, (a, b) => likenessOf(a, b, weights));
  return field.pairs
    .flatMap((pair) => {
      const verdict = verdictOn(pair, field, weights);
      return verdict ? [{ left: pair.a, right: pair.b - neighbourhood.offset, ...verdict }] : [];
    })
    .sort((a, b) => a.left - b.left || b.score - a.score || a.right - b.right);
}

import { sumBy } from "../lists.ts";
import type { Term } from "./vocabulary.ts";

/** An item's terms are looked up from the rarest on, until this many entries of the index have been read. */
const MAX_VISITS = 1500;
/** A candidate must be at least this alike, and have this share of the best one's likeness. */
const MIN_LIKENESS = 0.02;
const MIN_SHARE = 0.05;

const lengthOf = (terms: Term[]): number => Math.sqrt(sumBy(terms, ({ rarity }) => rarity ** 4));

/** Finds the items that share the rarest terms with a given one, in a time that does not grow with their number. */
export class Index {
  private readonly holders = new Map<Term, number[]>();
  private readonly lengths: number[];
  private readonly sums: Float64Array;

  constructor(items: Term[][]) {
    for (const [at, terms] of items.entries())
      for (const term of terms) if (term.count > 1 && !this.holders.get(term)?.push(at)) this.holders.set(term, [at]);
    this.lengths = items.map(lengthOf);
    this.sums = new Float64Array(items.length);
  }

  /** At most `count` items but for `except`, the likest first. The terms must come rarest first. */
  nearest(terms: Term[], count: number, except: number): number[] {
    const { sums, lengths } = this;
    const found: number[] = [];
    let visits = 0;
    for (const term of terms) {
      const holders = this.holders.get(term) ?? [];
      if (visits + holders.length > MAX_VISITS && found.length > 1) break;
      const weight = term.rarity ** 4;
      for (const at of holders.length > MAX_VISITS ? holders.slice(0, MAX_VISITS) : holders) {
        if (at === except) continue;
        if (sums[at] === 0) found.push(at);
        sums[at] = (sums[at] as number) + weight;
      }
      visits += holders.length;
    }
    const sumAt = (at: number) => sums[at] as number;
    let best = 0;
    for (const at of found) {
      sums[at] = sumAt(at) / (lengths[at] as number);
      best = Math.max(best, sumAt(at));
    }
    const least = Math.max(best * MIN_SHARE, lengthOf(terms) * MIN_LIKENESS);
    const nearest = found.filter((at) => sumAt(at) >= least).sort((a, b) => sumAt(b) - sumAt(a) || a - b);
    for (const at of found) sums[at] = 0;
    return nearest.slice(0, count);
  }
}

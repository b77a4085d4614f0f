import type { Neighbourhood } from "./neighbours.ts";
import type { Profile } from "./profile.ts";

/** Two items, by their places among the profiles, and how likely they are one product, judged by themselves. */
export interface Pair {
  a: number;
  b: number;
  likeness: number;
}

/** A pair that is less alike is dropped before its rivals are heard. */
export const MIN_LIKENESS = 0.1;
const MIN_RIVAL = 0.2;
const MAX_RIVALS = 3;

/** The pairs worth a second look, and for each item the others that it might be. */
export class Field {
  readonly pairs: Pair[] = [];
  private readonly byItem: Pair[][];
  private readonly known = new Map<number, number>();

  constructor(
    private readonly neighbourhood: Neighbourhood,
    private readonly likenessOf: (a: Profile, b: Profile) => number,
  ) {
    const { nearest } = neighbourhood;
    this.byItem = nearest.map(() => []);
    for (const [at, others] of nearest.entries())
      for (const other of others) {
        if (other < at && nearest[other]?.includes(at)) continue;
        const pair = { a: Math.min(at, other), b: Math.max(at, other), likeness: this.compare(at, other) };
        if (pair.likeness < MIN_LIKENESS) continue;
        this.pairs.push(pair);
        for (const item of [at, other]) this.byItem[item]?.push(pair);
      }
    for (const pairs of this.byItem) pairs.sort((a, b) => b.likeness - a.likeness);
  }

  profile(item: number): Profile {
    return this.neighbourhood.profiles[item] as Profile;
  }

  private compare(a: number, b: number): number {
    return this.likenessOf(this.profile(a), this.profile(b));
  }

  private likeness(a: number, b: number): number {
    const key = Math.min(a, b) * this.byItem.length + Math.max(a, b);
    const likeness = this.known.get(key) ?? this.compare(a, b);
    this.known.set(key, likeness);
    return likeness;
  }

  /** The items that could take the place of `replaced` beside `item`, the likeliest first. */
  rivals(item: number, replaced: number, count: number): { rival: number; likeness: number }[] {
    return (this.byItem[item] ?? [])
      .slice(0, count + 1)
      .map(({ a, b, likeness }) => ({ rival: a === item ? b : a, likeness }))
      .filter(({ rival }) => rival !== replaced);
  }

  /** What the rivals of a pair say of it. */
  contextOf({ a, b, likeness }: Pair) {
    const [one, other] = [this.sideOf(a, b, likeness), this.sideOf(b, a, likeness)];
    return {
      ownOdds: Math.log(likeness / (1 - likeness)),
      rivalled: Math.max(one.rivalled, other.rivalled),
      backed: Math.max(one.backed, other.backed),
    };
  }

  /** A rival that is unlike the partner speaks against the pair, and one that is like both items speaks for it. */
  private sideOf(item: number, partner: number, own: number) {
    let [rivalled, backed] = [0, 0];
    for (const { rival, likeness } of this.rivals(item, partner, MAX_RIVALS)) {
      if (likeness < MIN_RIVAL) break;
      const between = this.likeness(rival, partner);
      rivalled = Math.max(rivalled, Math.min(likeness, own) * (1 - between));
      backed = Math.max(backed, Math.min(likeness, between) - own);
    }
    return { rivalled, backed };
  }
}

export type Context = ReturnType<Field["contextOf"]>;

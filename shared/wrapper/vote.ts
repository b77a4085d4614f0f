const SEED_VOTERS = 4;

/**
 * Lets examples settle each other's doubts: takes one option from each list, so that the options are good
 * and as alike as can be. Every list must have an option.
 */
export function agree<Option>(
  lists: Option[][],
  merit: (option: Option) => number,
  likeness: (a: Option, b: Option) => number,
): Option[] {
  const merits = new Map(lists.flat().map((option) => [option, merit(option)]));
  let best = { total: -Infinity, chosen: [] as Option[] };
  for (const [seedIndex, seeds] of lists.slice(0, SEED_VOTERS).entries()) {
    for (const seed of seeds) {
      const worth = (option: Option): number =>
        (merits.get(option) as number) + (option === seed ? 0 : likeness(seed, option));
      const chosen = lists.map((options, index) => (index === seedIndex ? seed : (maxBy(options, worth) as Option)));
      const total = chosen.reduce((sum, option) => sum + worth(option), 0);
      if (total > best.total + 1e-9) best = { total, chosen };
    }
  }
  return best.chosen;
}

/** The first of the items with the highest value. */
export function maxBy<Item>(items: Iterable<Item>, value: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const own = value(item);
    if (own > highest) [best, highest] = [item, own];
  }
  return best;
}

/** The share of their members that two sets have in common; 1 for two empty sets. */
export function overlap<Member>(a: Set<Member>, b: Set<Member>): number {
  let shared = 0;
  for (const member of a) if (b.has(member)) shared++;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

export function sharedBy<Member>(sets: Iterable<Member>[]): Member[] {
  const [first = [], ...others] = sets;
  const rest = others.map((members) => new Set(members));
  return [...new Set(first)].filter((member) => rest.every((set) => set.has(member)));
}

/** At most `count` items, spread evenly and in order. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)] as Item);
}

export const shareOf = <Item>(items: Item[], test: (item: Item) => boolean): number =>
  items.filter(test).length / (items.length || 1);

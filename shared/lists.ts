/** Groups keep the order of their first items, and items their own. */
export function groupedBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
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

export const sumBy = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.reduce((total, item) => total + value(item), 0);

export const sum = (values: readonly number[]): number => sumBy(values, (value) => value);

/** How often each item occurs, in the order in which they first do. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function inBatches<Entry>(entries: Entry[], size: number): Entry[][] {
  const count = Math.ceil(entries.length / size);
  return Array.from({ length: count }, (_, index) => entries.slice(index * size, (index + 1) * size));
}

/** Makes a function that works its result out once for each page or node. */
export function once<Subject extends object, Result>(work: (subject: Subject) => Result): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    let result = results.get(subject);
    if (result === undefined) {
      result = work(subject);
      results.set(subject, result);
    }
    return result;
  };
}

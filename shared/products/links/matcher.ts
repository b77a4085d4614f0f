import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Item, type Match, matchItems } from "../../matching/match.ts";

export type Matcher = (left: Item[], right: Item[]) => Match[];

const MOST_MATCHES = 500_000;

/** For a reader who asks again and again. Prices and answers change often, and names seldom do. */
export function rememberingMatcher(): Matcher {
  const known = new LRUCache<string, Match[]>({ maxSize: MOST_MATCHES, sizeCalculation: ({ length }) => length + 100 });
  return (left, right) => {
    const key = createHash("sha256")
      .update(JSON.stringify([left, right]))
      .digest("hex");
    const matches = known.get(key) ?? matchItems(left, right);
    known.set(key, matches);
    return matches;
  };
}

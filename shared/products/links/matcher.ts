import { LRUCache } from "lru-cache";
import { sha256 } from "../../hash.ts";
import type { Item, Match } from "../../matching/match.ts";

/** `matchItems`, wherever it runs. */
export type Matcher = (left: Item[], right: Item[]) => Match[] | Promise<Match[]>;

/** One for the catalogue, and one for each pair of shops. */
const MOST_REMEMBERED = 100;
const MOST_MATCHES = 500_000;

/** For a reader who asks again and again. Prices and answers change often, and names seldom do. */
export function remembering(match: Matcher, most = MOST_REMEMBERED): Matcher {
  const known = new LRUCache<string, Match[], [Item[], Item[]]>({
    max: most,
    maxSize: MOST_MATCHES,
    sizeCalculation: ({ length }) => length + 1,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context }) => match(...context),
  });
  return (...tables) => known.forceFetch(sha256(JSON.stringify(tables)), { context: tables });
}

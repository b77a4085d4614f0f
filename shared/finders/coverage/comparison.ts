import { type Levels, totalOf } from "./levels.ts";
import { type Spread, spreadOf } from "./statistics.ts";
import type { CrawlYield } from "./survey.ts";

export interface SiteCoverage {
  site: string;
  crawl: CrawlYield;
  sitemaps: CrawlYield;
  notes: string[];
  failures: string[];
}

export interface Compared {
  crawl: Spread;
  sitemaps: Spread;
  /** The sitemaps' mean over the crawl's. JSON has no number for infinity, and there is none at all for 0 over 0. */
  factor: number | "infinity" | null;
  /** How many sites have any such page in the crawl, in their sitemaps, and in both. */
  sitesWithAny: { crawl: number; sitemaps: number; both: number };
}

/** One measure, over the sites where both sides of it are known. */
export interface MeasureComparison {
  sites: number;
  total: Compared;
  /** By level, from 0 to the deepest that either side has. */
  levels: Compared[];
}

export function compareMeasure(sites: SiteCoverage[], measure: keyof CrawlYield): MeasureComparison | null {
  const pairs = sites.flatMap(({ crawl: { [measure]: crawl }, sitemaps: { [measure]: sitemaps } }) =>
    crawl && sitemaps ? [{ crawl, sitemaps }] : [],
  );
  if (!pairs.length) return null;
  const by = (count: (levels: Levels) => number): Compared =>
    compared(pairs.map(({ crawl, sitemaps }) => [count(crawl), count(sitemaps)]));
  const depth = pairs.reduce((deepest, { crawl, sitemaps }) => Math.max(deepest, crawl.length, sitemaps.length), 0);
  const levels = Array.from({ length: depth }, (_, level) => by((counts) => counts[level] ?? 0));
  return { sites: pairs.length, total: by(totalOf), levels };
}

function compared(pairs: [crawl: number, sitemaps: number][]): Compared {
  const [crawl, sitemaps] = [0, 1].map((side) => spreadOf(pairs.map((pair) => pair[side] as number))) as [
    Spread,
    Spread,
  ];
  const sitesWithAny = {
    crawl: pairs.filter(([count]) => count).length,
    sitemaps: pairs.filter(([, count]) => count).length,
    both: pairs.filter((pair) => pair.every(Boolean)).length,
  };
  const factor = crawl.mean ? sitemaps.mean / crawl.mean : sitemaps.mean ? "infinity" : null;
  return { crawl, sitemaps, factor, sitesWithAny };
}

// A site's pages, and how much of them a crawl has.

export type { Compared, MeasureComparison } from "../finders/coverage/comparison.ts";
export { type Levels, totalOf } from "../finders/coverage/levels.ts";
export type { LineFile } from "../finders/coverage/lines.ts";
export type { Spread } from "../finders/coverage/statistics.ts";
export { type Coverage, type Study, studyCoverage } from "../finders/coverage/study.ts";
export type { FileRead } from "../finders/sitemaps/crawl.ts";
export { type DiscoveredPage, Discovery } from "../finders/sitemaps/discover.ts";
export { globMatcher } from "../finders/sitemaps/match.ts";

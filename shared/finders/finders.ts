import type { Settings } from "../model/settings.ts";
import type { FinderName, Watch } from "../model/watch.ts";
import type { Finder } from "../ports/finder.ts";
import { shopFinder } from "./shop/finder.ts";

const FINDERS: Partial<Record<FinderName, Finder>> = { sitemaps: shopFinder };

export const finderFor = ({ sitemap }: Settings): FinderName => (sitemap ? "sitemaps" : "addresses");

/** Whether a finder searches a site. Otherwise the addresses that it is given are the targets. */
export const searches = (name: FinderName): boolean => name in FINDERS;

/** For a watch that has a site. */
export const finderOf = ({ finder }: Pick<Watch, "finder">): Finder => FINDERS[finder] as Finder;

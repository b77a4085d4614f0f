import { sum } from "../../lists.ts";
import { identityOf, levelOf } from "../sitemaps/addresses.ts";
import { TextSet } from "../sitemaps/text-set.ts";

/** How many pages there are at each URL level, from level 0 to the deepest that has any. */
export type Levels = number[];

export const totalOf = (levels: Levels): number => sum(levels);

export function countAt(levels: Levels, level: number): void {
  while (levels.length <= level) levels.push(0);
  levels[level] = (levels[level] as number) + 1;
}

/** Stolz and Hepp 3.3: duplicates go first and query strings after, so pages that differ by a query all count. */
export class PageTally {
  readonly levels: Levels = [];
  readonly #seen = new TextSet();

  add(url: URL): void {
    if (this.#seen.add(identityOf(url))) countAt(this.levels, levelOf(url));
  }
}

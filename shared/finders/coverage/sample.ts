import { hash } from "node:crypto";
import { parse } from "tldts";
import { siteOf } from "../../values/link.ts";
import { TextSet } from "../sitemaps/text-set.ts";

/**
 * Draws sites in one pass: those whose hash with the seed is least. The draw does not depend on the order of the
 * lines, and a site that has been passed over or pushed out can never come in again.
 */
export class SiteSample {
  /** By rank. */
  readonly drawn: { rank: string; site: string; origin: string }[] = [];
  readonly #met = new TextSet();

  constructor(
    readonly size: number,
    readonly seed: string,
  ) {}

  /** The number of sites that could have been drawn. */
  get population(): number {
    return this.#met.size;
  }

  /** Says, of a site that is new, whether it is in for now and which site made way for it. */
  meet(url: URL): { isIn: boolean; pushedOut?: string | undefined } {
    const site = siteOf(url);
    if (!isMainSite(url) || !this.#met.add(site)) return { isIn: false };
    const rank = hash("sha256", `${this.seed} ${site}`);
    const place = this.drawn.findLastIndex((other) => other.rank < rank) + 1;
    if (place >= this.size) return { isIn: false };
    this.drawn.splice(place, 0, { rank, site, origin: url.origin });
    return { isIn: true, pushedOut: this.drawn.splice(this.size)[0]?.site };
  }
}

/** Stolz and Hepp 3.3 keep only `www`, since a platform's subdomains point at its sitemaps. A bare domain is the same site. */
function isMainSite({ hostname }: URL): boolean {
  return hostname.startsWith("www.") || !parse(hostname).subdomain;
}

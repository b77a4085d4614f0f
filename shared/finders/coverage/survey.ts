import { PageError } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import type { OfferSource } from "../../model/offer.ts";
import type { Fetched } from "../../ports/fetcher.ts";
import { readProduct } from "../../readers/offers/product/product.ts";
import { counted } from "../../text.ts";
import { type DiscoveredPage, Discovery } from "../sitemaps/discover.ts";
import { countAt, type Levels } from "./levels.ts";

/** What one way of crawling finds on a site. Null is "not measured", which is never taken for none. */
export interface CrawlYield {
  addresses: Levels | null;
  offerPages: Levels | null;
}

export interface SiteSurvey {
  found: CrawlYield;
  /** What was left out by the method's own rules. */
  notes: string[];
  /** What went wrong, and leaves a figure unknown or too low. */
  failures: string[];
}

export interface SurveyTerms {
  maxPages: number;
  readsOffers: boolean;
  /** Called with each change in the number of pages that have been read, and that are to be. */
  onProgress?: ((done: number, total: number) => void) | undefined;
}

export type SiteFetch = (url: string, terms?: { isFile: boolean }) => Promise<Fetched>;

/** The vocabularies that are counted in the N-Quads. Counting more on this side alone would raise the factor. */
const COUNTED_SOURCES: OfferSource[] = ["json-ld", "microdata", "rdfa", "goodrelations"];
const MAX_FAILURES_RUNNING = 20;

/** Counts all the addresses in a site's sitemaps, and reads their pages unless there are too many. */
export async function surveySite(siteUrl: string, visit: SiteFetch, terms: SurveyTerms): Promise<SiteSurvey> {
  const discovery = new Discovery(siteUrl, (url) => visit(url, { isFile: true }));
  const [addresses, pages]: [Levels, DiscoveredPage[]] = [[], []];
  for await (const page of discovery.pages()) {
    countAt(addresses, page.level);
    if (pages.length < terms.maxPages) pages.push(page);
  }
  const failures = discovery.failures.flatMap(({ failure }) => failure ?? []);
  if (!pages.length) return { found: { addresses: null, offerPages: null }, notes: [discovery.whyEmpty()], failures };
  const survey: SiteSurvey = { found: { addresses, offerPages: null }, notes: [], failures };
  if (!terms.readsOffers) return survey;
  if (discovery.counts.pages === pages.length) await countOffers(pages, visit, survey, terms);
  else survey.notes.push(`Its pages were not read, since there are more than the limit of ${terms.maxPages}.`);
  return survey;
}

async function countOffers(
  pages: DiscoveredPage[],
  visit: SiteFetch,
  survey: SiteSurvey,
  terms: SurveyTerms,
): Promise<void> {
  const offerPages: Levels = [];
  let [done, unread, running, firstReason] = [0, 0, 0, ""];
  terms.onProgress?.(0, pages.length);
  for (const { url, level } of pages) {
    if (running === MAX_FAILURES_RUNNING) break;
    const fetched = await visit(url);
    const outcome = hasOffer(fetched);
    if (outcome === true) countAt(offerPages, level);
    if (typeof outcome === "string") [unread, firstReason] = [unread + 1, firstReason || outcome];
    running = fetched.ok || fetched.failure === "robots" || outcome === false ? 0 : running + 1;
    done++;
    terms.onProgress?.(1, 0);
  }
  terms.onProgress?.(pages.length - done, 0);
  const isUnknown = done < pages.length || unread === done;
  if (!isUnknown) survey.found.offerPages = offerPages;
  const effect = isUnknown ? "its offer pages are not known" : "its offer pages may be more";
  if (unread)
    survey.failures.push(`${unread} of ${counted(done, "page")} could not be read, so ${effect}. ${firstReason}`);
}

/** Or why that cannot be said. A page that is gone, or is no web page, has none. */
function hasOffer(fetched: Fetched): boolean | string {
  if (!fetched.ok) {
    const { status, failure, reason } = fetched;
    return status === 404 || status === 410 || failure === "not-html" ? false : reason;
  }
  try {
    const { marked } = readProduct(pageOf(fetched));
    // A product that is marked up without an offer has neither a price nor a state of stock.
    return marked.some(
      ({ source, price, availability }) => COUNTED_SOURCES.includes(source) && (price || availability),
    );
  } catch (error) {
    if (error instanceof PageError) return error.message;
    throw error;
  }
}

import pMap from "p-map";
import { InputError, PageError } from "../../errors.ts";
import { isoOf } from "../../time.ts";
import { siteOf } from "../../values/link.ts";
import { readSavedReplies } from "./captures.ts";
import { compareMeasure, type MeasureComparison, type SiteCoverage } from "./comparison.ts";
import { capturedLevels, chooseCrawl, type IndexAccess } from "./crawl-index.ts";
import type { Levels } from "./levels.ts";
import type { LineFile, Tallied } from "./lines.ts";
import { readOfferPages } from "./quads.ts";
import { SiteSample } from "./sample.ts";
import { type SiteFetch, type SurveyTerms, surveySite } from "./survey.ts";

// The study of Stolz and Hepp, "Towards Crawling the Web for Structured Data: Pitfalls of Common Crawl for E-Commerce".
// They search a page's text for `schema.org/Offer`. Here its markup is parsed, JSON-LD too, and a page that only lists
// products has no offer, though the N-Quads count it. That lowers the factor, as does a bot check with status 200.

export interface Study extends SurveyTerms {
  siteUrls: string[];
  sample?: { size: number; seed: string } | undefined;
  quads: LineFile[];
  /** Saved replies of the index. With any, it is not asked. */
  replies: LineFile[];
  index: IndexAccess;
  crawl?: string | undefined;
  openSite: (siteUrl: string) => Promise<SiteFetch>;
  onStep?: ((sentence: string) => void) | undefined;
}

export interface Coverage {
  version: 1;
  at: string;
  /** The crawl that the index was asked about, or null for saved replies. */
  crawl: string | null;
  sample: { size: number; seed: string; population: number } | null;
  replies: Tallied["files"];
  quads: Tallied["files"];
  sites: SiteCoverage[];
  addresses: MeasureComparison | null;
  offerPages: MeasureComparison | null;
}

/** Each site keeps its own pace, so one at a time would spend a study waiting. */
const SITES_AT_ONCE = 8;

export async function studyCoverage(study: Study): Promise<Coverage> {
  const crawl = study.replies.length ? null : await chooseCrawl(study.index, study.crawl);
  const { urlBySite, offers, sample } = await chooseSites(study);
  const saved = await readSavedReplies(study.replies, [...urlBySite.keys()]);
  const sites: SiteCoverage[] = [];
  for (const site of urlBySite.keys()) {
    const failures: string[] = [];
    const addresses = crawl ? await askIndex(study, crawl, site, failures) : levelsIn(saved, site);
    const notes = crawl || addresses?.length ? [] : ["The saved replies have none of its pages."];
    const sitemaps = { addresses: null, offerPages: null };
    sites.push({ site, crawl: { addresses, offerPages: levelsIn(offers, site) }, sitemaps, notes, failures });
  }
  await surveyAll(sites, urlBySite, study);
  const at = isoOf(study.index.clock.nowMs());
  const [addresses, offerPages] = [compareMeasure(sites, "addresses"), compareMeasure(sites, "offerPages")];
  return { version: 1, at, crawl, sample, replies: saved.files, quads: offers.files, sites, addresses, offerPages };
}

const levelsIn = ({ bySite, files }: Tallied, site: string): Levels | null =>
  files.length ? (bySite.get(site)?.levels ?? []) : null;

async function chooseSites(
  study: Study,
): Promise<{ urlBySite: Map<string, string>; offers: Tallied; sample: Coverage["sample"] }> {
  const urlBySite = new Map(study.siteUrls.map((url) => [siteOf(url), url]));
  const draw = study.sample && new SiteSample(study.sample.size, study.sample.seed);
  if (study.quads.length) study.onStep?.("Reading the N-Quads.");
  const offers = await readOfferPages(study.quads, [...urlBySite.keys()], draw);
  if (!draw) return { urlBySite, offers, sample: null };
  if (!draw.population) throw new InputError("The N-Quads have no site with an offer to draw. Give the Offer subset.");
  for (const { site, origin } of draw.drawn.toSorted((a, b) => (a.site < b.site ? -1 : 1)))
    urlBySite.set(site, urlBySite.get(site) ?? origin);
  return { urlBySite, offers, sample: { size: draw.drawn.length, seed: draw.seed, population: draw.population } };
}

async function askIndex(study: Study, crawl: string, site: string, failures: string[]): Promise<Levels | null> {
  study.onStep?.(`Asking the index of ${crawl} for ${site}.`);
  try {
    return await capturedLevels(study.index, crawl, site);
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    failures.push(`Its addresses in the crawl are not known. ${error.message}`);
    return null;
  }
}

async function surveyAll(sites: SiteCoverage[], urlBySite: Map<string, string>, study: Study): Promise<void> {
  const survey = async (site: SiteCoverage): Promise<void> => {
    study.onStep?.(`Reading the sitemaps of ${site.site}.`);
    const url = urlBySite.get(site.site) as string;
    const { found, notes, failures } = await surveySite(url, await study.openSite(url), study);
    Object.assign(site, {
      sitemaps: found,
      notes: site.notes.concat(notes),
      failures: site.failures.concat(failures),
    });
  };
  await pMap(sites, survey, { concurrency: SITES_AT_ONCE });
}

import { InputError } from "../../shared/errors.ts";
import { type Study, studyCoverage } from "../../shared/finders/coverage/study.ts";
import { checkedAddress } from "../../shared/model/address.ts";
import { systemClock } from "../../shared/ports/system-clock.ts";
import { checkUsable, dumpAt } from "../dumps.ts";
import { writeOutput } from "../files.ts";
import type { FetchOptions } from "../options.ts";
import { reportHtml } from "../print/coverage/html.ts";
import { printCoverage } from "../print/coverage/text.ts";
import { pageProgress } from "../print/progress.ts";
import { jsonLine, say, write } from "../print/terminal.ts";
import { siteAddress, withSites } from "../sites.ts";

interface CoverageOptions extends FetchOptions {
  quads?: string[];
  sample?: number;
  seed: string;
  crawl?: string;
  indexUrl: string;
  indexReply?: string[];
  maxPages: number;
  offers: boolean;
  html?: string;
  format: "table" | "json";
}

export async function coverage(sites: string[], options: CoverageOptions): Promise<void> {
  const terms = await termsOf(sites, options);
  const baseUrl = checkedAddress(options.indexUrl);
  const result = await withSites(options, async (openSite) => {
    const visitIndex = await openSite(baseUrl);
    // The index is an API that is published for such queries, and is not being crawled.
    const fetch: Study["index"]["fetch"] = (url) => visitIndex(url, { isFile: true, ignoreRobots: true });
    return studyCoverage({ ...terms, openSite, index: { baseUrl, fetch, clock: systemClock } });
  });
  if (options.html) await writeOutput(options.html, reportHtml(result));
  if (options.format === "json") await write(jsonLine(result));
  else printCoverage(result);
  if (options.html) say(`Wrote ${options.html}.`);
  if (result.sites.some(({ failures }) => failures.length)) process.exitCode = 1;
}

/** A study can take hours, so whatever would spoil it is refused first. */
async function termsOf(sites: string[], options: CoverageOptions): Promise<Omit<Study, "openSite" | "index">> {
  const { quads = [], indexReply = [], sample, seed, crawl, maxPages, offers } = options;
  if (sample && !quads.length) throw new InputError("--sample draws from N-Quads. Give them with --quads.");
  if (!sample && !sites.length)
    throw new InputError("Name some sites, before any files, or draw them: --quads offers.nq.gz --sample 100.");
  await checkUsable([...quads, ...indexReply], options.html);
  const pages = { done: 0, total: 0 };
  const { onPage } = pageProgress();
  return {
    ...{ crawl, maxPages, readsOffers: offers, onStep: say },
    siteUrls: sites.map(siteAddress),
    sample: sample ? { size: sample, seed } : undefined,
    quads: quads.map(dumpAt),
    replies: indexReply.map(dumpAt),
    onProgress(done, total) {
      Object.assign(pages, { done: pages.done + done, total: pages.total + total });
      if (pages.done) onPage?.(pages.done, pages.total);
    },
  };
}

import { checkedAddress } from "../../shared/app/basics.ts";
import { type Study, studyCoverage } from "../../shared/app/discovery.ts";
import { InputError } from "../../shared/app/errors.ts";
import { systemClock } from "../../shared/app/network.ts";
import { checkUsable, dumpAt } from "../input/dumps.ts";
import { writeOutput } from "../input/files.ts";
import { type FetchOptions, siteAddress, withVisitor } from "../input/pages.ts";
import { reportHtml } from "../print/coverage/html.ts";
import { printCoverage } from "../print/coverage/text.ts";
import { pageProgress } from "../print/progress.ts";
import { jsonLine, say, write } from "../print/terminal.ts";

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
  const result = await withVisitor(options, async (visitor) => {
    const openSite: Study["openSite"] = (url) => visitor.site(url);
    const visitIndex = await visitor.site(baseUrl);
    // The index is an API that is published for such queries, and is not being crawled.
    const fetch: Study["index"]["fetch"] = (url) =>
      visitIndex(url, { isFile: true, ignoreRobots: true, readsErrors: true });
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

import type { FileRead } from "../../shared/finders/sitemaps/crawl.ts";
import { Discovery } from "../../shared/finders/sitemaps/discover.ts";
import { globMatcher } from "../../shared/finders/sitemaps/match.ts";
import type { AccessOptions } from "../access.ts";
import type { FetchOptions, FormatOptions } from "../options.ts";
import { printPages, summaryOf } from "../print/discovery.ts";
import { say } from "../print/terminal.ts";
import { siteAddress, withSites } from "../sites.ts";

interface DiscoverOptions extends FormatOptions, FetchOptions, AccessOptions {
  match?: string[];
  maxPages: number;
}

export async function discover(site: string, options: DiscoverOptions): Promise<void> {
  const siteUrl = siteAddress(site);
  const onFile = ({ failure }: FileRead): void => void (failure && say(failure));
  const terms = { maxPages: options.maxPages, matches: globMatcher(options.match ?? []), onFile };
  await withSites(options, async (open) => {
    const visit = await open(siteUrl);
    const discovery = new Discovery(siteUrl, (url) => visit(url, { isFile: true }), terms);
    await printPages(discovery.pages(), options.format);
    say(summaryOf(discovery));
    process.exitCode = statusOf(discovery);
  });
}

function statusOf({ counts, failures }: Discovery): number {
  if (counts.pages) return failures.length ? 1 : 0;
  return failures.some(({ isRefused }) => isRefused) ? 2 : 1;
}

import { Discovery, type FileRead, globMatcher } from "../../shared/app/discovery.ts";
import type { FormatOptions } from "../input/options.ts";
import { type FetchOptions, siteAddress, withVisitor } from "../input/pages.ts";
import { printPages, summaryOf } from "../print/discovery.ts";
import { say } from "../print/terminal.ts";

interface DiscoverOptions extends FormatOptions, FetchOptions {
  match?: string[];
  maxPages: number;
}

export async function discover(site: string, options: DiscoverOptions): Promise<void> {
  const siteUrl = siteAddress(site);
  const onFile = ({ failure }: FileRead): void => void (failure && say(failure));
  const terms = { maxPages: options.maxPages, matches: globMatcher(options.match ?? []), onFile };
  await withVisitor(options, async (visitor) => {
    const visit = await visitor.site(siteUrl);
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

import { InputError } from "../../errors.ts";
import { siteOf } from "../../values/link.ts";
import { webAddress } from "../sitemaps/addresses.ts";
import { PageTally } from "./levels.ts";
import { type LineCounts, type LineFile, readLines, type Tallied } from "./lines.ts";

/**
 * Counts a reply of the index into the tallies of its sites. A line is JSON, or has a key and a time before its JSON.
 * The index also holds redirects, errors, robots.txt and whatever that redirected to, which are not crawled pages.
 */
export function readCaptures(source: LineFile, bySite: Map<string, PageTally>): Promise<LineCounts> {
  return readLines(source, (line) => {
    const { url: address, status = "200", filename, message, pages } = jsonIn(line);
    if (pages !== undefined || /^No Captures found/i.test(String(message))) return true;
    const url = typeof address === "string" ? webAddress(address) : undefined;
    const isForRobots = url?.pathname === "/robots.txt" || String(filename).includes("/robotstxt/");
    if (url && String(status) === "200" && !isForRobots) bySite.get(siteOf(url))?.add(url);
    return !!url;
  });
}

function jsonIn(line: string): Record<string, unknown> {
  try {
    return JSON.parse(line.replace(/^[^\s{]\S* \d+ /, "")) ?? {};
  } catch {
    return {};
  }
}

export async function readSavedReplies(sources: LineFile[], sites: string[]): Promise<Tallied> {
  const bySite = new Map(sites.map((site) => [site, new PageTally()]));
  const files: Tallied["files"] = [];
  for (const source of sources) {
    const counts = await readCaptures(source, bySite);
    if (counts.badLines === counts.lines)
      throw new InputError(`${source.name} is not a reply of the index. Save one that was asked with output=json.`);
    files.push({ name: source.name, ...counts });
  }
  return { bySite, files };
}

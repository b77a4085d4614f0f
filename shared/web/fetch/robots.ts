import { decodeBuffer } from "encoding-sniffer";
import { FetchError, printable, shownStatus, shownUrl } from "./fetch-error.ts";
import { cachedRules, cacheRules } from "./pacing.ts";
import type { HttpResponse } from "./request.ts";
import { followRedirects, redirectTarget } from "./request.ts";
import { forbiddingRule, rulesForUs } from "./robots-rules.ts";
import type { Visit } from "./visit.ts";

/** RFC 9309 2.5: at least 500 KiB are parsed. */
const MAX_ROBOTS_BYTES = 512 * 1024;

interface RobotsFile {
  url: URL;
  status: number;
  text: string;
}

/** Throws unless the robots.txt of the address's origin lets us fetch it. */
export async function obeyRobots(url: URL, visit: Visit): Promise<void> {
  const rules =
    cachedRules(visit.hostState, url.origin, visit.clock.nowMs()) ?? (await fetchRobots(url.origin, visit)).rules;
  const rule = forbiddingRule(rules, url);
  if (rule === undefined) return;
  throw new FetchError(
    "robots",
    `The site's robots.txt forbids ${shownUrl(url)} with the rule "${printable(rule)}".`,
    undefined,
    { do: "ignore-robots" },
  );
}

/** Reads an origin's robots.txt afresh, and keeps its rules. */
export async function fetchRobots(origin: string, visit: Visit): Promise<RobotsFile & { rules: string }> {
  const start = new URL("/robots.txt", origin);
  const read = async (answer: HttpResponse): Promise<RobotsFile | URL> =>
    redirectTarget(answer) ?? { url: answer.url, status: answer.status, text: await readRobotsTxt(answer) };
  // RFC 9309 2.3.1.2: after too many redirects the file counts as absent.
  const file = (await followRedirects(start, (url) => visit.get(url, read))) ?? { url: start, status: 404, text: "" };
  const rules = rulesForUs(file.text);
  cacheRules(visit.hostState, origin, rules, visit.clock.nowMs());
  return { ...file, rules };
}

async function readRobotsTxt(answer: HttpResponse): Promise<string> {
  const { status, url } = answer;
  // RFC 9309 2.3.1.4: while the file is unreachable, nothing may be fetched. A 429 says as little about the rules.
  if (status === 429 || status >= 500) {
    const reason = `${shownUrl(url)} answered ${shownStatus(status)}, and no page is fetched until it can be read.`;
    throw new FetchError("status", reason, status);
  }
  // RFC 9309 2.3.1.3: without the file, everything may be.
  if (status >= 300) return "";
  const { bytes, whole } = await answer.readBody(MAX_ROBOTS_BYTES);
  const text = decodeBuffer(bytes, { defaultEncoding: "utf-8" });
  // Half a rule would match more than the whole one.
  return whole ? text : text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r"), 0));
}

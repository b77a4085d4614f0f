// Parameters that a watch adds to its address as it asks for it, so that the stored address holds no key.

import { unescape as percentDecode } from "node:querystring";
import { splitParameter } from "../model/access.ts";
import { filledIn, type Secrets } from "../model/secrets.ts";

const pairsOf = (url: URL): string[] => url.search.slice(1).split("&").filter(Boolean);

const isAmong = (query: string[], pair: string): boolean =>
  query.some((one) => splitParameter(one)[0] === percentDecode(pair.split("=")[0] as string));

/** They go to the address that was given, and to a link on its origin that has one of them, as a next page's may. */
export async function withQuery(
  address: string,
  query: string[],
  givenUrl: string,
  source: Secrets | undefined,
): Promise<string> {
  if (!query.length || !URL.canParse(address)) return address;
  const [url, given] = [new URL(address), new URL(givenUrl)];
  const pairs = pairsOf(url).filter((pair) => !isAmong(query, pair));
  const asksForThem = url.pathname === given.pathname || pairs.length < pairsOf(url).length;
  if (url.origin !== given.origin || !asksForThem) return address;
  for (const [name, value] of query.map(splitParameter))
    pairs.push(`${encodeURIComponent(name)}=${encodeURIComponent(await filledIn(value, source, String))}`);
  return Object.assign(url, { search: pairs.join("&") }).href;
}

/** The address as it may be stored. With `keepsNames`, it still asks for the parameters when it is followed. */
export function withoutQuery(address: string, query: string[], keepsNames = false): string {
  if (!query.length || !URL.canParse(address)) return address;
  const url = new URL(address);
  const emptied = (pair: string): string[] => (keepsNames ? [`${pair.split("=")[0]}=`] : []);
  const pairs = pairsOf(url).flatMap((pair) => (isAmong(query, pair) ? emptied(pair) : pair));
  return Object.assign(url, { search: pairs.join("&") }).href;
}

import { envSecrets } from "../shared/backends/local/env-secrets.ts";
import { checkedAddress } from "../shared/pipeline/addresses.ts";
import type { Fetched, FetchRequest, HostState } from "../shared/pipeline/fetch-ports.ts";
import { credentialsFor } from "../shared/pipeline/fetching/credentials.ts";
import { systemClock } from "../shared/web/clock.ts";
import { patiently } from "../shared/web/patience.ts";
import { redacted, redactorFor } from "../shared/web/redact.ts";
import { type AccessOptions, accessFrom, readCookies } from "./access.ts";
import { delayMsOf, lazyFetcher } from "./fetching.ts";
import type { FetchOptions } from "./options.ts";

type Visitor = (url: string, terms?: Partial<FetchRequest>) => Promise<Fetched>;

/** A site may be given by its name alone. */
export const siteAddress = (text: string): string =>
  checkedAddress(/^[^\s/:@]+\.[^\s/:@]+(:\d+)?(\/|$)/.test(text) ? `https://${text}` : text);

/** Lends a function that opens a site: its requests share one pace, one robots.txt and one jar of cookies. */
export async function withSites<Result>(
  options: FetchOptions & AccessOptions,
  work: (open: (siteUrl: string) => Promise<Visitor>) => Promise<Result>,
): Promise<Result> {
  const usual = { delayMs: delayMsOf(options.delay), ignoreRobots: !!options.ignoreRobots };
  const [access, cookiesFor] = [accessFrom(options), await readCookies(options)];
  const fetcher = await lazyFetcher(process.env.WRAPWATCH_ALLOW_PRIVATE);
  const open = async (siteUrl: string): Promise<Visitor> => {
    const login = await credentialsFor(access, siteUrl, envSecrets(process.env));
    const credentials = { ...login, cookies: cookiesFor?.([siteUrl]).get(login.origin) };
    const hostState: HostState = {};
    return async (url, terms) => {
      const before = { ...credentials };
      const fetch = (): Promise<Fetched> => fetcher.fetchPage({ ...usual, ...terms, url, credentials }, hostState);
      return redacted(await patiently(fetch, hostState, systemClock), redactorFor(before, credentials));
    };
  };
  try {
    return await work(open);
  } finally {
    await fetcher.close();
  }
}

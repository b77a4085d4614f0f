import { envSecrets } from "../shared/backends/local/env-secrets.ts";
import { checkedAddress } from "../shared/model/address.ts";
import type { Fetched, FetchRequest, HostState } from "../shared/ports/fetcher.ts";
import { systemClock } from "../shared/ports/system-clock.ts";
import { credentialsFor } from "../shared/web/credentials.ts";
import { redacted, redactorFor } from "../shared/web/fetch/redact.ts";
import { patiently } from "../shared/web/patience.ts";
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

import { envSecrets } from "../shared/backends/local/env-secrets.ts";
import { pageOrThrow } from "../shared/checking/fetch-now.ts";
import { InputError, PageError } from "../shared/errors.ts";
import { readPage } from "../shared/html/encode.ts";
import type { Page } from "../shared/html/page.ts";
import { checkOrigins } from "../shared/model/access.ts";
import { checkedAddress } from "../shared/model/address.ts";
import type { Credentials, HostState } from "../shared/ports/fetcher.ts";
import { credentialsFor } from "../shared/web/credentials.ts";
import { redacted, redactorFor } from "../shared/web/fetch/redact.ts";
import { type AccessOptions, accessFrom, readCookies } from "./access.ts";
import { delayMsOf, lazyFetcher } from "./fetching.ts";
import { readInput } from "./files.ts";
import type { FetchOptions } from "./options.ts";
import { say } from "./print/terminal.ts";
import { type RenderOptions, renderingFrom } from "./rendering.ts";

export interface PageOptions extends FetchOptions, AccessOptions, RenderOptions {
  url?: string;
}

/** Lends a function that reads a PAGE argument, which is a file or an address, keeping each host's pace. */
export async function withPages<Result>(
  options: PageOptions,
  work: (open: (source: string) => Promise<Page>) => Promise<Result>,
): Promise<Result> {
  const rendering = renderingFrom(options);
  const render = rendering && { ...rendering, awaited: [] };
  const request = { delayMs: delayMsOf(options.delay), ignoreRobots: !!options.ignoreRobots, render };
  const fileUrl = options.url === undefined ? undefined : checkedAddress(options.url);
  const fetcher = await lazyFetcher(process.env.WRAPWATCH_ALLOW_PRIVATE);
  const credentialsOf = await credentialsByOrigin(options);
  const hostState = new Map<string, HostState>();
  const open = async (source: string): Promise<Page> => {
    if (!/^\w{3,}:\/\//.test(source)) return pageFromFile(source, fileUrl);
    const url = checkedAddress(source);
    const { hostname } = new URL(url);
    if (!hostState.has(hostname)) hostState.set(hostname, {});
    const credentials = await credentialsOf(url);
    const before = { ...credentials };
    const fetched = await fetcher.fetchPage({ ...request, url, credentials }, hostState.get(hostname) as HostState);
    const page = pageOrThrow(redacted(fetched, redactorFor(before, credentials)), url);
    if (page.remark) say(page.remark);
    return readPage(page);
  };
  try {
    return await work(open);
  } finally {
    await fetcher.close();
  }
}

/** Each origin's cookies last until the command ends. */
async function credentialsByOrigin(options: AccessOptions): Promise<(url: string) => Promise<Credentials>> {
  const access = accessFrom(options);
  const cookiesFor = await readCookies(options);
  const known = new Map<string, Credentials>();
  return async (url: string): Promise<Credentials> => {
    const { origin } = new URL(url);
    checkOrigins(access, [...known.keys(), url]);
    const credentials = known.get(origin) ?? {
      ...(await credentialsFor(access, url, envSecrets(process.env))),
      cookies: cookiesFor?.([url]).get(origin),
    };
    known.set(origin, credentials);
    return credentials;
  };
}

async function pageFromFile(path: string, url: string | undefined): Promise<Page> {
  let page: Page;
  try {
    page = readPage({ bytes: await readInput(path), url });
  } catch (error) {
    throw error instanceof PageError ? new InputError(`${path}: ${error.message}`) : error;
  }
  const start = page.text.slice(0, 2000);
  if (/^%PDF-|^(From|MIME-Version): |\0/.test(start))
    throw new InputError(
      `${path} is not an HTML page. Save the page as "HTML only", and unpack it if it is compressed.`,
    );
  return page;
}

/** What `read` makes of each page in turn. One bad page does not stop the others. */
export async function* fromEachPage<Item>(
  sources: string[],
  open: (source: string) => Promise<Page>,
  read: (page: Page, source: string) => Iterable<Item>,
): AsyncIterable<Item> {
  for (const source of sources) {
    try {
      yield* read(await open(source), source);
    } catch (error) {
      if (!(error instanceof PageError || (error instanceof InputError && sources.length > 1))) throw error;
      say(error.message);
      process.exitCode = 1;
    }
  }
}

import { z } from "zod";
import { InputError, PageError } from "../../errors.ts";
import type { FetchFailed, FetchFile } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { readCaptures } from "./captures.ts";
import { type Levels, PageTally } from "./levels.ts";

export interface IndexAccess {
  baseUrl: string;
  /** It gives the body of an error too. */
  fetch: FetchFile;
  clock: Clock;
}

/** The index is one busy server, which often answers 503 or 504, or stops in the middle of a line. */
const RETRY_PAUSES_MS = [2000, 8000, 30_000, 60_000];
const MAX_REPLY_PAGES = 1000;

const Crawls = z.array(z.object({ id: z.string().regex(/^[\w-]+$/) })).min(1);
const PageCount = z.object({ pages: z.int().min(0) });

/** The named crawl, or else the newest. It is looked up since a wrong name answers 404, as a site with no pages does. */
export async function chooseCrawl(index: IndexAccess, wanted: string | undefined): Promise<string> {
  const crawls = await ask(index, "collinfo.json", jsonReader(Crawls), () => true);
  if (!crawls)
    throw new InputError(`${index.baseUrl} has no collinfo.json, as the root of an index does.`, {
      remedy: { do: "check", option: "indexUrl" },
    });
  const ids = crawls.map(({ id }) => id);
  const id = wanted ? ids.find((one) => [one, one.replace("CC-MAIN-", "")].includes(wanted.toUpperCase())) : ids[0];
  if (id) return id;
  throw new InputError(`The index has no crawl named ${wanted}. Its newest are ${ids.slice(0, 3).join(", ")}.`);
}

/** The pages that a crawl has of a site. The index's keys leave out `www`, so one query covers both. */
export async function capturedLevels(index: IndexAccess, crawl: string, site: string): Promise<Levels> {
  const path = (more: Record<string, string>): string =>
    `${crawl}-index?${new URLSearchParams({ url: `${site}/*`, output: "json", ...more })}`;
  const { pages = 0 } = (await ask(index, path({ showNumPages: "true" }), jsonReader(PageCount))) ?? {};
  if (pages > MAX_REPLY_PAGES)
    throw new PageError(`The index has more than ${MAX_REPLY_PAGES} pages of replies for it.`);
  const tally = new PageTally();
  const read = async (bytes: Uint8Array): Promise<true | undefined> => {
    const { badLines } = await readCaptures({ name: site, bytes: () => [bytes] }, new Map([[site, tally]]));
    return badLines ? undefined : true;
  };
  for (let page = 0; page < pages; page++) await ask(index, path({ page: String(page) }), read);
  return tally.levels;
}

/** `read` gives undefined for a reply that is damaged. The result is undefined for a 404 that `isAbsent` believes. */
async function ask<Reply>(
  { baseUrl, fetch, clock }: IndexAccess,
  path: string,
  read: (bytes: Uint8Array) => Promise<Reply | undefined>,
  isAbsent: (answer: FetchFailed) => boolean = saysNoCaptures,
): Promise<Reply | undefined> {
  for (let tries = 0; ; tries++) {
    const fetched = await fetch(`${baseUrl.replace(/\/$/, "")}/${path}`);
    const reply = fetched.ok ? await read(fetched.bytes) : undefined;
    if (reply !== undefined) return reply;
    const { reason, status = 500, failure } = fetched.ok ? DAMAGED : fetched;
    if (!fetched.ok && status === 404 && isAbsent(fetched)) return undefined;
    if (failure === "address") throw new InputError(reason);
    const pauseMs = status >= 500 || status === 429 ? RETRY_PAUSES_MS[tries] : undefined;
    if (pauseMs === undefined) throw new PageError(reason);
    await clock.sleep(pauseMs);
  }
}

/** The index's own 404 says so. That of a proxy, or of a server that has lost the crawl, does not. */
const saysNoCaptures = ({ page }: FetchFailed): boolean =>
  /no captures found/i.test(new TextDecoder().decode(page?.bytes));

const DAMAGED = { reason: "The index's reply is cut short or is not JSON.", status: undefined, failure: "network" };

function jsonReader<Reply>(schema: z.ZodType<Reply>): (bytes: Uint8Array) => Promise<Reply | undefined> {
  return async (bytes) => {
    try {
      return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
    } catch {
      return undefined;
    }
  };
}

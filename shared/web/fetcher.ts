import type { Clock, Fetched, Fetcher, HostManners, PageRequest } from "../pipeline/ports.ts";
import { createAddressGuard } from "./address-guard.ts";
import { tooLarge } from "./body.ts";
import { Connections } from "./connections.ts";
import { parseContentType, refuseBinaryFiles, refuseOtherTypes } from "./content-type.ts";
import { FetchError, shownStatus, shownUrl } from "./fetch-error.ts";
import { followRedirects, MAX_REDIRECTS, redirectTarget } from "./redirects.ts";
import { type Answer, withoutCredentials } from "./request.ts";
import { obeyRobots } from "./robots.ts";
import { Visit } from "./visit.ts";

export interface FetcherOptions {
  /** From `parseAllowPrivate`. */
  allowPrivate: string[];
  clock: Clock;
  /** For all the requests of one page together, without the pauses between them. */
  timeoutMs?: number;
  /** Counted after decompression. */
  maxBodyBytes?: number;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_MAX_BODY_BYTES = 20_000_000;

/** The caller must not fetch two pages with the same `manners` at once; the host's lease sees to that. */
export function createFetcher(options: FetcherOptions): Fetcher & { close(): Promise<void> } {
  const { clock, timeoutMs = DEFAULT_TIMEOUT_MS, maxBodyBytes = DEFAULT_MAX_BODY_BYTES } = options;
  const connections = new Connections(createAddressGuard(options.allowPrivate));
  return {
    async fetchPage(request: PageRequest, manners: HostManners): Promise<Fetched> {
      try {
        return await visitPage(new Visit(request, manners, { connections, clock, timeoutMs }), maxBodyBytes);
      } catch (error) {
        if (!(error instanceof FetchError)) throw error;
        const { failure, status, message } = error;
        return { ok: false, failure, ...(status !== undefined && { status }), reason: message };
      }
    },
    close: (): Promise<void> => connections.close(),
  };
}

async function visitPage(visit: Visit, maxBodyBytes: number): Promise<Fetched> {
  const page = await followRedirects(withoutCredentials(visit.givenUrl), async (url) => {
    if (!visit.request.ignoreRobots) await obeyRobots(url, visit);
    return visit.get(url, async (answer) => redirectTarget(answer) ?? readPage(answer, maxBodyBytes));
  });
  if (page) return page;
  throw new FetchError("limit", `${shownUrl(visit.givenUrl)} redirects in a loop or more than ${MAX_REDIRECTS} times.`);
}

async function readPage(answer: Answer, maxBodyBytes: number): Promise<Fetched> {
  const { url, status } = answer;
  // A 204 or a 206 would read as a list that has lost its rows.
  if (status !== 200) {
    throw new FetchError("status", `${shownUrl(url)} answered ${shownStatus(status)} instead of the page.`, status);
  }
  const type = parseContentType(answer.header("content-type"));
  refuseOtherTypes(type, url);
  const { bytes, whole } = await answer.readBody(maxBodyBytes);
  refuseBinaryFiles(bytes, url);
  if (!whole) throw tooLarge(url, maxBodyBytes);
  return { ok: true, url: url.href, bytes, charset: type?.params.get("charset") ?? undefined };
}

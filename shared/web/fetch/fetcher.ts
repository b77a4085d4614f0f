import type { HostState } from "../../model/host-state.ts";
import { MAX_DATA_BYTES } from "../../model/reader.ts";
import type { Fetched, FetchedBody, Fetcher, FetchFailed, FetchRequest } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { createAddressGuard } from "./address-guard.ts";
import { tooLarge, unpacked } from "./body.ts";
import { Connections } from "./connections.ts";
import { mayBeData, parseContentType, refuseBinaryFiles, refuseOtherTypes } from "./content-type.ts";
import { asFailure, FetchError, shownStatus, shownUrl } from "./fetch-error.ts";
import { noteOutcome } from "./pacing.ts";
import { refreshTarget } from "./refresh.ts";
import {
  conditionsFor,
  followRedirects,
  type HttpResponse,
  MAX_REDIRECTS,
  nextLinkOf,
  redirectTarget,
  validatorsOf,
} from "./request.ts";
import { fetchRobots, obeyRobots } from "./robots.ts";
import { Visit, type VisitOptions } from "./visit.ts";

export interface FetcherOptions {
  /** From `parseAllowPrivate`. */
  allowPrivate: string[];
  clock: Clock;
  /** For all the requests of one page together, without the pauses between them. */
  timeoutMs?: number;
  /** Counted after decompression. */
  maxBodyBytes?: number;
}

type Limits = typeof PAGE_LIMITS;

const PAGE_LIMITS = { timeoutMs: 30_000, maxBodyBytes: 20_000_000 };
/** For data too. The sitemaps protocol allows 50 MiB, and sites go past it. */
const FILE_LIMITS = { timeoutMs: 120_000, maxBodyBytes: MAX_DATA_BYTES };
const MAX_ERROR_BYTES = 2_000_000;

/** The caller must not fetch two pages with the same `hostState` at once; the host's lease sees to that. */
export function createFetcher(options: FetcherOptions): Fetcher & { close(): Promise<void> } {
  const { clock } = options;
  const connections = new Connections(createAddressGuard(options.allowPrivate));
  return {
    async fetchPage(request: FetchRequest, hostState: HostState): Promise<Fetched> {
      const limitsOf = (isLarge: boolean): Limits => {
        const usual = isLarge ? FILE_LIMITS : PAGE_LIMITS;
        const { timeoutMs = usual.timeoutMs, maxBodyBytes = request.maxBodyBytes ?? usual.maxBodyBytes } = options;
        return { timeoutMs, maxBodyBytes };
      };
      const { timeoutMs } = limitsOf(!!request.isFile);
      const fetched = await visitPage(request, hostState, { connections, clock, timeoutMs }, limitsOf).catch(asFailure);
      noteOutcome(hostState, request.url, fetched, clock.nowMs());
      return fetched;
    },
    hangUp: (hostState: HostState): void => connections.hangUp(hostState),
    close: (): Promise<void> => connections.close(),
  };
}

async function visitPage(
  request: FetchRequest,
  hostState: HostState,
  options: VisitOptions,
  limitsOf: (isLarge: boolean) => Limits,
): Promise<Fetched> {
  const visit = new Visit(request, hostState, options);
  if (request.isFile && visit.givenUrl.href === `${visit.givenUrl.origin}/robots.txt`) return robotsFile(visit);
  const readWanted = request.isFile ? readFile : readPage;
  let { body } = request;
  const page = await followRedirects(visit.givenUrl, async (url) => {
    const refusal = request.ignoreRobots ? undefined : await obeyRobots(url, visit).catch(asFailure);
    if (refusal)
      return refusal.failure === "robots" && url !== visit.givenUrl ? { ...refusal, isRedirected: true } : refusal;
    const conditions = conditionsFor(url, request);
    const read = async (answer: HttpResponse): Promise<Fetched | URL> => {
      if (conditions && answer.status === 304) throw new FetchError("not-modified", "The page has not changed.", 304);
      const target = redirectTarget(answer);
      // A body may hold a secret, and only these two statuses ask for it again.
      if (target && (target.origin !== url.origin || answer.status < 307)) body = undefined;
      if (target) return body === undefined ? target : Object.assign(target, { hash: url.hash });
      const { timeoutMs, maxBodyBytes } = limitsOf(!!request.isFile || mayBeData(answer.header("content-type")));
      visit.timeoutMs = timeoutMs;
      if (request.readsErrors && answer.status >= 400) return readError(answer, request);
      const fetched = await readWanted(answer, maxBodyBytes);
      const isHtml = !request.isFile && !mayBeData(answer.header("content-type"));
      const onward = isHtml ? refreshTarget(fetched, answer.header("refresh")) : undefined;
      if (onward) body = undefined;
      return onward ?? fetched;
    };
    const own = url.origin === visit.givenUrl.origin ? request.headers : undefined;
    return visit.get(url, read, { ...own, ...conditions }, body);
  });
  if (page) return page;
  throw new FetchError("limit", `${shownUrl(visit.givenUrl)} redirects in a loop or more than ${MAX_REDIRECTS} times.`);
}

async function readPage(answer: HttpResponse, maxBodyBytes: number): Promise<FetchedBody> {
  const { url } = answer;
  refuseOtherStatuses(answer, "page");
  const type = parseContentType(answer.header("content-type"));
  refuseOtherTypes(type, url);
  const { bytes, whole } = await unpacked(await answer.readBody(maxBodyBytes), maxBodyBytes, url);
  refuseBinaryFiles(bytes, url);
  if (!whole) throw tooLarge(url, maxBodyBytes);
  const charset = type?.params.get("charset") ?? undefined;
  return { ok: true, url: url.href, bytes, charset, next: nextLinkOf(answer), validators: validatorsOf(answer) };
}

async function readFile(answer: HttpResponse, maxBodyBytes: number): Promise<FetchedBody> {
  const { url } = answer;
  refuseOtherStatuses(answer, "file");
  const { bytes, whole } = await unpacked(await answer.readBody(maxBodyBytes), maxBodyBytes, url);
  if (!whole) throw tooLarge(url, maxBodyBytes);
  return { ok: true, url: url.href, bytes };
}

async function readError(answer: HttpResponse, { isFile }: FetchRequest): Promise<FetchFailed> {
  const { bytes } = await answer.readBody(MAX_ERROR_BYTES);
  const charset = parseContentType(answer.header("content-type"))?.params.get("charset") ?? undefined;
  return {
    ...asFailure(statusError(answer, isFile ? "file" : "page")),
    page: { url: answer.url.href, bytes, charset },
  };
}

/** One request serves both the caller and the cache of rules. */
async function robotsFile(visit: Visit): Promise<Fetched> {
  const { url, status, text } = await fetchRobots(visit.givenUrl.origin, visit);
  if (status < 300) return { ok: true, url: url.href, bytes: Buffer.from(text) };
  throw new FetchError("status", `${shownUrl(url)} answered ${shownStatus(status)} instead of the file.`, status);
}

/** A 204 or a 206 would read as a list that has lost its rows. */
function refuseOtherStatuses(answer: HttpResponse, wanted: "page" | "file"): void {
  if (answer.status !== 200) throw statusError(answer, wanted);
}

function statusError(answer: HttpResponse, wanted: "page" | "file"): FetchError {
  const { url, status } = answer;
  const reason = `${shownUrl(url)} answered ${shownStatus(status)} instead of the ${wanted}${explanationOf(answer)}.`;
  return new FetchError("status", reason, status);
}

/** Cloudflare and AWS WAF mark their challenges with these headers. */
function explanationOf({ status, header }: HttpResponse): string {
  if (header("cf-mitigated") || header("x-amzn-waf-action"))
    return "; that is a bot check, which wrapwatch does not pass";
  if (status === 403) return "; that may be a bot check, or a page that needs a login's cookies";
  return status === 401 ? "; it needs a login, or refused the one that was sent" : "";
}

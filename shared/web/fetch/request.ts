import type { Validators } from "../../model/check.ts";
import { isJsonBody, typeOfBody } from "../../model/request-body.ts";
import type { FetchRequest } from "../../ports/fetcher.ts";
import { ACCEPT_ENCODING, type Body, readBody } from "./body.ts";
import type { Connections, Incoming } from "./connections.ts";
import { FetchError } from "./fetch-error.ts";
import { networkError } from "./network-errors.ts";
import type { Session } from "./session.ts";
import { USER_AGENT } from "./user-agent.ts";

export interface HttpResponse {
  url: URL;
  status: number;
  /** The last value, when the header is repeated. Links are joined. */
  header(name: string): string | undefined;
  readBody(maxBytes: number): Promise<Body>;
}

export interface RequestOptions {
  connections: Connections;
  session: Session;
  proxy: string | undefined;
  /** Headers for this request alone. */
  conditions: Record<string, string> | undefined;
  /** With one, the request is a POST. */
  body: string | undefined;
  isSecret: boolean;
  caller: object;
  /** Its reason is what the request fails with. */
  signal: AbortSignal;
}

const DEFAULT_HEADERS = {
  "user-agent": USER_AGENT,
  accept: "text/html,application/xhtml+xml,*/*;q=0.8",
  "accept-encoding": ACCEPT_ENCODING,
};

const headersOfBody = (body: string): Record<string, string> => ({
  "content-type": typeOfBody(body),
  ...(isJsonBody(body) && { accept: "application/json,*/*;q=0.8" }),
});

/** Sends one request and hands the answer to `read`. Whatever `read` leaves of the body is dropped. */
export async function sendRequest<Result>(
  url: URL,
  { connections, session, proxy, conditions, body: posted, isSecret, caller, signal }: RequestOptions,
  read: (answer: HttpResponse) => Promise<Result>,
): Promise<Result> {
  const fail = (error: unknown): never => {
    throw networkError(signal.aborted ? signal.reason : error, url);
  };
  const sent = {
    ...DEFAULT_HEADERS,
    ...(posted !== undefined && headersOfBody(posted)),
    ...session.headersFor(url),
    ...conditions,
  };
  const outgoing = {
    url,
    method: posted === undefined ? "GET" : "POST",
    headers: sent,
    body: posted,
    proxy,
    isSecret,
    caller,
    signal,
  };
  let isAnswered = false;
  const take = ({ status, headers, body }: Incoming): Promise<Result> => {
    isAnswered = true;
    session.keepCookies(url, headers["set-cookie"] ?? []);
    return read({
      url,
      status,
      header: (name) => (name === "link" ? headers.link?.join() : headers[name]?.at(-1)),
      readBody: (maxBytes) => readBody(body, headers["content-encoding"]?.join() ?? "", maxBytes, url).catch(fail),
    });
  };
  return connections.send(outgoing, take).catch((error) => (isAnswered ? Promise.reject(error) : fail(error)));
}

/** Parses an address that may be requested, and drops any user and password. A wrong one is not quoted. */
export function parseWebUrl(text: string, redirectedFrom?: URL): URL {
  const url = URL.canParse(text, redirectedFrom?.href) ? new URL(text, redirectedFrom) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:")
    return Object.assign(url, { username: "", password: "" });
  const subject = redirectedFrom ? "The page redirects to something that" : "The address";
  throw new FetchError("address", `${subject} is not a valid http:// or https:// address.`);
}

const SENDABLE = /^[\x20-\x7e]{1,256}$/;

/** What a later request may ask with, to learn whether this page is still current. */
export function validatorsOf(answer: HttpResponse): Validators | undefined {
  if (/\bno-store\b/i.test(answer.header("cache-control") ?? "")) return undefined;
  const [etag, modified] = ["etag", "last-modified"].map((name) => answer.header(name)?.match(SENDABLE)?.[0]);
  // RFC 9110 8.8.2.2: a page that changed in the second in which it was sent may change again under the same date.
  const isSettled = Date.parse(answer.header("date") ?? "") - Date.parse(modified ?? "") >= 1000;
  const lastModified = isSettled ? modified : undefined;
  return etag || lastModified ? { etag, lastModified } : undefined;
}

/** RFC 9110 13.1.3: a date counts for nothing beside an entity tag, though some servers would let it decide. */
export function conditionsFor(url: URL, { validators }: FetchRequest): Record<string, string> | undefined {
  if (validators?.url !== url.href) return undefined;
  if (validators.etag) return { "if-none-match": validators.etag };
  return validators.lastModified ? { "if-modified-since": validators.lastModified } : undefined;
}

/** RFC 8288. Only a page on the same host can be fetched under its lease. */
export function nextLinkOf({ url, header }: HttpResponse): string | undefined {
  const links = [...(header("link") ?? "").matchAll(/<([^<>]*)>([^<]*)/g)];
  const [, href] = links.find(([, , about = ""]) => /;\s*rel\s*=\s*(?:"(?:[^"]* )?next[" ]|next\b)/i.test(about)) ?? [];
  const next = href !== undefined && URL.canParse(href, url.href) ? new URL(href, url) : undefined;
  return next?.hostname === url.hostname ? next.href : undefined;
}

/** RFC 9309 2.3.1.2 asks for five. Each costs a pause, so pages get no more. */
export const MAX_REDIRECTS = 5;

const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

/** Where an answer redirects to, if it does. */
export function redirectTarget(answer: HttpResponse): URL | undefined {
  const location = answer.header("location");
  if (!REDIRECT_STATUSES.includes(answer.status) || !location) return undefined;
  // Headers arrive as Latin-1, and servers put raw UTF-8 into this one. Escaping keeps the bytes.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  return parseWebUrl(escaped, answer.url);
}

/** Calls `hop` until it gives something other than the next address. Undefined when there are too many redirects. */
export async function followRedirects<Result>(
  start: URL,
  hop: (url: URL) => Promise<Result | URL>,
): Promise<Result | undefined> {
  let url = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const outcome = await hop(url);
    if (!(outcome instanceof URL)) return outcome;
    url = outcome;
  }
  return undefined;
}

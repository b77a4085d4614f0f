import { Cookie, CookieJar, type SerializedCookie } from "tough-cookie";
import type { Credentials } from "../../ports/fetcher.ts";
import { cookiesIn, redactorFor } from "./redact.ts";

/** What one watch sends with its requests, and keeps from the answers. */
export interface Session {
  /** Names are in lower case. Ask again at each redirect. */
  headersFor(url: URL): Record<string, string>;
  /** Takes an answer's `Set-Cookie` headers into `credentials.cookies`. */
  keepCookies(url: URL, setCookie: string[]): void;
  redact(text: string): string;
}

/** RFC 6265 6.1 asks for at least 4096 bytes a cookie and 50 cookies a domain. */
const MAX_COOKIE_LENGTH = 4096;
const MAX_COOKIES = 180;

/** Without credentials, cookies last as long as the session. */
export function openSession(given: Credentials | undefined): Session {
  const credentials = given ?? { origin: "", headers: {} };
  // Most sites are sent none.
  let jar = cookiesIn(credentials).length ? jarOf(cookiesIn(credentials)) : undefined;
  return {
    headersFor(url: URL): Record<string, string> {
      const headers = url.origin === credentials.origin ? credentials.headers : {};
      const kept = !jar || isOtherService(url, credentials.origin) ? [] : jar.getCookiesSync(url.href, { sort: true });
      const cookie = cookieHeader(headers.cookie, kept);
      return { ...headers, ...(cookie && { cookie }) };
    },
    keepCookies(url: URL, setCookie: string[]): void {
      if (!setCookie.length || isOtherService(url, credentials.origin)) return;
      jar ??= jarOf([]);
      for (const header of setCookie) keep(jar, header, url);
      const cookies = contentsOf(jar);
      credentials.cookies = cookies;
      jar = jarOf(cookies);
    },
    redact: (text: string): string => redactorFor(credentials).text(text),
  };
}

/** A browser shares a host's cookies among its ports, which may belong to different people. */
function isOtherService(url: URL, origin: string): boolean {
  const home = origin ? new URL(origin) : url;
  return url.hostname === home.hostname && url.port !== home.port;
}

/** The owner's own Cookie header wins over a cookie of the same name. */
function cookieHeader(own: string | undefined, kept: Cookie[]): string {
  const names = own?.split(";").map((pair) => pair.split("=")[0]?.trim()) ?? [];
  const others = kept.filter(({ key }) => !names.includes(key)).map((cookie) => cookie.cookieString());
  return [...(own ? [own] : []), ...others].join("; ");
}

function keep(jar: CookieJar, header: string, url: URL): void {
  const cookie = header.length <= MAX_COOKIE_LENGTH ? Cookie.parse(header) : undefined;
  if (!cookie || /[^\x20-\x7e\x80-\xff]/.test(cookie.cookieString())) return;
  // tough-cookie counts Max-Age from the last use, so a cookie that is used would never expire.
  const expiresMs = cookie.expiryTime(new Date()) ?? Infinity;
  cookie.expires = expiresMs > 8e15 ? "Infinity" : new Date(Math.max(0, expiresMs));
  cookie.maxAge = null;
  if (cookie.domain === url.hostname && /^[\d.]+$/.test(url.hostname)) cookie.domain = null;
  jar.setCookieSync(cookie, url.href, { ignoreError: true });
}

function jarOf(cookies: SerializedCookie[]): CookieJar {
  return CookieJar.deserializeSync({ version: "", storeType: null, rejectPublicSuffixes: true, cookies });
}

/** Without the time of last use, so that a jar whose cookies are the same need not be stored again. */
function contentsOf(jar: CookieJar): SerializedCookie[] {
  return (jar.serializeSync()?.cookies ?? [])
    .filter(({ expires }) => !(Date.parse(String(expires)) <= Date.now()))
    .slice(0, MAX_COOKIES)
    .map(({ lastAccessed: _lastAccessed, ...cookie }) => cookie);
}

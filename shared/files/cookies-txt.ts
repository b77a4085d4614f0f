import { isIP } from "node:net";
import { decodeBuffer } from "encoding-sniffer";
import { Cookie, domainMatch, getPublicSuffix, type SerializedCookie } from "tough-cookie";
import { InputError } from "../errors.ts";
import { bareHost } from "../model/address.ts";

const HTTP_ONLY = "#HttpOnly_";
const LINE = /^([^\t\s]+)\t(TRUE|FALSE)\t([^\t]*)\t(TRUE|FALSE)\t(-?[\d.]*)\t([^\t]*)(?:\t([^\t]*))?$/i;
/** Some exporters write times in other units, which read as seconds are beyond any date. */
const LAST_EXPIRY_MS = Date.UTC(9999, 0, 1);

/** Reads the Netscape format that browsers' extensions, curl and wget write. An error never quotes a line. */
export function parseCookiesTxt(bytes: Buffer, file: string): Cookie[] {
  const text = decodeBuffer(bytes, { defaultEncoding: "utf-8", maxBytes: 3 });
  if (/^\s*[[{]/.test(text))
    throw new InputError(`${file} is JSON. Export the cookies in the Netscape format, as a cookies.txt.`);
  const lines = text.split(/\r\n|\r|\n/);
  const cookies = lines.flatMap((line, index) => {
    if (!line.trim() || (line.startsWith("#") && !line.startsWith(HTTP_ONLY))) return [];
    const cookie = cookieOn(line);
    if (cookie) return [cookie];
    throw new InputError(
      `${file}, line ${index + 1}: a cookie has seven fields with tabs between them: domain, subdomains, path, ` +
        "secure, expiry, name and value. Export the file again, in the Netscape format.",
    );
  });
  if (!cookies.length) throw new InputError(`${file} holds no cookies. Sign in with the browser, and export it again.`);
  return cookies;
}

/** A Cookie header does not say whose its cookies are, so they are for the host of `url` alone. */
export function parseCookieHeader(header: string, url: string): Cookie[] {
  const domain = bareHost(new URL(url).hostname);
  return [...header.replace(/^\s*cookie:/i, "").matchAll(/([^\s;=]+)=([^;]*)/g)].map(
    ([, key = "", value = ""]) =>
      new Cookie({ key: asSent(key), value: asSent(value.trim()), domain, hostOnly: true, path: "/", httpOnly: true }),
  );
}

/** What each origin's jar starts with. A file that has nothing for any of them is a mistake. */
export function cookiesByOrigin(cookies: Cookie[], urls: string[], file: string): Map<string, SerializedCookie[]> {
  const origins = [...new Set(urls.map((url) => new URL(url).origin))].map((origin) => new URL(origin));
  const found = origins.map(({ origin, hostname }) => ({ origin, own: cookiesOfSite(cookies, hostname) }));
  const jars = new Map(found.map(({ origin, own }) => [origin, usable(own)]));
  if ([...jars.values()].some((jar) => jar.length)) return jars;
  const problem = found.some(({ own }) => own.length) ? "only expired cookies" : "no cookies";
  throw new InputError(
    `${file} holds ${problem} for ${origins[0]?.hostname}. Sign in there with the browser, and export it again.`,
  );
}

/** Those of the host's site, since `shop.example` may well redirect to `www.shop.example`. */
function cookiesOfSite(cookies: Cookie[], hostname: string): Cookie[] {
  const host = bareHost(hostname);
  const site = (!isIP(host) && getPublicSuffix(host, { allowSpecialUseDomain: true, ignoreError: true })) || host;
  return cookies.filter(({ domain }) => domainMatch(domain, site));
}

/** The cookies as a jar holds them, without those that have expired or that no header can carry. */
function usable(cookies: Cookie[]): SerializedCookie[] {
  return cookies
    .filter((cookie) => cookie.TTL() > 0 && !/[^\x20-\x7e\x80-\xff]/.test(cookie.cookieString()))
    .map((cookie) => cookie.toJSON());
}

function cookieOn(line: string): Cookie | undefined {
  const httpOnly = line.startsWith(HTTP_ONLY);
  const match = LINE.exec(httpOnly ? line.slice(HTTP_ONLY.length) : line);
  if (!match) return undefined;
  const [, domain = "", subdomains = "", path, secure = "", expiry, key = "", value = ""] = match;
  const expiresMs = Number(expiry) * 1000;
  return new Cookie({
    key: asSent(key),
    value: asSent(value),
    // curl and wget may add the port.
    domain: bareHost(domain.replace(/^\./, "").replace(/^([^:]+):\d+$/, "$1")),
    hostOnly: subdomains.toUpperCase() !== "TRUE",
    path: path || "/",
    secure: secure.toUpperCase() === "TRUE",
    httpOnly,
    // A session cookie has no time.
    expires: expiresMs > 0 && expiresMs < LAST_EXPIRY_MS ? new Date(expiresMs) : "Infinity",
  });
}

/** Headers are sent as Latin-1, a byte for each character. */
const asSent = (text: string): string => Buffer.from(text).toString("latin1");

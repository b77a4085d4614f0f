import { unescape as percentDecode } from "node:querystring";
import type { SerializedCookie } from "tough-cookie";
import type { Session } from "../../model/login.ts";
import type { Credentials, Fetched } from "../../ports/fetcher.ts";

export interface Redactor {
  text(text: string): string;
  bytes(bytes: Uint8Array): Uint8Array;
}

/** Needs no escaping in markup, a script or an address. */
const MASK = "REDACTED";
const LOGIN_COOKIE = /sess|sid$|auth(?!or)|token|jwt|login|remember|[cx]srf|secret/i;

type Masked = [secret: string, mask: string];

/** A password that could be a word of a row is masked only where it is the value of something named so. */
const BESIDE_ITS_NAME = `$1${MASK}`;
const asPassword = (secret: string): RegExp =>
  new RegExp(`((?:passw(?:or)?d|pwd)[^<>\\n]{0,60}?["'=:] ?)${secret.replace(/[^\w\s]/g, "\\$&")}(?!\\w)`, "gi");

/** A cookie's mask names it, since a next link may need it back. */
const maskOf = (cookie: string): string => `${MASK}_${cookie.replace(/\W/g, "_")}`;

export const cookiesIn = ({ cookies }: Session): SerializedCookie[] => (Array.isArray(cookies) ? cookies : []);

/** Equal for two sessions that send the same. */
export const cookieValuesOf = (session: Session): string =>
  JSON.stringify(cookiesIn(session).map(({ key, value }) => [key, value]));

/** Masks the secrets of these credentials. A value that could be an ordinary word or figure of a row is left alone. */
export function redactorFor(...credentials: Credentials[]): Redactor {
  const masks = new Map(
    credentials.flatMap(secretsOf).flatMap(([secret, mask]) => spellingsOf(secret).map((one) => [one, mask])),
  );
  const long = [...masks].sort(([a], [b]) => b.length - a.length);
  const plain = credentials.flatMap(({ secrets: all = [] }) =>
    all.filter((secret) => secret && !isDistinctive(secret)),
  );
  const secrets = [...long, ...plain.flatMap(spellingsOf).map((secret): Masked => [secret, BESIDE_ITS_NAME])];
  const masked = (text: string, found: Masked[]): string =>
    found.reduce(
      (rest, [secret, mask]) => rest.replaceAll(mask === BESIDE_ITS_NAME ? asPassword(secret) : secret, mask),
      text,
    );
  return {
    text: (text: string): string => masked(text, secrets),
    bytes(bytes: Uint8Array): Uint8Array {
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      const found = secrets.filter(([secret]) => buffer.includes(secret));
      if (!found.length) return bytes;
      // Latin-1 maps each byte to one character and back, so the rest of the page stays as it is in any encoding.
      const spellings = found.map(([secret, mask]): Masked => [Buffer.from(secret).toString("latin1"), mask]);
      return Buffer.from(masked(buffer.toString("latin1"), spellings), "latin1");
    },
  };
}

/** Puts the jar's cookies back into an address that was read from a redacted page, if it is of their own origin. */
export function withCookiesRestored(url: string, credentials: Credentials): string {
  if (!url.includes(MASK) || new URL(url).origin !== credentials.origin) return url;
  const values = new Map(
    cookiesIn(credentials).map(({ key = "", value = "" }) => [maskOf(key), encodeURIComponent(percentDecode(value))]),
  );
  return url.replace(new RegExp(`${MASK}_\\w+`, "g"), (mask) => values.get(mask) ?? mask);
}

/** Some sites remember a member by a cookie that spells out the password. Such a cookie is not kept. */
export function withoutPasswords({ cookies, signs, steps }: Session, passwords: string[]): Session {
  const spellings = passwords
    .filter(({ length }) => length >= 6)
    .flatMap((one) => [...spellingsOf(one), Buffer.from(one).toString("base64").replace(/=+$/, "")]);
  const isClean = ({ value = "" }: SerializedCookie): boolean => !spellings.some((one) => value.includes(one));
  return { cookies: cookies && cookiesIn({ cookies }).filter(isClean), signs, steps };
}

export function redacted(fetched: Fetched, { text, bytes }: Redactor): Fetched {
  if (!fetched.ok) {
    const page = fetched.page && { ...fetched.page, url: text(fetched.page.url), bytes: bytes(fetched.page.bytes) };
    return { ...fetched, reason: text(fetched.reason), ...(page && { page }) };
  }
  const { etag = "" } = fetched.validators ?? {};
  return {
    ...fetched,
    url: text(fetched.url),
    next: fetched.next && text(fetched.next),
    bytes: bytes(fetched.bytes),
    validators: text(etag) === etag ? fetched.validators : undefined,
    remark: fetched.remark && { ...fetched.remark, evidence: text(fetched.remark.evidence) },
  };
}

function secretsOf(credentials: Credentials): Masked[] {
  const { authorization = "", cookie = "" } = credentials.headers;
  const sent = cookie.split(";").map((pair) => /^\s*([^=]*)=(.*)$/.exec(pair) ?? []);
  const cookies = [...cookiesIn(credentials), ...sent.map(([, key, value]) => ({ key, value }))];
  return [
    ...[...(credentials.secrets ?? []), authorization.replace(/^\S+ /, "")]
      .filter(isDistinctive)
      .map((secret): Masked => [secret, MASK]),
    ...cookies
      .filter(isLogin)
      .flatMap(({ key = "", value = "" }) => [value, percentDecode(value)].map((one): Masked => [one, maskOf(key)])),
  ];
}

function isDistinctive(value: string): boolean {
  if (/\s/.test(value)) return value.length >= 20;
  return value.length >= 12 || (value.length >= 6 && /\p{L}/u.test(value) && /\d/.test(value));
}

/** Sites also keep currencies, searches and the last product seen in cookies, and those do stand in rows. */
function isLogin({ key = "", value = "", httpOnly }: SerializedCookie): boolean {
  if (value.length < 12 || /^(\/|%2f|https?(:|%3a))/i.test(value)) return false;
  return LOGIN_COOKIE.test(key) || (httpOnly ? /[a-z\d]{20}/i.test(value) : isRandom(value));
}

/** A long run in which letters and digits keep taking turns, as in no word, figure or product's code. */
export function isRandom(value: string): boolean {
  const runs = percentDecode(value).match(/[\w+/-]{20,}/g) ?? [];
  return runs.some(
    (run) => (run.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0) + (run.match(/[a-z][A-Z]/g)?.length ?? 0) >= 6,
  );
}

export function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const text = secret.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const attribute = text.replaceAll('"', "&quot;");
  const inAddress = escapesOf(secret);
  const all = [
    secret,
    ...inAddress,
    // An address may stand within another, as the page to return to does in a login page's.
    ...inAddress.flatMap(escapesOf),
    json,
    json.replaceAll("/", "\\/"),
    text,
    ...["'", "&#39;", "&#039;", "&#x27;"].map((apostrophe) => attribute.replaceAll("'", apostrophe)),
  ];
  return [...new Set(all)];
}

/** As a program writes it into an address, as that is then sent, and as a form has it. */
const escapesOf = (text: string): string[] => [
  encodeURIComponent(text),
  encodeURIComponent(text).replaceAll("'", "%27"),
  new URLSearchParams({ s: text }).toString().slice(2),
];

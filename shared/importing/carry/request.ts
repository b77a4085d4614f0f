// What a job sends: its address, headers, cookies, body and proxy, each with references in place of its secrets.

import { unescape as percentDecode } from "node:querystring";
import { InputError, unlessRefused } from "../../errors.ts";
import { parsedOrText } from "../../json.ts";
import { checkHeaders, checkProxy, checkSendable, isSecretParameter } from "../../model/access.ts";
import { checkedAddress } from "../../model/address.ts";
import { namesPassword } from "../../model/login.ts";
import { checkedBody, isJsonBody } from "../../model/request-body.ts";
import { isRandom } from "../../web/fetch/redact.ts";
import { attempt, type Draft, needed, Uncarried } from "./draft.ts";
import { shownKey } from "./fields.ts";
import { plain } from "./secrets.ts";

type Pair = [name: string, value: string];

const SECRET_NAME =
  /auth(?!or)|authorization|credential|jwt|sess(?:ion)?_?(?:id|key)?$|^sid$|[cx]srf|(?:app|access|private|pass|license|user|client|consumer|feed|rss)_?(?:key|code)$|^app_?id$/i;
/** A shorter `code` is a product's or a country's. */
const SHORTEST_TOKEN = 12;

export function isSecret(name: string, value: string): boolean {
  if (!value.trim()) return false;
  if (/^code$/i.test(name)) return value.length >= SHORTEST_TOKEN;
  return isSecretParameter(name) || SECRET_NAME.test(name) || namesPassword(name) || holdsSecret(value);
}

const IN_A_FORM = /(?:^|[?&#])([\w.-]{1,60})=([^&#=]+)/g;
const IN_JSON = /\b([\w.-]{1,60})"?\s*:\s*"([^"]+)"/g;

/** An address, a form, JSON or a GraphQL query within a value. */
const holdsSecret = (text: string): boolean =>
  /\/\/[^/@\s]+@/.test(text) ||
  [...text.matchAll(IN_A_FORM), ...text.matchAll(IN_JSON)].some(([, name = "", value = ""]) => isSecret(name, value));

/** A long run of letters and digits by turns, as a key has and a word has not. */
export const looksLikeKey = (text: string): boolean => (text.match(/[a-z\d]{20,}/gi) ?? []).some(isRandom);

const formDecoded = (text: string): string => percentDecode(text.replaceAll("+", " "));

function halvesOf(pair: string): Pair {
  const [name = "", ...value] = pair.split("=");
  return [name, value.join("=")];
}

const decodedHalvesOf = (pair: string): Pair => halvesOf(pair).map(formDecoded) as Pair;

/** Takes the login and the keys out of an address. It comes first, since secrets are named after its host. */
export function carryAddress(draft: Draft, key: string, text: string): void {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Uncarried(key, "Only http and https addresses are watched.");
  const [user, password] = [url.username, url.password].map((part) => percentDecode(part)) as Pair;
  const pairs = url.search.slice(1).split("&");
  const secret = pairs.filter((pair) => isSecret(...decodedHalvesOf(pair)));
  if (secret.length) url.search = pairs.filter((pair) => !secret.includes(pair)).join("&");
  if (holdsSecret(url.hash)) {
    url.hash = "";
    draft.note(key, "What follows its # holds a key, and is left out.");
  }
  needed(key, () => {
    draft.url = checkedAddress(Object.assign(url, { username: "", password: "" }).href);
    const query = secret.map(decodedHalvesOf).map(([name, value]) => `${plain(name)}=${draft.refer(name, value)}`);
    if (query.length) draft.settings.query = query;
    if (user || password) draft.settings.basicAuth = loginOf(user, password, (one) => draft.refer("login", one));
  });
  if (looksLikeKey(url.pathname + url.search))
    draft.note(key, "A long part of it may be a key. That stands in the file as it is, so look before you share it.");
}

/** An API may take its key as the user, with any password or none. */
function loginOf(user: string, password: string, refer: (secret: string) => string, spell = plain): string {
  if (!password) return `${refer(user)}:`;
  const isKey = /^[\w-]{20,}$/.test(user) && /\d/.test(user);
  return `${isKey ? refer(user) : spell(user)}:${refer(password)}`;
}

/** These say how a page travels, which is the fetcher's business. */
const OF_TRANSPORT = /^(?:accept-encoding|connection|keep-alive|content-length|te)$/i;
const HARMLESS =
  /^(?:accept(?:-.*)?|user-agent|content-type|origin|referer|cache-control|pragma|sec-.*|x-requested-with)$/i;

const isStorable = (header: string): boolean =>
  unlessRefused(() => checkHeaders([plain(header)]) === undefined) ?? false;

/** Of two headers with one name, the later counts. */
export function carryHeaders(draft: Draft, key: string, given: Pair[]): void {
  const byName = new Map(
    given.map(([name, value]) => [name.trim().toLowerCase(), [name.trim(), value.trim()] as Pair]),
  );
  if (draft.settings.basicAuth && byName.delete("authorization"))
    draft.note(`${key}.Authorization`, "The login that was in the address is sent in its place, as it was.");
  const headers = [...byName.values()].flatMap(([name, value]) => {
    if (!value || OF_TRANSPORT.test(name)) return [];
    const carried = (): string => {
      const header = `${name}: ${headerValue(draft, name, value)}`;
      checkHeaders([header]);
      checkSendable(shownKey(name), value);
      return header;
    };
    return attempt(carried, (why) => draft.note(`${key}.${shownKey(name)}`, why)) ?? [];
  });
  if (headers.length) draft.settings.header = headers;
}

function headerValue(draft: Draft, name: string, value: string): string {
  if (/^cookie$/i.test(name)) return cookiesValue(draft, value);
  const isOpen = HARMLESS.test(name) ? !holdsSecret(value) : value.length < SHORTEST_TOKEN && !isSecret(name, value);
  if (isOpen && isStorable(`${name}: ${value}`)) return value;
  const [scheme = ""] = /^(?:bearer|basic|token) +(?=\S)/i.exec(value) ?? [];
  return scheme + draft.refer(name, value.slice(scheme.length));
}

function cookiesValue(draft: Draft, header: string): string {
  const carried = (cookie: string): string | string[] => {
    const [name, value] = halvesOf(cookie);
    if (!value) return cookie.endsWith("=") || !cookie ? [] : draft.refer("cookie", cookie);
    if (isStorable(`Cookie: ${cookie}`) && !isSecret(name, value)) return cookie;
    return `${plain(name)}=${draft.refer(`cookie ${name}`, value)}`;
  };
  return header
    .split(";")
    .flatMap((cookie) => carried(cookie.trim()))
    .join("; ");
}

export function carryBody(draft: Draft, key: string, method: string, body: string): void {
  if (!/^(?:GET|POST)$/i.test(method)) throw new Uncarried("method", "Only GET and POST are sent.");
  if (/^GET$/i.test(method)) {
    if (body.trim()) draft.note(key, "A GET is sent without a body.");
    return;
  }
  draft.settings.method = "POST";
  if (!body.trim()) return;
  if (!isJsonBody(body) && /[\r\n\t]/.test(body.trim()) && !body.trim().startsWith("<"))
    throw new Uncarried(key, "A body of several lines can be sent only if it is JSON or XML.");
  draft.settings.body = needed(key, () => checkedBody(withReferences(draft, plain(body.trim()))));
}

const JSON_TEXT = String.raw`"(?:[^"\\]|\\.)*"`;
const JSON_MEMBER = new RegExp(`(${JSON_TEXT})(?:(\\s*:\\s*)(${JSON_TEXT}|\\d{4,}|\\[\\s*"))?`, "g");
const XML_VALUE = /<(?:\w+:)?([\w-]+)[^<>]*>([^<]+)|([\w-]+)=["']([^"']+)/g;

/** The text is changed in place, since parsing it would round large numbers. */
function withReferences(draft: Draft, body: string): string {
  if (isJsonBody(body))
    return body.replace(JSON_MEMBER, (member, key: string, colon?: string, value = "") => {
      const [name, text] = [key, value].map((part) => String(parsedOrText(part))) as Pair;
      if (!colon || !isSecret(name, text)) return member;
      if (!value.startsWith('"')) throw new InputError("It holds a secret that is no text, which cannot be hidden.");
      return `${key}${colon}"${draft.refer(name, text)}"`;
    });
  if (!body.startsWith("<")) return body.replace(/[^&]+/g, (pair) => withReference(draft, pair));
  const values = [...body.matchAll(XML_VALUE)].map((match) => match.slice(1).filter(Boolean) as Pair);
  if (values.some((pair) => isSecret(...pair))) throw new InputError("A secret in XML cannot be hidden.");
  return body;
}

function withReference(draft: Draft, pair: string): string {
  const [name, value] = decodedHalvesOf(pair);
  return isSecret(name, value) ? `${halvesOf(pair)[0]}=${draft.refer(name, value)}` : pair;
}

/** A job whose proxy cannot be used is left out, since without it the site would see its owner's own address. */
export function carryProxy(draft: Draft, key: string, text: string): void {
  if (!text.trim()) return;
  const address = text.includes("://") ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Uncarried(key, "Only an HTTP proxy can be used, and without one the site would see your own address.");
  const [user, password] = [url.username, url.password].map((part) => percentDecode(part)) as Pair;
  needed(key, () => {
    const refer = (secret: string): string => draft.secrets.refer(`proxy ${url.hostname}`, secret);
    const login = user || password ? `${loginOf(user, password, refer, encodeURIComponent)}@` : "";
    draft.settings.proxy = `${url.protocol}//${login}${plain(url.host)}`;
    checkProxy(draft.settings.proxy);
  });
}

import { unescape as percentDecode } from "node:querystring";
import { InputError } from "../errors.ts";
import { type Access, checkSendable, parseProxy, splitHeader } from "../model/access.ts";
import { bodyFor, isJsonBody } from "../model/request-body.ts";
import { filledIn, HOLE, type Secrets, withHoles } from "../model/secrets.ts";
import type { Credentials, FetchRequest } from "../ports/fetcher.ts";
import { withQuery } from "./query.ts";

/** Fills in a watch's secrets for the origin of `givenUrl`. Rejects with an `InputError` when one is missing or unfit. */
export async function credentialsFor(
  { headers = [], query = [], basicAuth, proxy, body = "", loginFields = [], steps = [] }: Access = {},
  givenUrl: string,
  source: Secrets | undefined,
): Promise<Credentials> {
  const secrets: string[] = [];
  const credentials: Credentials = { origin: new URL(givenUrl).origin, headers: {}, secrets };
  for (const [name, text] of headers.map(splitHeader)) {
    const value = await filledIn(text, source, (secret) => {
      secrets.push(...secretsOfHeader(name, secret));
      return secret;
    });
    checkSendable(name, value);
    credentials.headers[name] = value;
  }
  if (basicAuth !== undefined) {
    const pair = await filledIn(basicAuth, source, String);
    if (!pair.includes(":")) throw new InputError(`The secret ${basicAuth} must hold a user, a colon and a password.`);
    credentials.headers.authorization = `Basic ${base64(pair)}`;
    secrets.push(...secretsOfPair(pair));
  }
  if (proxy !== undefined) {
    const isWhole = withHoles(proxy, "The proxy") === HOLE;
    const { href, username, password } = parseProxy(
      await filledIn(proxy, source, isWhole ? String : encodeURIComponent),
    );
    credentials.proxy = href;
    if (username || password) secrets.push(...secretsOfPair(percentDecode(`${username}:${password}`)));
  }
  for (const text of [...query, body, ...loginFields, ...steps])
    await filledIn(text, source, (secret) => String(secrets.push(secret)));
  return credentials;
}

/** Only the address that was given is posted to, with any parameters: not a row's page, nor a file that it names. */
export async function withAccess(
  request: FetchRequest,
  access: Access,
  givenUrl: string,
  source: Secrets | undefined,
): Promise<FetchRequest> {
  const credentials = await credentialsFor(access, givenUrl, source);
  const { query = [], method, body = method === "POST" ? "" : undefined } = access;
  const url = await withQuery(request.url, query, givenUrl, source);
  const placeOf = (address: string): string => address.replace(/[?#].*/s, "");
  if (body === undefined || request.isFile || placeOf(request.url) !== placeOf(givenUrl))
    return { ...request, url, credentials };
  const spell = isJsonBody(body) ? (secret: string) => JSON.stringify(secret).slice(1, -1) : encodeURIComponent;
  // What a page has put into the body is never taken for a reference.
  return { ...request, url, credentials, body: bodyFor(request.url, await filledIn(body, source, spell)) };
}

const base64 = (text: string): string => Buffer.from(text).toString("base64");

function secretsOfHeader(name: string, value: string): string[] {
  // A language is no secret, wherever it is kept, and `currency=EUR` may stand in every link of a page.
  if (name.startsWith("accept")) return [];
  return name === "cookie" ? value.split(";").map((pair) => pair.replace(/^[^=]*=(?=[^=])/, "")) : [value];
}

function secretsOfPair(pair: string): string[] {
  const colon = pair.indexOf(":");
  return [pair, base64(pair), pair.slice(colon + 1) || pair.slice(0, colon)];
}

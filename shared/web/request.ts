import { unescape as percentDecode } from "node:querystring";
import { ACCEPT_ENCODING, type Body, readBody } from "./body.ts";
import type { Connections } from "./connections.ts";
import { FetchError } from "./fetch-error.ts";
import { networkError } from "./network-errors.ts";
import { USER_AGENT } from "./user-agent.ts";

export interface Answer {
  url: URL;
  status: number;
  /** The last value, when the header is repeated. */
  header(name: string): string | undefined;
  readBody(maxBytes: number): Promise<Body>;
}

export interface RequestOptions {
  connections: Connections;
  /** The address as its owner gave it. Its user and password, if any, go to its origin and nowhere else. */
  givenUrl: URL;
  /** Its reason is what the request fails with. */
  signal: AbortSignal;
}

/** Sends one GET and hands the answer to `read`. Whatever `read` leaves of the body is dropped. */
export async function sendRequest<Result>(
  url: URL,
  { connections, givenUrl, signal }: RequestOptions,
  read: (answer: Answer) => Promise<Result>,
): Promise<Result> {
  const fail = (error: unknown): never => {
    throw networkError(signal.aborted ? signal.reason : error, url);
  };
  return connections.use(url, signal, async (client) => {
    const { statusCode, headers, body } = await client
      .request({ method: "GET", path: url.pathname + url.search, headers: headersFor(url, givenUrl), signal })
      .catch(fail);
    // A dropped body reports its own end as an error.
    body.on("error", () => {});
    const encoding = [headers["content-encoding"] ?? []].flat().join(",");
    return read({
      url,
      status: statusCode,
      header: (name) => [headers[name]].flat().at(-1),
      readBody: (maxBytes) => readBody(body, encoding, maxBytes, url).catch(fail),
    });
  });
}

/** Parses an address that may be requested. A wrong one is not quoted, as it may hold a password anywhere. */
export function parseWebUrl(text: string, redirectedFrom?: URL): URL {
  const url = URL.canParse(text, redirectedFrom?.href) ? new URL(text, redirectedFrom) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  const subject = redirectedFrom ? "The page redirects to something that" : "The address";
  throw new FetchError("address", `${subject} is not a valid http:// or https:// address.`);
}

export function withoutCredentials(url: URL): URL {
  return Object.assign(new URL(url), { username: "", password: "" });
}

function headersFor(url: URL, givenUrl: URL): Record<string, string> {
  const { username, password } = givenUrl;
  const credentials = Buffer.from(`${percentDecode(username)}:${percentDecode(password)}`).toString("base64");
  const isAuthorised = url.origin === givenUrl.origin && (username !== "" || password !== "");
  return {
    "user-agent": USER_AGENT,
    accept: "text/html,application/xhtml+xml,*/*;q=0.8",
    "accept-encoding": ACCEPT_ENCODING,
    ...(isAuthorised && { authorization: `Basic ${credentials}` }),
  };
}

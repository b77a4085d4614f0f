import type { Client } from "undici";
import { ACCEPT_ENCODING, type Body, readBody } from "./body.ts";
import type { Connections } from "./connections.ts";
import { FetchError } from "./fetch-error.ts";
import { networkError } from "./network-errors.ts";
import type { Session } from "./session.ts";
import { USER_AGENT } from "./user-agent.ts";

export interface HttpResponse {
  url: URL;
  status: number;
  /** The last value, when the header is repeated. */
  header(name: string): string | undefined;
  readBody(maxBytes: number): Promise<Body>;
}

export interface RequestOptions {
  connections: Connections;
  session: Session;
  proxy: string | undefined;
  /** Headers for this request alone. */
  conditions: Record<string, string> | undefined;
  /** Its reason is what the request fails with. */
  signal: AbortSignal;
}

const DEFAULT_HEADERS = {
  "user-agent": USER_AGENT,
  accept: "text/html,application/xhtml+xml,*/*;q=0.8",
  "accept-encoding": ACCEPT_ENCODING,
};

/** Sends one GET and hands the answer to `read`. Whatever `read` leaves of the body is dropped. */
export async function sendRequest<Result>(
  url: URL,
  { connections, session, proxy, conditions, signal }: RequestOptions,
  read: (answer: HttpResponse) => Promise<Result>,
): Promise<Result> {
  const fail = (error: unknown): never => {
    throw networkError(signal.aborted ? signal.reason : error, url);
  };
  const sent = { ...DEFAULT_HEADERS, ...session.headersFor(url), ...conditions };
  const exchange = async (client: Client): Promise<Result> => {
    const { statusCode, headers, body } = await client
      .request({ method: "GET", path: url.pathname + url.search, headers: sent, signal })
      .catch(fail);
    // A dropped body reports its own end as an error.
    body.on("error", () => {});
    session.keepCookies(url, [headers["set-cookie"] ?? []].flat());
    const encoding = [headers["content-encoding"] ?? []].flat().join(",");
    return read({
      url,
      status: statusCode,
      header: (name) => [headers[name]].flat().at(-1),
      readBody: (maxBytes) => readBody(body, encoding, maxBytes, url).catch(fail),
    });
  };
  return connections.use(url, signal, exchange, proxy);
}

/** Parses an address that may be requested, and drops any user and password. A wrong one is not quoted. */
export function parseWebUrl(text: string, redirectedFrom?: URL): URL {
  const url = URL.canParse(text, redirectedFrom?.href) ? new URL(text, redirectedFrom) : undefined;
  if (url?.protocol === "http:" || url?.protocol === "https:")
    return Object.assign(url, { username: "", password: "" });
  const subject = redirectedFrom ? "The page redirects to something that" : "The address";
  throw new FetchError("address", `${subject} is not a valid http:// or https:// address.`);
}

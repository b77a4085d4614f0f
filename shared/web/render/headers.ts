import type { FetchRequest } from "../../ports/fetcher.ts";
import { ACCEPT_ENCODING } from "../fetch/body.ts";
import type { Session } from "../fetch/session.ts";
import { USER_AGENT } from "../fetch/user-agent.ts";
import type { Asked, Reply } from "./exchange.ts";

/** These describe one connection or one encoding of the body, and the relay has its own. */
const NOT_RELAYED =
  /^(host|connection|keep-alive|upgrade|te|expect|transfer-encoding|content-(length|encoding)|alt-svc|proxy-.*|sec-ch-.*)$/;

/** The browser would refuse a whole answer for one untidy header, though it takes that from a server. */
const TIDY_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** The browser's headers, with the watch's credentials added here, so that the browser never holds them. */
export function headersToSend(asked: Asked, request: FetchRequest, session: Session): Record<string, string> {
  const { url } = asked;
  const givenUrl = new URL(request.url);
  const { cookie: browserCookie, ...browsers } = asked.headers;
  const { cookie: keptCookie, ...owners } = session.headersFor(url);
  // A browser shares a host's cookies among its ports, which may belong to different people.
  const isOtherService = url.hostname === givenUrl.hostname && url.port !== givenUrl.port;
  const ownCookie = url.origin === request.credentials?.origin ? request.credentials.headers.cookie : undefined;
  const cookie = mergeCookies([keptCookie, isOtherService ? undefined : browserCookie, ownCookie]);
  return {
    ...Object.fromEntries(Object.entries(browsers).filter(([name]) => !NOT_RELAYED.test(name))),
    "user-agent": USER_AGENT,
    "accept-encoding": ACCEPT_ENCODING,
    ...owners,
    ...(cookie && { cookie }),
  };
}

export function headersForBrowser({ headers }: Reply): { name: string; value: string }[] {
  return Object.entries(headers)
    .filter(([name]) => !NOT_RELAYED.test(name))
    .flatMap(([name, values = []]) => [values].flat().map((value) => ({ name, value })))
    .filter(({ name, value }) => TIDY_NAME.test(name) && !/[^\t -~\x80-\xff]/.test(value));
}

/** Of cookies with one name, the last wins. */
function mergeCookies(headers: (string | undefined)[]): string {
  const pairs = headers.flatMap((header) => header?.split(/;\s*/) ?? []).filter(Boolean);
  return [...new Map(pairs.map((pair) => [pair.split("=")[0], pair])).values()].join("; ");
}

import { lookup } from "node:dns/promises";
import type { Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { buildConnector, Client } from "undici";
import { bareHost } from "../../model/address.ts";
import type { AddressGuard } from "./address-guard.ts";
import { FetchError, shownStatus } from "./fetch-error.ts";
import { CONNECT_TIMEOUT_MS, guardedConnector, refusal } from "./guarded-connector.ts";
import { causeOf } from "./network-errors.ts";

/** Connects through a proxy with CONNECT, so that the proxy's password never travels with a request for a page. */
export function tunnelConnector(proxy: URL, guard: AddressGuard, signal: AbortSignal): buildConnector.connector {
  const secure = buildConnector({ timeout: CONNECT_TIMEOUT_MS, signal });
  return (options: buildConnector.Options, callback: buildConnector.Callback): void => {
    const isSecure = options.protocol === "https:";
    const host = bareHost(options.hostname);
    const authority = `${host.includes(":") ? `[${host}]` : host}:${options.port || (isSecure ? 443 : 80)}`;
    refusePrivate(host, guard)
      .then(() => openTunnel(proxy, authority, guard, signal))
      .then((httpSocket) => (isSecure ? secure({ ...options, httpSocket }, callback) : callback(null, httpSocket)))
      .catch((error: Error) => callback(error, null));
  };
}

/** The proxy chooses among the answers, so each must pass. A name that only the proxy knows cannot be tested. */
async function refusePrivate(host: string, guard: AddressGuard): Promise<void> {
  const answers = await lookup(host, { all: true }).catch(() => []);
  const forbidden = answers.find(({ address }) => !guard(host, address));
  if (forbidden) throw refusal(host, forbidden.address);
}

async function openTunnel(proxy: URL, authority: string, guard: AddressGuard, signal: AbortSignal): Promise<Socket> {
  const client = new Client(proxy.origin, { connect: guardedConnector(guard, signal) });
  const headers = { host: authority, ...proxyAuthorization(proxy) };
  try {
    const { statusCode, socket } = await client.connect({ path: authority, headers, signal });
    // Until its next owner listens, a reset would be an uncaught error.
    socket.on("error", () => {});
    if (statusCode >= 200 && statusCode < 300) return socket as Socket;
    socket.destroy();
    const advice = statusCode === 407 ? "; check the proxy's user and password" : "";
    throw new FetchError(
      "proxy",
      `The proxy answered ${shownStatus(statusCode)} when asked for ${authority}${advice}.`,
    );
  } catch (error) {
    throw error instanceof FetchError
      ? error
      : new FetchError("proxy", `The proxy could not be used: ${causeOf(error)}.`);
  } finally {
    await client.destroy();
  }
}

function proxyAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const pair = `${percentDecode(username)}:${percentDecode(password)}`;
  return { "proxy-authorization": `Basic ${Buffer.from(pair).toString("base64")}` };
}

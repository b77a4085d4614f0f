import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { bareHost } from "../../model/address.ts";
import type { AddressGuard } from "./address-guard.ts";
import { FetchError, shownStatus } from "./fetch-error.ts";
import { causeOf } from "./network-errors.ts";
import { type Endpoint, endpointOf, guardedSocket, refusal, secured } from "./sockets.ts";

/** Connects through a proxy with CONNECT, so that the proxy's password never travels with a request for a page. */
export async function tunnelledSocket(
  { hostname, port }: Endpoint,
  proxy: URL,
  guard: AddressGuard,
  signal: AbortSignal,
): Promise<Socket> {
  await refusePrivate(bareHost(hostname), guard);
  return openTunnel(proxy, `${hostname}:${port}`, guard, signal).catch((error: unknown) => {
    throw error instanceof FetchError
      ? error
      : new FetchError("proxy", `The proxy could not be used: ${causeOf(error)}.`);
  });
}

/** The proxy chooses among the answers, so each must pass. A name that only the proxy knows cannot be tested. */
async function refusePrivate(host: string, guard: AddressGuard): Promise<void> {
  const answers = await lookup(host, { all: true }).catch(() => []);
  const forbidden = answers.find(({ address }) => !guard(host, address));
  if (forbidden) throw refusal(host, forbidden.address);
}

async function openTunnel(proxy: URL, authority: string, guard: AddressGuard, signal: AbortSignal): Promise<Socket> {
  const socket = await secured(await guardedSocket(endpointOf(proxy), guard, signal), proxy, signal);
  const headers = { host: authority, connection: "keep-alive", ...proxyAuthorization(proxy) };
  const asked = request({ createConnection: () => socket, method: "CONNECT", path: authority, headers, signal }).end();
  const [{ statusCode = 0 }] = (await once(asked, "connect")) as [IncomingMessage];
  if (statusCode >= 200 && statusCode < 300) return socket;
  socket.destroy();
  const advice = statusCode === 407 ? "; check the proxy's user and password" : "";
  throw new FetchError("proxy", `The proxy answered ${shownStatus(statusCode)} when asked for ${authority}${advice}.`);
}

function proxyAuthorization({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  const pair = `${percentDecode(username)}:${percentDecode(password)}`;
  return { "proxy-authorization": `Basic ${Buffer.from(pair).toString("base64")}` };
}

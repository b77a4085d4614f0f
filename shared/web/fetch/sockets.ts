import { type LookupAddress, type LookupAllOptions, type LookupOptions, lookup } from "node:dns";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { bareHost } from "../../model/address.ts";
import type { AddressGuard } from "./address-guard.ts";
import { FetchError, printable } from "./fetch-error.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** Node drops a name's address for its next one after this long. Its own 250 ms is less than a far server needs. */
const ATTEMPT_TIMEOUT_MS = 2_500;

type Resolve = (
  host: string,
  options: LookupAllOptions,
  done: (error: Error | null, answers: LookupAddress[]) => void,
) => void;

/** The guard runs as a socket opens, on the very address that it opens to, so a changing DNS answer gains nothing. */
export async function guardedSocket(
  { hostname, port }: Endpoint,
  guard: AddressGuard,
  signal: AbortSignal,
  resolve: Resolve = lookup,
): Promise<Socket> {
  const host = bareHost(hostname);
  // Node skips the look-up for an IP literal.
  if (isIP(host) && !guard(host, host)) throw refusal(host, host);
  signal.throwIfAborted();
  const choice = { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: ATTEMPT_TIMEOUT_MS };
  const socket = connect({ host, port, noDelay: true, lookup: guardedLookup(guard, resolve), ...choice });
  return whenOpen(socket, "connect", signal);
}

export interface Endpoint {
  hostname: string;
  port: number;
}

export const endpointOf = ({ hostname, port, protocol }: URL): Endpoint => ({
  hostname,
  port: Number(port) || (protocol === "https:" ? 443 : 80),
});

/** Begins TLS on an open socket, if the address asks for it. */
export async function secured(socket: Socket, { protocol, hostname }: URL, signal: AbortSignal): Promise<Socket> {
  if (protocol !== "https:") return socket;
  const host = bareHost(hostname);
  const name = isIP(host) ? {} : { servername: host };
  return whenOpen(connectTls({ socket, host, ...name, ALPNProtocols: ["http/1.1"] }), "secureConnect", signal);
}

function whenOpen(socket: Socket, event: string, signal: AbortSignal): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const abort = (): void => void socket.destroy(signal.reason);
    const giveUp = (): void =>
      void socket.destroy(Object.assign(new Error("It took too long."), { code: "ETIMEDOUT" }));
    // After a stall, timers fire before the news of a connection that opened in time.
    const timer = setTimeout(() => setImmediate(() => isSettled || giveUp()), CONNECT_TIMEOUT_MS);
    let isSettled = false;
    const settle = (error?: Error): void => {
      isSettled = true;
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      if (error) reject(error);
      else resolve(socket);
    };
    // The listener for errors stays, since a reset before the socket's next owner listens would be uncaught.
    socket.once(event, () => settle()).on("error", settle);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
  });
}

function guardedLookup(guard: AddressGuard, resolve: Resolve): LookupFunction {
  return (host: string, options: LookupOptions, callback: Parameters<LookupFunction>[2]): void => {
    resolve(host, { ...options, all: true }, (error, answers) => {
      if (error) return callback(error, []);
      const permitted = answers.filter(({ address }) => guard(host, address));
      const [first] = permitted;
      if (!first) return callback(refusal(host, answers[0]?.address ?? host), []);
      return options.all ? callback(null, permitted) : callback(null, first.address, first.family);
    });
  };
}

export function refusal(host: string, ip: string): FetchError {
  const subject = host === ip ? ip : `${printable(host)} leads to ${ip}, which`;
  return new FetchError(
    "address",
    `${subject} is not a public address; if it is yours, list ${printable(host)} in WRAPWATCH_ALLOW_PRIVATE.`,
  );
}

import { type ClientRequest, type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import type { Readable } from "node:stream";
import { type AddressGuard, ownHostsOf } from "./address-guard.ts";
import { FetchError } from "./fetch-error.ts";
import { KeptSockets } from "./kept-sockets.ts";
import { endpointOf, guardedSocket, secured } from "./sockets.ts";
import { tunnelledSocket } from "./tunnel.ts";

export interface Outgoing {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: string | Buffer | undefined;
  proxy?: string | undefined;
  /** It carries a password. */
  isSecret?: boolean | undefined;
  /** The requests of one caller, which come one after another, share a connection until it hangs up. */
  caller?: object | undefined;
  signal: AbortSignal;
}

export interface Incoming {
  status: number;
  /** Each header's values, by its name in lower case. */
  headers: Record<string, string[] | undefined>;
  /** As it came, still compressed. It fails if it is cut short. */
  body: Readable;
}

/** As much as Chromium takes. */
const MAX_HEADER_BYTES = 256 * 1024;

/** Opens connections through the address guard, and sends requests on them. */
export class Connections {
  readonly #guard: AddressGuard;
  readonly #isOwn: AddressGuard;
  readonly #open = new Set<AbortController>();
  readonly #kept = new KeptSockets();

  constructor(guard: AddressGuard, isOwn: AddressGuard = ownHostsOf(guard)) {
    this.#guard = guard;
    this.#isOwn = isOwn;
  }

  /** Whatever `read` leaves of the body is dropped. */
  async send<Result>(outgoing: Outgoing, read: (answer: Incoming) => Promise<Result>): Promise<Result> {
    const { signal, caller } = outgoing;
    signal.throwIfAborted();
    const ending = new AbortController();
    const end = (): void => ending.abort(signal.reason);
    signal.addEventListener("abort", end);
    this.#open.add(ending);
    let exchange: Exchange | undefined;
    try {
      exchange = await this.#exchange(outgoing, ending.signal);
      return await read(exchange.answer);
    } finally {
      signal.removeEventListener("abort", end);
      this.#open.delete(ending);
      if (caller && exchange?.isTidy) this.#kept.keep(caller, routeOf(outgoing), exchange.socket);
      else exchange?.socket.destroy();
    }
  }

  /** Closes the connection that was kept for a caller. */
  hangUp(caller: object): void {
    this.#kept.drop(caller);
  }

  /** Fails the requests that are under way. */
  async close(): Promise<void> {
    for (const ending of this.#open) ending.abort();
    this.#kept.dropAll();
  }

  /** A kept connection may have been closed unnoticed, so it takes only what is safe to send again on a new one. */
  async #exchange(outgoing: Outgoing, signal: AbortSignal): Promise<Exchange> {
    const { caller, method, isSecret } = outgoing;
    const kept = caller && this.#kept.take(caller, method === "GET" && !isSecret ? routeOf(outgoing) : undefined);
    const again = kept && (await exchangeOn(kept, outgoing, signal).catch(() => undefined));
    return again ?? exchangeOn(await this.#connect(outgoing, signal), outgoing, signal);
  }

  async #connect(outgoing: Outgoing, signal: AbortSignal): Promise<Socket> {
    const { url, proxy, isSecret } = outgoing;
    if (!isSecret || url.protocol === "https:") return this.#connectUnder(this.#guard, outgoing, signal);
    const exposed = new FetchError(
      "in-the-clear",
      `The password would go to ${url.host} without TLS, so it was not sent. Use https://. Only a private host in ` +
        "WRAPWATCH_ALLOW_PRIVATE, with no proxy between, is sent one over http://.",
    );
    if (proxy) throw exposed;
    return this.#connectUnder(this.#isOwn, outgoing, signal).catch((error: unknown) => {
      throw error instanceof FetchError ? exposed : error;
    });
  }

  async #connectUnder(guard: AddressGuard, { url, proxy }: Outgoing, signal: AbortSignal): Promise<Socket> {
    const endpoint = endpointOf(url);
    const opening = proxy
      ? tunnelledSocket(endpoint, new URL(proxy), guard, signal)
      : guardedSocket(endpoint, guard, signal);
    return secured(await opening, url, signal);
  }
}

const routeOf = ({ url, proxy = "" }: Outgoing): string => `${url.origin} ${proxy}`;

interface Exchange {
  socket: Socket;
  answer: Incoming;
  /** The answer has been read to an end that was stated in one way, and the server keeps the connection open. */
  isTidy: boolean;
}

function exchangeOn(socket: Socket, outgoing: Outgoing, signal: AbortSignal): Promise<Exchange> {
  return new Promise((resolve, reject) => {
    let body: IncomingMessage | undefined;
    // A body of no stated length would otherwise end with its socket, as if it were whole.
    const fail = (error: Error): void => {
      body?.destroy(error);
      socket.destroy();
      reject(error);
    };
    signal.addEventListener("abort", () => fail(signal.reason));
    requestOn(socket, outgoing)
      .on("response", (incoming) => {
        body = incoming.on("error", () => {});
        const headers = incoming.headersDistinct;
        const exchange = { socket, answer: { status: incoming.statusCode ?? 0, headers, body }, isTidy: false };
        const ends = [...(headers["content-length"] ?? []), ...(headers["transfer-encoding"] ?? [])];
        socket.once("free", () => Object.assign(exchange, { isTidy: ends.length <= 1 && !socket.destroyed }));
        resolve(exchange);
      })
      .on("error", (error) => body?.complete || fail(error))
      .on("close", () => body ?? reject(Object.assign(new Error("No answer came."), { code: "ECONNRESET" })))
      .end(outgoing.body);
  });
}

function requestOn(socket: Socket, { url, method, headers, body }: Outgoing): ClientRequest {
  const length = body === undefined ? {} : { "content-length": Buffer.byteLength(body) };
  const sent = request({
    createConnection: () => socket,
    method,
    path: url.pathname + url.search,
    // A server that is told to close may leave out the length, by which a cut is noticed.
    headers: { host: url.host, connection: "keep-alive", ...headers, ...length },
    maxHeaderSize: MAX_HEADER_BYTES,
    // It takes the untidy headers that browsers take. Strictness keeps the answers on one connection apart, so one whose
    // end is in doubt is the last on its own.
    insecureHTTPParser: true,
  });
  sent.maxHeadersCount = 0;
  return sent;
}

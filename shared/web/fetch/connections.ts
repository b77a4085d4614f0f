import { type ClientRequest, type IncomingMessage, request } from "node:http";
import type { Socket } from "node:net";
import type { Readable } from "node:stream";
import { bareHost } from "../../model/address.ts";
import { type AddressGuard, ownHostsOf } from "./address-guard.ts";
import { FetchError } from "./fetch-error.ts";
import { guardedConnector } from "./guarded-connector.ts";
import { tunnelConnector } from "./tunnel.ts";

export interface Outgoing {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: string | Buffer | undefined;
  proxy?: string | undefined;
  /** It carries a password. */
  isSecret?: boolean | undefined;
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

/**
 * Gives each request a connection of its own. One that idled through a pause, a long extraction or a frozen Lambda
 * may have been closed unnoticed, and a healthy site would then read as unavailable.
 */
export class Connections {
  readonly #guard: AddressGuard;
  readonly #isOwn: AddressGuard;
  readonly #open = new Set<AbortController>();

  constructor(guard: AddressGuard, isOwn: AddressGuard = ownHostsOf(guard)) {
    this.#guard = guard;
    this.#isOwn = isOwn;
  }

  /** Whatever `read` leaves of the body is dropped. */
  async send<Result>(outgoing: Outgoing, read: (answer: Incoming) => Promise<Result>): Promise<Result> {
    outgoing.signal.throwIfAborted();
    const ending = new AbortController();
    const end = (): void => ending.abort();
    outgoing.signal.addEventListener("abort", end);
    this.#open.add(ending);
    try {
      const socket = await this.#connect(outgoing, ending.signal);
      return await read(await answerOn(socket, outgoing, ending.signal));
    } finally {
      outgoing.signal.removeEventListener("abort", end);
      this.#open.delete(ending);
      end();
    }
  }

  /** Fails the requests that are under way. */
  async close(): Promise<void> {
    for (const ending of this.#open) ending.abort();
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

  #connectUnder(guard: AddressGuard, { url, proxy }: Outgoing, signal: AbortSignal): Promise<Socket> {
    const connect = proxy ? tunnelConnector(new URL(proxy), guard, signal) : guardedConnector(guard, signal);
    const { protocol, host, port } = url;
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      connect({ protocol, host, port, hostname: bareHost(url.hostname) }, (error, socket) =>
        error ? reject(error) : resolve(socket),
      );
    });
  }
}

function answerOn(socket: Socket, outgoing: Outgoing, signal: AbortSignal): Promise<Incoming> {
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
      .on("response", (answer) => {
        body = answer.on("error", () => {});
        resolve({ status: answer.statusCode ?? 0, headers: answer.headersDistinct, body });
      })
      .on("error", (error) => body?.complete || fail(error))
      .on("close", () => reject(Object.assign(new Error("No answer came."), { code: "ECONNRESET" })))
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
    // It takes the untidy headers that browsers take. Strictness keeps the answers on one connection apart, and here
    // there is only one.
    insecureHTTPParser: true,
  });
  sent.maxHeadersCount = 0;
  return sent;
}

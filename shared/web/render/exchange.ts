import { type HostState, isAskedToWait } from "../../model/host-state.ts";
import type { FetchRequest } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { isoOf } from "../../time.ts";
import { readBody, tooLarge } from "../fetch/body.ts";
import type { Connections, Incoming } from "../fetch/connections.ts";
import { FetchError } from "../fetch/fetch-error.ts";
import { networkError } from "../fetch/network-errors.ts";
import { parseRetryAfter, pauseBeforeMs } from "../fetch/pacing.ts";
import { obeyRobots } from "../fetch/robots.ts";
import { openSession, type Session } from "../fetch/session.ts";
import { Visit } from "../fetch/visit.ts";
import { headersToSend } from "./headers.ts";

/** A request of the browser's. Header names are in lower case. */
export interface Asked {
  kind: "document" | "data" | "asset";
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: Buffer | undefined;
  /** It may carry a password. */
  isSecret?: boolean;
  /** It is a part of signing in. */
  ignoresRobots?: boolean;
}

/** A whole answer, with its body decompressed. */
export interface Reply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  bytes: Buffer;
}

export interface ExchangeOptions {
  connections: Connections;
  clock: Clock;
  /** Ends requests and pauses alike. */
  signal: AbortSignal;
}

interface Lane {
  hostState: HostState;
  last: Promise<unknown>;
}

export const MAX_BODY_BYTES = 20_000_000;
const ROBOTS_TIMEOUT_MS = 30_000;

/** Makes the requests of one rendered page with the guarded client, one at a time to each host. */
export class Exchange {
  readonly #request: FetchRequest;
  readonly #options: ExchangeOptions;
  readonly #session: Session;
  readonly #home: Lane;
  readonly #lanes = new Map<string, Lane>();

  constructor(request: FetchRequest, hostState: HostState, options: ExchangeOptions) {
    this.#request = request;
    this.#options = options;
    this.#session = openSession(request.credentials);
    this.#home = { hostState, last: Promise.resolve() };
    this.#lanes.set(new URL(request.url).hostname, this.#home);
  }

  send(asked: Asked): Promise<Reply> {
    const { hostname } = asked.url;
    // As in a plain fetch, the host that a page redirects to is paced with the host that it came from.
    const lane =
      this.#lanes.get(hostname) ??
      (asked.kind === "document" ? this.#home : { hostState: {}, last: Promise.resolve() });
    this.#lanes.set(hostname, lane);
    const reply = lane.last.then(() => this.#sendInTurn(asked, lane.hostState));
    lane.last = reply.catch(() => {});
    return reply;
  }

  /** After this, nothing more is written to the hostState or the cookies. */
  async drained(): Promise<void> {
    await Promise.all([...this.#lanes.values()].map(({ last }) => last));
  }

  async #sendInTurn(asked: Asked, hostState: HostState): Promise<Reply> {
    const { clock, signal, connections } = this.#options;
    signal.throwIfAborted();
    if (isAskedToWait(hostState, clock.nowMs())) {
      const until = isoOf(hostState.retryAfterMs ?? 0);
      throw new FetchError("retry-after", `${asked.url.host} asked not to be visited again before ${until}.`);
    }
    if (!this.#request.ignoreRobots && !asked.ignoresRobots) await obeyRobots(asked.url, this.#robotsVisit(hostState));
    if (asked.kind !== "asset")
      await this.#sleep(pauseBeforeMs(asked.url.origin, hostState, this.#request, clock.nowMs()));
    signal.throwIfAborted();
    try {
      const headers = headersToSend(asked, this.#request, this.#session);
      const outgoing = { ...asked, headers, proxy: this.#request.credentials?.proxy, signal };
      return await connections.send(outgoing, (answer) => this.#read(asked.url, answer, hostState));
    } catch (error) {
      throw networkError(error, asked.url);
    } finally {
      hostState.lastRequestEndMs = clock.nowMs();
    }
  }

  async #read(url: URL, { status, headers, body }: Incoming, hostState: HostState): Promise<Reply> {
    this.#session.keepCookies(url, headers["set-cookie"] ?? []);
    const untilMs = parseRetryAfter(headers["retry-after"]?.at(-1), this.#options.clock.nowMs());
    if (status >= 400 && untilMs !== undefined) hostState.retryAfterMs = untilMs;
    const { bytes, whole } = await readBody(body, headers["content-encoding"]?.join() ?? "", MAX_BODY_BYTES, url);
    if (!whole) throw tooLarge(url, MAX_BODY_BYTES);
    return { status, headers, bytes };
  }

  #robotsVisit(hostState: HostState): Visit {
    const { connections } = this.#options;
    const clock: Clock = { nowMs: () => this.#options.clock.nowMs(), sleep: (ms) => this.#sleep(ms) };
    return new Visit(this.#request, hostState, { connections, clock, timeoutMs: ROBOTS_TIMEOUT_MS });
  }

  async #sleep(ms: number): Promise<void> {
    const { clock, signal } = this.#options;
    if (ms > 0) await clock.sleep(ms, signal);
    signal.throwIfAborted();
  }
}

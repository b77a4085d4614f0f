import { type HostState, isAskedToWait } from "../../model/host-state.ts";
import type { FetchRequest } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { isoOf } from "../../time.ts";
import type { Connections } from "./connections.ts";
import { FetchError, shownUrl } from "./fetch-error.ts";
import { parseRetryAfter, pauseBeforeMs } from "./pacing.ts";
import { type HttpResponse, parseWebUrl, sendRequest } from "./request.ts";
import { openSession, type Session } from "./session.ts";

export interface VisitOptions {
  connections: Connections;
  clock: Clock;
  timeoutMs: number;
}

/** All the requests for one page, robots.txt and redirects included: paced alike, and under one time limit. */
export class Visit {
  readonly request: FetchRequest;
  readonly hostState: HostState;
  readonly clock: Clock;
  readonly givenUrl: URL;
  /** It may be raised while an answer is read. */
  timeoutMs: number;
  readonly #options: VisitOptions;
  readonly #session: Session;
  /** Real time on the network. Pauses are our own doing and do not count against the site. */
  #spentMs = 0;

  constructor(request: FetchRequest, hostState: HostState, options: VisitOptions) {
    this.request = request;
    this.hostState = hostState;
    this.clock = options.clock;
    this.givenUrl = parseWebUrl(request.url);
    this.timeoutMs = options.timeoutMs;
    this.#options = options;
    this.#session = openSession(request.credentials);
  }

  async get<Result>(
    url: URL,
    read: (answer: HttpResponse) => Promise<Result>,
    conditions?: Record<string, string>,
    body?: string,
  ): Promise<Result> {
    await this.#awaitTurn(url);
    const { connections } = this.#options;
    const isSecret = !!this.request.isSecret && (body !== undefined || url === this.givenUrl);
    const options = {
      connections,
      session: this.#session,
      proxy: this.request.credentials?.proxy,
      conditions,
      body,
      isSecret,
      caller: this.hostState,
    };
    try {
      return await this.#withinTimeLimit(url, (signal) =>
        sendRequest(url, { ...options, signal }, (answer) => {
          this.#noteRetryAfter(answer);
          return read(answer);
        }),
      );
    } finally {
      this.hostState.lastRequestEndMs = this.clock.nowMs();
    }
  }

  async #awaitTurn(url: URL): Promise<void> {
    if (isAskedToWait(this.hostState, this.clock.nowMs())) {
      const until = isoOf(this.hostState.retryAfterMs ?? 0);
      throw new FetchError("retry-after", `${this.givenUrl.host} asked not to be visited again before ${until}.`);
    }
    delete this.hostState.retryAfterMs;
    const pauseMs = pauseBeforeMs(url.origin, this.hostState, this.request, this.clock.nowMs());
    if (pauseMs > 0) await this.clock.sleep(pauseMs);
  }

  async #withinTimeLimit<Result>(url: URL, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const startMs = performance.now();
    let timer: NodeJS.Timeout;
    const expire = (): void => {
      const leftMs = this.timeoutMs - this.#spentMs - (performance.now() - startMs);
      const reason = `${shownUrl(url)} did not arrive within the limit of ${this.timeoutMs / 1000} s.`;
      if (leftMs > 0) timer = setTimeout(expire, leftMs);
      else controller.abort(new FetchError("limit", reason));
    };
    timer = setTimeout(expire, Math.max(0, this.timeoutMs - this.#spentMs));
    try {
      return await work(controller.signal);
    } finally {
      clearTimeout(timer);
      this.#spentMs += performance.now() - startMs;
    }
  }

  #noteRetryAfter(answer: HttpResponse): void {
    if (answer.status < 400) return;
    const untilMs = parseRetryAfter(answer.header("retry-after"), this.clock.nowMs());
    if (untilMs !== undefined) this.hostState.retryAfterMs = untilMs;
  }
}

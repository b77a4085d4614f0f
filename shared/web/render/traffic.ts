import { FetchError, shownStatus, shownUrl } from "../fetch/fetch-error.ts";
import type { Asked } from "./exchange.ts";

const MAX_REQUESTS = 500;
const MAX_TOTAL_BYTES = 100_000_000;
/** A request that is made more often than this in one step is the page polling, and is not waited for. */
const MAX_REPEATS = 2;
const ABSENT = [404, 410];

/** What a page's requests say of its list: whether more is on its way, and whether some of it may be missing. */
export class Traffic {
  /** The first refused request since the last step began. It matters only if that step brings no rows. */
  doubt: FetchError | undefined;
  /** The first script that was refused, without which a button may do nothing. */
  missingScript: FetchError | undefined;
  /** The first of those on the page's own host, which may be the one that loads more on scrolling. */
  missingOwnScript: FetchError | undefined;
  readonly #pageUrl: URL;
  readonly #fail: (error: FetchError) => void;
  readonly #answering = new Set<string>();
  readonly #repeats = new Map<string, number>();
  readonly #awaited = new Set<Asked>();
  #lastEndMs = performance.now();
  #requests = 0;
  #bytes = 0;

  /** `fail` ends the fetch. */
  constructor(pageUrl: URL, fail: (error: FetchError) => void) {
    this.#pageUrl = pageUrl;
    this.#fail = fail;
  }

  get idleMs(): number {
    return this.#awaited.size ? 0 : performance.now() - this.#lastEndMs;
  }

  beginStep(): void {
    this.doubt = undefined;
    this.#repeats.clear();
  }

  started(asked: Asked): void {
    if (++this.#requests > MAX_REQUESTS) this.#exceed(`${MAX_REQUESTS} requests`);
    const key = `${asked.method} ${asked.url.href} ${asked.body?.toString("latin1")}`;
    const repeats = (this.#repeats.get(key) ?? 0) + 1;
    this.#repeats.set(key, repeats);
    if (repeats <= MAX_REPEATS || asked.kind === "document") this.#awaited.add(asked);
  }

  ended(asked: Asked): void {
    if (this.#awaited.delete(asked)) this.#lastEndMs = performance.now();
  }

  answered(asked: Asked, status: number, bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > MAX_TOTAL_BYTES) this.#exceed(`${MAX_TOTAL_BYTES / 1e6} MB`);
    if (status < 400) this.#answering.add(endpointOf(asked));
    else if (!ABSENT.includes(status) || asked.kind === "asset")
      this.failed(asked, new FetchError("status", `${shownUrl(asked.url)} answered ${shownStatus(status)}.`, status));
  }

  failed(asked: Asked, cause: FetchError): void {
    // No status: it is not the page's, and a script's 404 must not read as a page that is gone.
    const error = new FetchError(
      cause.failure,
      `The list may be incomplete, as a request of its page failed: ${cause.message}`,
    );
    if (!isRefusal(asked, cause) || this.#answering.has(endpointOf(asked))) this.#fail(error);
    if (asked.kind === "asset") this.missingScript ??= error;
    if (asked.kind === "asset" && asked.url.hostname === this.#pageUrl.hostname) this.missingOwnScript ??= error;
    // Many pages load their trackers at the first scroll, so of scripts only the site's own raise a doubt.
    const isOwnScript = cause.failure === "status" && asked.url.hostname === this.#pageUrl.hostname;
    if (asked.kind === "data" || isOwnScript) this.doubt ??= error;
  }

  #exceed(limit: string): void {
    this.#fail(
      new FetchError("limit", `${shownUrl(this.#pageUrl)} needs more than the limit of ${limit}.`, undefined, {
        do: "lower",
        options: ["maxLoads"],
      }),
    );
  }
}

/** Healthy pages meet these every time: a basket that robots.txt forbids, a 401 for a guest, a blocked tracker. */
function isRefusal({ kind }: Asked, { failure, status = 0 }: FetchError): boolean {
  if (failure === "status") return status < 500 && status !== 429 && status !== 408;
  return failure === "robots" || (failure === "address" && kind === "asset");
}

/** The same for every page of a list. */
function endpointOf({ method, url, kind }: Asked): string {
  return `${method} ${url.origin}${kind === "data" ? url.pathname.replace(/\d+/g, "0") : url.pathname}`;
}

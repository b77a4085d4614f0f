import { setMaxListeners } from "node:events";
import type { Browser } from "playwright-core";
import type { HostState } from "../../model/host-state.ts";
import type { Fetched, Fetcher, FetchRequest, Stepped } from "../../ports/fetcher.ts";
import type { Clock } from "../../ports/storage.ts";
import { createAddressGuard } from "../fetch/address-guard.ts";
import { Connections } from "../fetch/connections.ts";
import { asFailure, FetchError, shownUrl } from "../fetch/fetch-error.ts";
import { minimumPauseMs, noteOutcome } from "../fetch/pacing.ts";
import { parseWebUrl } from "../fetch/request.ts";
import { openSession } from "../fetch/session.ts";
import { USER_AGENT } from "../fetch/user-agent.ts";
import { ActionScreen } from "./action-screen.ts";
import { type Chromium, withBrowser } from "./browser.ts";
import { Exchange } from "./exchange.ts";
import { ListLoader, type Loaded } from "./list-loader.ts";
import { Relay } from "./relay.ts";
import { renderError } from "./render-error.ts";
import { lendCookies } from "./script-cookies.ts";
import { Traffic } from "./traffic.ts";

export interface RendererOptions {
  /** From `parseAllowPrivate`. */
  allowPrivate: string[];
  clock: Clock;
  /** Asked for each page. May throw a `FetchError`. */
  chromium(): Chromium | Promise<Chromium>;
  /** For all of a page, from the browser's start, without the pause that its host is still owed. */
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 60_000;
const VIEWPORT = { width: 1280, height: 1024 };

/** A fetcher that runs each page's scripts in a browser of its own. */
export function createRenderer(options: RendererOptions): Fetcher & { close(): Promise<void> } {
  const underWay = new Map<AbortController, Promise<unknown>>();
  return {
    async fetchPage(request: FetchRequest, hostState: HostState): Promise<Fetched> {
      const ending = new AbortController();
      const stepped: Stepped = { views: [], hasPassword: false };
      const rendering = render(request, hostState, options, ending, stepped).catch((error) =>
        asFailure(error, (reason) => openSession(request.credentials).redact(reason)),
      );
      underWay.set(ending, rendering);
      const fetched = await rendering.finally(() => underWay.delete(ending));
      noteOutcome(hostState, request.url, fetched, options.clock.nowMs());
      return request.render?.steps ? { ...fetched, stepped } : fetched;
    },
    async close(): Promise<void> {
      for (const ending of underWay.keys()) ending.abort(renderError("The browser was closed."));
      await Promise.allSettled(underWay.values());
    },
  };
}

async function render(
  request: FetchRequest,
  hostState: HostState,
  { clock, allowPrivate, chromium, timeoutMs = DEFAULT_TIMEOUT_MS }: RendererOptions,
  ending: AbortController,
  stepped: Stepped,
): Promise<Fetched> {
  const url = parseWebUrl(request.url);
  const { signal } = ending;
  setMaxListeners(0, signal);
  const fail = (error: unknown): void => ending.abort(error);
  const connections = new Connections(createAddressGuard(allowPrivate));
  const exchange = new Exchange(request, hostState, { connections, clock, signal });
  const traffic = new Traffic(url, fail);
  const relay = new Relay(exchange, traffic, new ActionScreen(request.credentials?.origin ?? url.origin), fail);
  let keepScriptCookies: (() => void) | undefined;
  const ended = new Promise<undefined>((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
  const timer = setTimeout(
    () => fail(tooSlow(url, timeoutMs)),
    timeoutMs + minimumPauseMs(hostState, request, clock.nowMs()),
  );
  const load = async (browser: Browser): Promise<Loaded> => {
    const page = await browser.newPage({
      userAgent: USER_AGENT,
      viewport: VIEWPORT,
      serviceWorkers: "block",
      acceptDownloads: false,
    });
    await relay.attach(browser, page);
    const { credentials, render: wanted = { maxLoads: 0, awaited: [] } } = request;
    const takeBack = credentials && wanted.steps && (await lendCookies(page.context(), credentials));
    const loaded = await new ListLoader({ page, relay, traffic, stepped }, url, wanted).load();
    keepScriptCookies = await takeBack?.();
    return loaded;
  };
  try {
    return await withBrowser(await chromium(), async (browser) => {
      // A page whose scripts hang answers nothing, so it is left behind, and ends with its browser.
      const loaded = await Promise.race([load(browser).catch(fail), ended]);
      if (!loaded || signal.aborted) throw asFetchError(signal.reason, url);
      return { ok: true, url: (relay.documentUrl ?? url).href, charset: "utf-8", ...loaded };
    });
  } finally {
    clearTimeout(timer);
    ending.abort();
    await connections.close();
    await exchange.drained();
    keepScriptCookies?.();
  }
}

function tooSlow(url: URL, timeoutMs: number): FetchError {
  return new FetchError(
    "limit",
    `${shownUrl(url)} did not come to rest within the limit of ${timeoutMs / 1000} s. Its list may be too long.`,
    undefined,
    { do: "lower", options: ["maxLoads", "delay"] },
  );
}

/** Playwright's messages quote the page and its full address, so they are not passed on. */
function asFetchError(error: unknown, url: URL): FetchError {
  if (error instanceof FetchError) return error;
  const code = /net::ERR_[A-Z_]+|crashed/.exec(String(error))?.[0];
  return renderError(`The browser failed on ${shownUrl(url)}${code ? ` (${code})` : ""}.`);
}

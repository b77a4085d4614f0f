import type { RequestListener } from "node:http";
import { describe, onTestFinished } from "vitest";
import type { HostState } from "../../../shared/model/host-state.ts";
import type { Fetched, FetchRequest } from "../../../shared/ports/fetcher.ts";
import { systemClock } from "../../../shared/ports/system-clock.ts";
import { findChromium } from "../../../shared/web/render/find-chromium.ts";
import { createRenderer, type RendererOptions } from "../../../shared/web/render/renderer.ts";
import { reply, routes, startServer } from "../../support/server.ts";

function installedChromium(): string {
  try {
    return findChromium(process.env);
  } catch (error) {
    if (process.env.WRAPWATCH_REQUIRE_BROWSER) throw error;
    return "";
  }
}

export const CHROMIUM = installedChromium();

/** Skipped without a browser, unless WRAPWATCH_REQUIRE_BROWSER makes that a failure. */
export const describeInBrowser = describe.skipIf(!CHROMIUM);

/** A loopback site and a renderer for it, both closed when the test ends. */
export async function openSite(
  pages: Record<string, string | RequestListener>,
  options: Partial<RendererOptions> = {},
) {
  const server = await startServer(routes(pages));
  const chromium = () => ({ path: CHROMIUM });
  const renderer = createRenderer({ allowPrivate: ["127.0.0.1"], clock: systemClock, chromium, ...options });
  const hostState: HostState = {};
  onTestFinished(async () => {
    await renderer.close();
    await server.close();
  });
  const terms = { delayMs: 0, ignoreRobots: false, render: { maxLoads: 10, awaited: [] } };
  return {
    ...server,
    hostState,
    paths: () => server.requests.map(({ path }) => path),
    render: (request: Partial<FetchRequest> = {}) =>
      renderer.fetchPage({ url: `${server.origin}/`, ...terms, ...request }, hostState),
  };
}

/** Pages of three teas each, at `/rows?page=N`. */
export function rowPages(count: number): Record<string, RequestListener> {
  const pages = Array.from({ length: count }, (_, page) => {
    const body = { names: [1, 2, 3].map((n) => `Thé ${page * 3 + n}`), more: page + 1 < count };
    return [`/rows?page=${page + 1}`, reply(200, { "content-type": "application/json" }, JSON.stringify(body))];
  });
  return Object.fromEntries(pages);
}

/** A page whose `load()` appends the next rows to its list. */
export const shop = (after = "", script = "load()"): string => `<!doctype html><h1>Teas</h1><ul id="list"></ul>${after}
  <script>
    let page = 0, more = true, busy = false;
    async function load(options) {
      if (busy || !more) return;
      busy = true;
      const answer = await (await fetch("/rows?page=" + ++page, options)).json();
      for (const name of answer.names)
        list.insertAdjacentHTML("beforeend", '<li style="height:500px"><b>' + name + "</b> <i>£" + name.slice(4) + ".50</i></li>");
      more = answer.more;
      if (!more) document.getElementById("next")?.remove();
      busy = false;
    }
    ${script}
  </script>`;

export const ON_SCROLL = `load().then(() => new IntersectionObserver(([seen]) => seen.isIntersecting && load()).observe(end))`;
export const TALL_END = '<div id="end" style="height:1px"></div><footer style="height:3000px">Imprint</footer>';

/** The number of rows, or the reason for a failure. */
export const rowsIn = (fetched: Fetched): number | string =>
  fetched.ok
    ? (Buffer.from(fetched.bytes)
        .toString()
        .match(/<b>Thé \d+/g)?.length ?? 0)
    : fetched.reason;

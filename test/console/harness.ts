import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { bundleClient } from "../../console/build.ts";
import { type ConsoleOptions, startConsole } from "../../console/server/start.ts";
import type { World } from "../../shared/ports/world.ts";
import { BACKENDS } from "../support/backends.ts";
import { CHROMIUM } from "../web/render/browser.ts";

export { describeInBrowser } from "../web/render/browser.ts";

// Bundled afresh, since `dist` may be stale.
const assets = mkdtempSync(join(tmpdir(), "wrapwatch-client-"));
let browser: Promise<Browser> | undefined;
afterAll(async () => {
  await (await browser)?.close();
  rmSync(assets, { recursive: true, force: true });
});

async function launch(): Promise<Browser> {
  await bundleClient(assets);
  // No name resolves, so the browser reaches nothing but loopback.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/** A tab with storage of its own, closed when the test ends. */
export async function newPage(settings: BrowserContextOptions = {}): Promise<Page> {
  browser ??= launch();
  const defaults = { viewport: { width: 1280, height: 800 }, locale: "en-GB", timezoneId: "UTC" };
  const context = await (await browser).newContext({ ...defaults, ...settings });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(15_000);
  return context.newPage();
}

/** Undefined for SQLite, which `testWorld` opens by itself. */
export type Backend = Awaited<ReturnType<(typeof BACKENDS)[number][1]>>;

/** Tests a claim on SQLite, and on the stack's stand-ins as `serve --stack` opens them. Give `backend` to `testWorld`. */
export function onEachStore(claim: string, test: (backend: Backend) => Promise<void>): void {
  for (const [store, open] of BACKENDS) it(`${claim}, on ${store}`, async () => test(await open()), 120_000);
}

/** A console without a scheduler, closed when the test ends. A fault of the server or the page fails the test. */
export async function openConsole(world: World, options: Partial<ConsoleOptions> = {}) {
  const faults: unknown[] = [];
  const onFault = (error: unknown) => faults.push(error);
  const running = await startConsole(world, { port: 0, assets, onFault, ...options });
  onTestFinished(async () => {
    await running.close();
    expect(faults).toEqual([]);
  });
  return {
    ...running,
    faults,
    /** Calls `/api` + path with the token: POST if there is a body, else GET. */
    async call(path: string, body?: unknown, method = body === undefined ? "GET" : "POST") {
      const headers = { authorization: `Bearer ${running.token}` };
      const response = await fetch(`${running.origin}/api${path}`, { method, headers, body: JSON.stringify(body) });
      return { status: response.status, body: await response.json() };
    },
    /** Opens a screen in Chromium, with the token in its address. */
    async visit(path = "/", settings: BrowserContextOptions = {}): Promise<Page> {
      const page = await newPage(settings);
      page.on("pageerror", onFault);
      const url = new URL(path, running.origin);
      if (!url.searchParams.has("token")) url.searchParams.set("token", running.token);
      await page.goto(url.href);
      return page;
    },
  };
}

/** What axe-core finds serious or critical, in light and in dark. A watched page's frame is not ours to judge. */
export async function violationsOf(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const found: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>(
      "axe.run({ iframes: false, resultTypes: ['violations'] })",
    );
    for (const { id, impact, nodes } of violations)
      if (impact === "serious" || impact === "critical")
        found.push(...nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`));
  }
  return found;
}

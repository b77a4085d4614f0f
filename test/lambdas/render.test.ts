import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { json } from "node:stream/consumers";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { handler } from "../../lambdas/render.ts";
import { lambdaRenderer } from "../../shared/backends/aws/lambda-renderer.ts";
import type { HostState } from "../../shared/model/host-state.ts";
import { systemClock } from "../../shared/ports/system-clock.ts";
import { answerCall, type RenderCall } from "../../shared/web/render/remote.ts";
import { reply, routes, startServer } from "../support/server.ts";
import { CHROMIUM, rowPages, rowsIn, shop } from "../web/render/browser.ts";

const TERMS = { delayMs: 0, ignoreRobots: false, render: { maxLoads: 1, awaited: [] } };
const UNVISITED = { url: "https://shop.test/", ...TERMS };

afterEach(() => vi.unstubAllEnvs());

/** Stands in for Lambda's Invoke, which reports a function's failure in a header of a 200. */
async function rendererCalling(run: (call: RenderCall) => Promise<unknown>) {
  const lambda = await startServer(async (request, response) => {
    const answer = await run((await json(request)) as RenderCall).catch(() => undefined);
    response.writeHead(200, answer ? {} : { "x-amz-function-error": "Unhandled" }).end(JSON.stringify(answer ?? {}));
  });
  onTestFinished(() => lambda.close());
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const config = { endpoint: lambda.origin, region: "us-east-1", credentials };
  return { ...lambdaRenderer("render", systemClock, config), calls: lambda.requests };
}

/** A proxy that takes every tunnel to one loopback port. */
async function startProxy(port: number): Promise<string> {
  const proxy = createServer().on("connect", (_request, socket) => {
    const upstream = connect(port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket
      .on("error", () => {})
      .pipe(upstream.on("error", () => {}))
      .pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

it.skipIf(!CHROMIUM)("renders through the watch's proxy, and brings back the page, hostState and cookies", async () => {
  vi.stubEnv("WRAPWATCH_CHROMIUM", CHROMIUM);
  vi.stubEnv("WRAPWATCH_ALLOW_PRIVATE", "127.0.0.1");
  const closed = await startServer(reply(403));
  const site = await startServer(routes({ "/": reply(200, { "set-cookie": "visit=7" }, shop()), ...rowPages(1) }));
  onTestFinished(async () => void (await Promise.all([closed.close(), site.close()])));
  const renderer = await rendererCalling((call) => handler(call, { getRemainingTimeInMillis: () => 200_000 }));
  const credentials = { origin: closed.origin, headers: {}, proxy: await startProxy(site.port) };
  const hostState: HostState = { backOff: { failures: 1, rests: 0, lastPage: "", untilMs: 0 } };

  expect(rowsIn(await renderer.fetchPage({ url: closed.origin, ...TERMS, credentials }, hostState))).toBe(3);
  expect(hostState).toEqual({ lastRequestEndMs: expect.any(Number), robots: { [closed.origin]: expect.anything() } });
  expect(credentials).toMatchObject({ cookies: [{ key: "visit", value: "7" }] });
  expect(renderer.calls).toMatchObject([{ path: "/2015-03-31/functions/render/invocations" }]);
  expect(closed.requests).toEqual([]);
});

it.each([
  ["returns 8 MB that compress well", Buffer.alloc(8e6, "tea"), { ok: true, bytes: { length: 8e6 } }],
  ["refuses 5 MB that do not", randomBytes(5e6), { ok: false, reason: expect.stringContaining("6 MB") }],
])("%s", async (_name, bytes, expected) => {
  const browser = { fetchPage: async () => ({ ok: true as const, url: UNVISITED.url, bytes }) };
  const renderer = await rendererCalling((call) => answerCall(browser, call));
  const fetched = await renderer.fetchPage(UNVISITED, {});

  expect(fetched.ok ? { ok: true, bytes: { length: fetched.bytes.length } } : fetched).toMatchObject(expected);
});

it("fails the fetch when the function dies, and takes the host to have been visited", async () => {
  const renderer = await rendererCalling(() => Promise.reject(new Error("out of memory")));
  const hostState: HostState = {};

  expect(await renderer.fetchPage(UNVISITED, hostState)).toMatchObject({
    ok: false,
    reason: expect.stringContaining("its log"),
  });
  expect(hostState.lastRequestEndMs).toBeDefined();
  expect(renderer.calls).toHaveLength(1);
});

it("says how to get a browser when the stack has none", async () => {
  expect(await lambdaRenderer(undefined, systemClock).fetchPage(UNVISITED, {})).toMatchObject({
    ok: false,
    reason: expect.stringContaining('"render": true'),
  });
});

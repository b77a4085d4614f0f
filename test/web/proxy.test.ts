import { expect, it } from "vitest";
import { reply } from "../support/server.ts";
import { startProxy } from "./proxy.ts";
import { openSite } from "./site.ts";

const through = (proxy: string) => ({ credentials: { origin: "", headers: {}, proxy } });

it("sends robots.txt and every redirect through the proxy, whose password the site never sees", async () => {
  const proxy = await startProxy({ login: "ann:p@ss" });
  const site = await openSite({ "/": reply(302, { location: "/next" }), "/next": "here" });

  const fetched = await site.fetch("/", through(`http://ann:p%40ss@127.0.0.1:${proxy.port}`));

  expect(fetched).toMatchObject({ ok: true, bytes: Buffer.from("here") });
  expect(proxy.tunnels.map(({ target }) => target)).toEqual(Array(3).fill(`127.0.0.1:${site.port}`));
  expect(site.requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([]);
});

it("reports a refused login as the proxy's, and does not go round it", async () => {
  const proxy = await startProxy({ login: "ann:right" });
  const site = await openSite({ "/": "here" });

  const fetched = await site.fetch("/", through(`http://ann:wrong@127.0.0.1:${proxy.port}`));

  expect(fetched).toMatchObject({ failure: "proxy", reason: expect.stringMatching(/^The proxy answered HTTP 407/) });
  expect(site.requests).toEqual([]);
});

it("gives up on a proxy that never answers", async () => {
  const proxy = await startProxy({ isMute: true });
  const site = await openSite({}, { timeoutMs: 200 });

  expect(await site.fetch("/", through(proxy.origin))).toMatchObject({ failure: "limit" });
});

it.each([
  ["a private proxy", ["localhost"], "127.0.0.1", "localhost"],
  ["a private site", ["localhost"], "localhost", "127.0.0.1"],
])("refuses %s", async (_name, allowPrivate, proxyHost, siteHost) => {
  const proxy = await startProxy();
  const site = await openSite({ "/": "here" }, { allowPrivate });

  const request = { url: `http://${siteHost}:${site.port}/`, ...through(`http://${proxyHost}:${proxy.port}`) };

  expect(await site.fetch("", request)).toMatchObject({ failure: "address" });
  expect(proxy.tunnels).toEqual([]);
});

it("refuses a name that leads to a private address before it asks the proxy", async () => {
  const proxy = await startProxy();
  const site = await openSite({ "/": "here" }, { allowPrivate: [] });

  const fetched = await site.fetch("", { url: `http://localhost:${site.port}/`, ...through(proxy.origin) });

  expect(fetched).toMatchObject({ failure: "address", reason: expect.stringContaining("localhost leads to") });
});

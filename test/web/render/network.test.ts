import { once } from "node:events";
import type { RequestListener } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { reply, routes, startServer } from "../../support/server.ts";
import { describeInBrowser, openSite, rowPages, rowsIn, shop } from "./browser.ts";

const JS = { "content-type": "text/javascript" };

describeInBrowser("the browser's requests", () => {
  it("reach no private address, by any route", async () => {
    let connections = 0;
    const other = createServer((socket) => {
      connections++;
      socket.destroy();
    });
    await once(other.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void other.close());
    const host = `127.0.0.1:${(other.address() as AddressInfo).port}`;
    const tags = `<img src="//${host}/i"><iframe src="//${host}/f"></iframe><link rel="preconnect" href="//${host}">
      <script src="//${host}/s.js"></script>`;
    const script = `navigator.sendBeacon("//${host}/b"); open("//${host}/w");
      new WebSocket("ws://${host}/").onerror = () => load()`;
    const pages = { "/": shop(tags, script), "/rows?page=1": reply(302, { location: `http://${host}/rows` }) };
    const site = await openSite(pages, { allowPrivate: ["localhost"] });

    expect(await site.render({ url: `http://localhost:${site.port}/` })).toMatchObject({
      failure: "address",
      reason: expect.stringMatching(/may be incomplete.*127.0.0.1 is not a public address/),
    });
    expect(connections).toBe(0);
  });

  it("follow redirects, serve workers, obey robots.txt and keep the host's pace, one at a time", async () => {
    const spans: { path: string; startMs: number; endMs: number }[] = [];
    const pages = {
      "/robots.txt": reply(200, {}, "User-agent: *\nDisallow: /basket"),
      "/": reply(302, { location: "/teas" }),
      "/teas": shop(
        '<script async src="/a.js"></script><script async src="/b.js"></script>',
        'fetch("/basket"); new Worker("/worker.js").onmessage = () => load()',
      ),
      "/a.js": reply(200, JS),
      "/b.js": reply(200, JS),
      "/worker.js": reply(200, JS, "postMessage(1)"),
      ...rowPages(1),
    };
    const timed: RequestListener = (request, response) => {
      const startMs = Date.now();
      setTimeout(() => {
        spans.push({ path: request.url ?? "", startMs, endMs: Date.now() });
        routes(pages)(request, response);
      }, 30);
    };
    const site = await openSite(Object.fromEntries(Object.keys(pages).map((path) => [path, timed])));

    const fetched = await site.render({ delayMs: 200 });

    expect(rowsIn(fetched)).toBe(3);
    expect(fetched).toMatchObject({ url: `${site.origin}/teas` });
    expect(site.paths().sort()).toEqual(Object.keys(pages).sort());
    for (const [index, { path, startMs }] of spans.slice(1).entries())
      expect(startMs - spans[index].endMs, path).toBeGreaterThanOrEqual(path.endsWith(".js") ? 0 : 195);
  });

  it("carry credentials to their origin alone, and keep cookies", async () => {
    const cors = { "access-control-allow-origin": "*", "access-control-allow-headers": "*" };
    const other = await startServer(routes({ "/rates": reply(200, cors, "1") }));
    onTestFinished(() => other.close());
    const script = `document.cookie = "zone=eu"; fetch("${other.origin}/rates", { headers: { "x-app": "1" } })
      .then(() => load({ method: "POST", body: "q=thé" }))`;
    let posted = "";
    const rows: RequestListener = (request, response) => {
      request.setEncoding("utf8").on("data", (text) => (posted += text));
      request.on("end", () => rowPages(1)["/rows?page=1"](request, response));
    };
    const site = await openSite({
      "/": reply(200, { "set-cookie": "visit=7" }, shop("", script)),
      "/rows?page=1": rows,
    });
    const credentials = { origin: site.origin, headers: { "x-key": "sesame" } };

    expect(rowsIn(await site.render({ credentials }))).toBe(3);
    expect(site.requests.at(-1)?.headers).toMatchObject({
      "x-key": "sesame",
      cookie: "visit=7; zone=eu",
      "user-agent": expect.stringMatching(/^wrapwatch\//),
    });
    expect(posted).toBe("q=thé");
    expect(other.requests.at(-1)?.headers["x-app"]).toBe("1");
    expect(JSON.stringify(other.requests)).not.toMatch(/sesame|visit=/);
    expect(credentials).toMatchObject({ cookies: [{ key: "visit", value: "7" }] });
  });

  it("fail on a document's status as a plain fetch does, and remember Retry-After", async () => {
    const site = await openSite({ "/": reply(429, { "retry-after": "60" }, shop()) });

    expect(await site.render()).toMatchObject({ ok: false, failure: "status", status: 429 });
    expect(await site.render()).toMatchObject({ ok: false, failure: "retry-after" });
    expect(site.paths()).toEqual(["/robots.txt", "/"]);
  });
});

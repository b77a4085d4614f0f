import { once } from "node:events";
import type { RequestListener } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { reply } from "../support/server.ts";
import { openSite } from "./site.ts";

const LIST = Buffer.from(Array.from({ length: 300 }, (_, row) => `<li>row ${row}`).join(""));
const GZIP = { "content-encoding": "gzip" };

const raw =
  (text: string): RequestListener =>
  (_request, { socket }) =>
    socket?.end(text);

const endless: RequestListener = (_request, response) => {
  const write = () => response.write(Buffer.alloc(65_536, "x"));
  response.on("drain", write);
  write();
};

const drip: RequestListener = (_request, response) => {
  const timer = setInterval(() => response.write("x"), 10);
  response.on("close", () => clearInterval(timer));
};

const CLOSING = "HTTP/1.1 200 OK\r\nconnection: close\r\n";

it.each<[string, RequestListener, string, string]>([
  ["a body short of its length", raw("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n<li>"), "network", "cut off"],
  ["the same on a closing connection", raw(`${CLOSING}content-length: 99\r\n\r\n<li>`), "network", "cut off"],
  ["chunks without an end", raw(`${CLOSING}transfer-encoding: chunked\r\n\r\n4\r\n<li>\r\n`), "network", "cut off"],
  ["a truncated gzip", reply(200, GZIP, gzipSync(LIST).subarray(0, -4)), "network", "cut off or damaged"],
  [
    "a truncated brotli",
    reply(200, { "content-encoding": "br" }, brotliCompressSync(LIST).subarray(0, -9)),
    "network",
    "cut off or damaged",
  ],
  [
    "a whole gzip stream before a truncated one",
    reply(200, GZIP, Buffer.concat([gzipSync(LIST), gzipSync(LIST).subarray(0, -20)])),
    "network",
    "cut off or damaged",
  ],
  ["a switch of protocols", raw("HTTP/1.1 101 Go\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n"), "network", "cut off"],
  ["a compression that was not offered", reply(200, { "content-encoding": "zstd" }, "x"), "network", "not asked"],
  ["another protocol", raw("220 \x1b[31mready\r\n"), "network", "not valid HTTP"],
  ["huge headers", reply(200, { filler: "x".repeat(300_000) }), "network", "headers are too large"],
  ["an endless body", endless, "limit", "20 MB"],
  ["a bomb", reply(200, GZIP, Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1e7))))), "limit", "20 MB"],
  ["a PDF", reply(200, { "content-type": "application/pdf" }, "%PDF-1.7"), "not-html", "application/pdf"],
  ["a PDF that claims to be a page", reply(200, {}, "%PDF-1.7"), "not-html", "a PDF"],
  ["an image", reply(200, {}, Buffer.from("\x89PNG\r\n", "latin1")), "not-html", "an image"],
])("reports %s in one sentence", async (_name, listener, failure, words) => {
  const site = await openSite({ "/": listener, "/good": "fine" });

  const fetched = await site.fetch("/");

  expect(fetched).toEqual({ ok: false, failure, reason: expect.stringContaining(words) });
  expect(fetched).toMatchObject({ reason: expect.stringMatching(/^[ -~]+\.$/) });
  expect(await site.fetch("/good")).toMatchObject({ ok: true });
});

it.each<[string, RequestListener]>([
  ["drips", drip],
  ["never answers", () => {}],
  ["stalls in a body of no stated length", (_request, { socket }) => socket?.write(`${CLOSING}\r\n<li>`)],
])("gives up on a server that %s", async (_name, listener) => {
  const site = await openSite({ "/": listener }, { timeoutMs: 200 });

  expect(await site.fetch("/")).toMatchObject({ failure: "limit", reason: expect.stringContaining("0.2 s") });
});

it("gives up on a robots.txt that drips", async () => {
  const site = await openSite({ "/robots.txt": drip, "/": "fine" }, { timeoutMs: 200 });

  expect(await site.fetch("/")).toMatchObject({ failure: "limit", reason: expect.stringContaining("robots.txt") });
});

it("gives up on a server that never completes the TLS handshake", async () => {
  const site = await openSite({}, { timeoutMs: 200 });
  const mute = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  onTestFinished(() => void mute.close());
  await once(mute, "listening");

  const url = `https://127.0.0.1:${(mute.address() as AddressInfo).port}/`;
  expect(await site.fetch("", { url })).toMatchObject({ failure: "limit" });
});

it("is not failed by a server that silently drops idle connections", async () => {
  const used = new Set<unknown>();
  const oncePerConnection: RequestListener = ({ socket }, response) => {
    if (used.has(socket)) socket.destroy();
    else response.end("fine");
    used.add(socket);
  };
  const site = await openSite({ "/": oncePerConnection });

  for (let fetch = 0; fetch < 4; fetch++) expect(await site.fetch("/")).toMatchObject({ ok: true });
});

it("holds all the hops of a page to one time limit", async () => {
  const slowly =
    (listener: RequestListener): RequestListener =>
    (request, response) =>
      setTimeout(listener, 150, request, response);
  const site = await openSite(
    { "/": slowly(reply(302, { location: "/next" })), "/next": slowly(reply(200)) },
    { timeoutMs: 250 },
  );

  expect(await site.fetch("/")).toMatchObject({ failure: "limit" });
});

it("takes a body of exactly the limit", async () => {
  const site = await openSite({ "/": "x".repeat(100), "/more": "x".repeat(101) }, { maxBodyBytes: 100 });

  expect(await site.fetch("/")).toMatchObject({ ok: true });
  expect(await site.fetch("/more")).toMatchObject({ failure: "limit" });
});

it.each([202, 204, 206, 302, 304, 403, 404, 500])("takes no page from status %i", async (status) => {
  const site = await openSite({ "/": reply(status) });

  expect(await site.fetch("/")).toMatchObject({ ok: false, failure: "status", status });
});

it.each([
  [reply(403, { "cf-mitigated": "challenge" }), "a bot check"],
  [reply(202, { "x-amzn-waf-action": "challenge" }), "a bot check"],
  [reply(403), "may be a bot check"],
  [reply(401), "needs a login"],
])("says what stands before the page, case %#", async (listener, words) => {
  const site = await openSite({ "/": listener });

  expect(await site.fetch("/")).toMatchObject({ failure: "status", reason: expect.stringContaining(words) });
});

it("reports a server that does not speak TLS", async () => {
  const site = await openSite({});

  expect(await site.fetch("", { url: `https://127.0.0.1:${site.port}/` })).toMatchObject({
    failure: "network",
    reason: expect.stringContaining("secure connection"),
  });
});

it.each(["http://ann:hunter2@HOST/?key=hunter2", "ftp://ann:hunter2@HOST/", "ann:hunter2@HOST"])(
  "keeps the secrets of %s out of the reason",
  async (url) => {
    const site = await openSite({});

    const fetched = await site.fetch("", { url: url.replace("HOST", `127.0.0.1:${site.port}`) });

    expect(fetched).toMatchObject({ ok: false, reason: expect.not.stringContaining("hunter2") });
  },
);

import { readFileSync } from "node:fs";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { reply } from "../support/server.ts";
import { openSite } from "./site.ts";

const PAGE = Buffer.from("<p>caf\xe9</p>", "latin1");

describe("a page", () => {
  it("comes as raw bytes with its bare charset", async () => {
    const site = await openSite({ "/": reply(200, { "content-type": 'text/html; charset="ISO-8859-1"' }, PAGE) });

    expect(await site.fetch("/")).toEqual({ ok: true, url: `${site.origin}/`, bytes: PAGE, charset: "ISO-8859-1" });
  });

  it("is requested under the package's name and version", async () => {
    const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
    const site = await openSite({ "/": "hello" });
    await site.fetch("/");

    expect(site.requests.map(({ headers }) => headers["user-agent"])).toEqual(Array(2).fill(`wrapwatch/${version}`));
  });

  it.each([
    ["gzip", gzipSync(PAGE)],
    ["deflate", deflateSync(PAGE)],
    ["deflate", deflateRawSync(PAGE)],
    ["br", brotliCompressSync(PAGE)],
    ["gzip, BR", brotliCompressSync(gzipSync(PAGE))],
    ["none", PAGE],
  ])("is decompressed from %s", async (coding, body) => {
    const site = await openSite({ "/": reply(200, { "content-encoding": coding }, body) });

    expect(await site.fetch("/")).toMatchObject({ ok: true, bytes: PAGE });
  });

  it("may be empty, or have a type that says nothing", async () => {
    const site = await openSite({ "/": reply(200, { "content-encoding": "gzip", "content-type": "html" }) });

    expect(await site.fetch("/")).toMatchObject({ ok: true, bytes: Buffer.alloc(0), charset: undefined });
  });
});

describe("redirects", () => {
  it("lead to the page, whose address is reported", async () => {
    const rawUtf8 = Buffer.from("/café").toString("latin1");
    const site = await openSite({
      "/": reply(301, { location: "next" }),
      "/next": (_request, { socket }) => socket?.end(`HTTP/1.1 302 Found\r\nlocation: ${rawUtf8}\r\n\r\n`, "latin1"),
      "/caf%C3%A9": "here",
    });

    expect(await site.fetch("/")).toMatchObject({ ok: true, url: `${site.origin}/caf%C3%A9` });
  });

  it("carry credentials within their origin only, and take none from the site", async () => {
    const other = await openSite({ "/": "there" });
    const site = await openSite({
      "/": reply(302, { location: "/next" }),
      "/next": reply(302, { location: `http://eve:planted@127.0.0.1:${other.port}/` }),
    });

    const fetched = await site.fetch("/", {
      credentials: { origin: site.origin, headers: { authorization: "Key 1" } },
    });

    expect(fetched).toMatchObject({ ok: true, url: `${other.origin}/` });
    expect(site.requests.at(-1)?.headers.authorization).toBe("Key 1");
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });

  it("end when they loop", async () => {
    const site = await openSite({ "/": reply(302, { location: "/" }) });

    expect(await site.fetch("/")).toMatchObject({ failure: "limit", reason: expect.stringContaining("loop") });
    expect(site.paths()).toHaveLength(7);
  });

  it.each(["file:///nothing", "http://["])("are not followed to %s", async (location) => {
    const site = await openSite({ "/": reply(302, { location }) });

    expect(await site.fetch("/")).toMatchObject({ failure: "address" });
  });
});

describe("private addresses", () => {
  const refused = { ok: false, failure: "address", reason: expect.stringContaining("WRAPWATCH_ALLOW_PRIVATE") };

  it.each(["127.0.0.1", "2130706433", "[::ffff:127.0.0.1]", "localhost"])("are refused as %s", async (host) => {
    const site = await openSite({ "/": "secret" }, { allowPrivate: [] });

    expect(await site.fetch("", { url: `http://${host}:${site.port}/` })).toMatchObject(refused);
    expect(site.requests).toEqual([]);
  });

  it.each(["/", "/robots.txt"])("are refused when %s redirects to one", async (path) => {
    const inner = await openSite({ "/": "secret" });
    const site = await openSite({ [path]: reply(302, { location: inner.origin }) }, { allowPrivate: ["localhost"] });

    expect(await site.fetch("", { url: `http://localhost:${site.port}/` })).toMatchObject(refused);
    expect(site.paths()).toContain(path);
    expect(inner.requests).toEqual([]);
  });

  it("are reached by a name that leads to a listed one", async () => {
    const site = await openSite({ "/": "mine" });

    expect(await site.fetch("", { url: `http://localhost:${site.port}/` })).toMatchObject({ ok: true });
  });
});

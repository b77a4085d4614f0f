import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { RequestListener } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import type { Fetched } from "../../shared/ports/fetcher.ts";
import { guardedSocket } from "../../shared/web/fetch/sockets.ts";
import { reply } from "../support/server.ts";
import { openSite } from "./site.ts";

const textOf = (fetched: Fetched) => (fetched.ok ? Buffer.from(fetched.bytes).toString() : fetched.reason);
const raw =
  (head: string, tail = ""): RequestListener =>
  (_request, { socket }) =>
    socket?.end(`HTTP/1.1 200 OK\r\n${head}content-length: 4\r\n\r\nrows${tail}`);
const gzipThen = (tail: string) =>
  reply(200, { "content-encoding": "gzip" }, Buffer.concat([gzipSync("rows"), Buffer.from(tail)]));

it.each<[string, RequestListener]>([
  ["200 kB of headers", raw(`content-security-policy: ${"x".repeat(200_000)}\r\n`)],
  ["a control character in a cookie", raw("set-cookie: a=\x01b\r\n")],
  ["a folded header", raw("x-policy: one\r\n two\r\n")],
  ["a header that ends in a bare line feed", raw("x-policy: one\n")],
  ["bytes after the stated length", raw("", "\r\n<!-- cached -->")],
  ["a line break after a gzip stream", gzipThen("\n")],
  ["a comment after a gzip stream", gzipThen("<!-- served in 0.2 s -->")],
])("reads a page with %s", async (_name, listener) => {
  const site = await openSite({ "/": listener });

  expect(textOf(await site.fetch("/"))).toBe("rows");
});

it("keeps the good cookies beside one with a control character", async () => {
  const site = await openSite({ "/": raw("set-cookie: a=\x01b\r\nset-cookie: c=d\r\n") });
  const credentials = { origin: site.origin, headers: {} };

  for (const _visit of [1, 2]) await site.fetch("/", { credentials });

  expect(site.requests.at(-1)?.headers.cookie).toBe("c=d");
});

it("does not drop an address for a dead one because the event loop stalled", async () => {
  const { port } = await openSite({});
  const answers = [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ];
  const socket = await guardedSocket(
    { hostname: "two.test", port },
    () => true,
    new AbortController().signal,
    (_host, _options, done) =>
      setImmediate(() => {
        done(null, answers);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
      }),
  );

  expect(socket?.remoteAddress).toBe("127.0.0.1");
  socket?.destroy();
});

it.skipIf(spawnSync("openssl", ["version"]).error)(
  "says what to do about a certificate without its issuer's",
  async () => {
    const cwd = mkdtempSync(join(tmpdir(), "wrapwatch-"));
    const make = (name: string, more = "") =>
      spawnSync(
        "openssl",
        `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem${more}`.split(" "),
        { cwd },
      );
    make("issuer");
    make("leaf", " -CA issuer.pem -CAkey issuer.key");
    const [key, cert] = ["key", "pem"].map((ending) => readFileSync(join(cwd, `leaf.${ending}`)));
    rmSync(cwd, { recursive: true });
    const server = createServer({ key, cert }, reply(200, {}, "rows")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const site = await openSite({});

    const fetched = await site.fetch("", { url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/` });

    expect(textOf(fetched)).toMatch(/without that of its issuer.*NODE_EXTRA_CA_CERTS/);
  },
);

describe("a refresh", () => {
  const meta = (content: string) => `<meta http-equiv="Refresh" content="${content}">`;
  const ARTICLE = `<p>${"Words to read. ".repeat(50)}`;

  it.each<[string | RequestListener]>([
    [meta("0; url=/list")],
    [`${meta("5;URL='list'")}<p>We have moved.`],
    [meta("0,/list") + ARTICLE],
    [reply(200, { refresh: "1; url=/list" })],
  ])("is followed as a redirect is, case %#", async (page) => {
    const site = await openSite({ "/": page, "/list": "rows" });

    expect(await site.fetch("/")).toMatchObject({ ok: true, url: `${site.origin}/list` });
  });

  it.each([
    ["only reloads", meta("5")],
    ["names its own page", meta("0; url=/#top")],
    ["ends a session", meta("900; url=/list")],
    ["leaves time to read a page", meta("5; url=/list") + ARTICLE],
    ["is for browsers without scripts", `<noscript>${meta("0; url=/list")}</noscript>`],
    ["is commented out", `<!-- ${meta("0; url=/list")} -->`],
    ["is on a page past the limit of nesting", meta("0; url=/list") + "<div>".repeat(1100)],
    ["is a bot check's", `${meta("5; url=/list?bm-verify=1")}<p>Checking your browser`],
  ])("is not followed if it %s", async (_name, page) => {
    const site = await openSite({ "/": page, "/list": "rows" });

    expect(textOf(await site.fetch("/"))).toBe(page);
  });

  it("passes robots.txt, the address guard and the limit of redirects", async () => {
    const pages = { "/robots.txt": "User-agent: *\nDisallow: /list", "/a": meta("0;/b"), "/b": meta("0;/a") };
    const site = await openSite(
      Object.assign(pages, { "/forbidden": meta("0;/list"), "/private": "", "/file": meta("0;file:///list") }),
    );
    Object.assign(pages, { "/private": meta(`0;http://127.0.0.2:${site.port}/`) });

    const failures = [];
    for (const path of ["/forbidden", "/private", "/file", "/a"]) failures.push(await site.fetch(path));

    expect(failures).toMatchObject(["robots", "address", "address", "limit"].map((failure) => ({ failure })));
  });
});

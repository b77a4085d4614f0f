import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import type { HostState } from "../../shared/model/host-state.ts";
import { cacheRules } from "../../shared/web/fetch/pacing.ts";
import { crawlDelayMs, forbiddingRule, rulesForUs } from "../../shared/web/fetch/robots-rules.ts";
import { reply } from "../support/server.ts";
import { openSite } from "./site.ts";

const ALL = "User-agent: *\n";
const NO_SHOP = `${ALL}Disallow: /shop`;

describe("the rules", () => {
  it.each([
    ["the longest match", `${ALL}Disallow: /a\nAllow: /a/b`, "/a/b/c", true],
    ["Allow on a tie", `${ALL}Disallow: /a\nAllow: /a`, "/a", true],
    ["an empty rule", `${ALL}Disallow:`, "/", true],
    ["wildcards and queries", `${ALL}Disallow: /*?*sort=`, "/list?page=2&sort=up", false],
    ["an end mark", `${ALL}Disallow: /*.php$`, "/a.php.php", false],
    ["an end mark that is passed", `${ALL}Disallow: /*.php$`, "/a.php?x", true],
    ["parts that must not overlap", `${ALL}Disallow: /ab*b$`, "/ab", true],
    ["an escaped star", `${ALL}Disallow: /a%2A`, "/a*", false],
    ["needless escapes", `${ALL}Disallow: /baz`, "/%62az", false],
    ["an escaped slash", `${ALL}Disallow: /a/b`, "/a%2fb", true],
    ["Unicode", `${ALL}Disallow: /café`, "/caf%c3%a9", false],
    ["our own group over *", `${ALL}Disallow: /\nUser-agent: WrapWatch/2\nDisallow:`, "/", true],
    ["a longer name than ours", "User-agent: wrapwatcher\nDisallow: /", "/", true],
    ["a group split by a sitemap", "User-agent: wrapwatch\nSitemap: /s\nUser-agent: b\nDisallow: /", "/", false],
    ["groups that merge", `${ALL}Disallow: /a\nUser-agent: b\nAllow: /\n${ALL}Disallow: /b`, "/b", false],
    ["rules before any group", "Disallow: /", "/", true],
    ["a byte order mark, comments and CR", "\ufeffuser-agent : * # all\rDISALLOW: /a # no", "/a", false],
    ["robots.txt itself", `${ALL}Disallow: /`, "/robots.txt", true],
    ["a pattern made to backtrack", `${ALL}Disallow: /${"*a".repeat(500)}b`, `/${"a".repeat(9000)}`, true],
  ])("heed %s", (_name, robotsTxt, path, allowed) => {
    expect(forbiddingRule(rulesForUs(robotsTxt), new URL(path, "http://shop.test")) === undefined).toBe(allowed);
  });

  it.each([
    ["2.5", 2500],
    ["86400", 60_000],
    ["-1", 0],
    ["soon", 0],
  ])("read a Crawl-delay of %s as %i ms", (value, ms) => {
    expect(crawlDelayMs(rulesForUs(`${ALL}Crawl-delay: ${value}`))).toBe(ms);
  });

  it("keep a delay to the agents above it, though the rules below are shared", () => {
    const [other, all] = ["User-agent: otherbot\n", "User-agent: *\n"];
    expect(rulesForUs(`${other}Crawl-delay: 30\n\n${all}Disallow: /a`)).toBe("Disallow: /a");
    expect(rulesForUs(`${all}Crawl-delay: 2\n${other}Crawl-delay: 30\nDisallow: /a`)).toBe(
      "Disallow: /a\nCrawl-delay: 2",
    );
  });
});

describe("a fetch", () => {
  it("quotes the rule that forbids it, and never asks for the page", async () => {
    const site = await openSite({ "/robots.txt": NO_SHOP, "/shop": "rows" });

    expect(await site.fetch("/shop")).toMatchObject({
      failure: "robots",
      reason: expect.stringContaining('"Disallow: /shop"'),
      remedy: { do: "ignore-robots" },
    });
    expect(site.paths()).toEqual(["/robots.txt"]);
  });

  it("quotes no control character", async () => {
    const site = await openSite({ "/robots.txt": `${ALL}Disallow: /\x1b[2J` });

    expect(await site.fetch("/%1B[2J")).toMatchObject({ failure: "robots", reason: expect.stringMatching(/^[ -~]+$/) });
  });

  it("does not read the file when told to ignore it", async () => {
    const site = await openSite({ "/robots.txt": NO_SHOP, "/shop": "rows" });

    expect(await site.fetch("/shop", { ignoreRobots: true })).toMatchObject({ ok: true });
    expect(site.paths()).toEqual(["/shop"]);
  });

  it("obeys the origin that it is redirected to, whose file may itself have moved", async () => {
    const other = await openSite({ "/robots.txt": reply(301, { location: "/rules" }), "/rules": NO_SHOP });
    const site = await openSite({ "/": reply(302, { location: `${other.origin}/shop` }) });

    expect(await site.fetch("/")).toMatchObject({ failure: "robots" });
  });

  it.each([204, 401, 403, 404, 302])("goes ahead when the file answers %i", async (status) => {
    const site = await openSite({ "/robots.txt": reply(status, { location: "/robots.txt" }, NO_SHOP), "/shop": "" });

    expect(await site.fetch("/shop")).toMatchObject({ ok: true });
  });

  it.each([
    ["429", reply(429), "status"],
    ["503", reply(503), "status"],
    ["a damaged body", reply(200, { "content-encoding": "gzip" }, "plain"), "network"],
  ])("is held back by %s, but only while it lasts", async (_name, listener, failure) => {
    const pages = { "/robots.txt": listener, "/": "rows" };
    const site = await openSite(pages);

    expect(await site.fetch("/")).toMatchObject({ failure, reason: expect.stringContaining("robots.txt") });
    expect(site.paths()).toEqual(["/robots.txt"]);
    pages["/robots.txt"] = reply(404);
    expect(await site.fetch("/")).toMatchObject({ ok: true });
  });

  it("reads the beginning of a huge file, and not half a rule", async () => {
    const start = `${NO_SHOP}\n#`.padEnd(512 * 1024 - "\nDisallow: /".length, "x");
    const body = gzipSync(`${start}\nDisallow: /private\n${"#".repeat(1e6)}`);
    const site = await openSite({ "/robots.txt": reply(200, { "content-encoding": "gzip" }, body), "/": "" });

    expect(await site.fetch("/")).toMatchObject({ ok: true });
    expect(await site.fetch("/shop")).toMatchObject({ failure: "robots" });
  });
});

describe("the cache", () => {
  it("keeps our rules, and only them, for a day", async () => {
    const site = await openSite({ "/robots.txt": `${NO_SHOP}\nUser-agent: other\nDisallow: /`, "/": "" });
    await site.fetch("/");
    site.clock.advance(24 * 3_600_000 - 1);
    await site.fetch("/");
    site.clock.advance(1);
    await site.fetch("/");

    expect(site.paths()).toEqual(["/robots.txt", "/", "/", "/robots.txt", "/"]);
    expect(site.hostState.robots?.[site.origin]?.text).toBe("Disallow: /shop");
  });

  it.each([
    [10, 8],
    [100_000, 2],
    [500_000, 1],
  ])("keeps, of rules %i characters long, the latest %i", (length, count) => {
    const hostState: HostState = {};
    for (let n = 1; n <= 20; n++) cacheRules(hostState, `http://${n}.test`, "x".repeat(length), n);

    expect(Object.keys(hostState.robots ?? {})).toEqual(
      Array.from({ length: count }, (_, n) => `http://${20 - n}.test`),
    );
  });
});

it("obeys a robots.txt that was saved as UTF-16", async () => {
  const rules = Buffer.from("\uFEFFUser-agent: *\r\nDisallow: /", "utf16le");
  const site = await openSite({ "/robots.txt": reply(200, {}, rules), "/": "<p>Tea</p>" });
  expect(await site.fetch("/")).toMatchObject({ ok: false, failure: "robots" });
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { indexWith } from "../finders/index-server.ts";
import { index, urlset } from "../finders/site.ts";
import { OFFER_PAGE, offerQuad } from "../finders/studies.ts";
import { commandLine } from "../support/command.ts";
import { routes, startServer } from "../support/server.ts";

async function serve(listener) {
  const server = await startServer(listener);
  onTestFinished(() => server.close());
  return server;
}

describe("discover", { timeout: 30_000 }, () => {
  const discover = async (files, ...args: string[]) => {
    const { origin } = await serve(routes(files));
    const result = await commandLine().run("discover", origin, "--delay", "0s", ...args);
    return { ...result, out: result.out.replaceAll(origin, "") };
  };

  it("prints each matching page once, and names a bad sitemap", async () => {
    const files = { "/sitemap.xml": index("/bad.xml", "/a.xml"), "/a.xml": urlset("/p/1", "/p/1#x", "/about") };
    const { out, err, status } = await discover(files, "--match", "/p/*", "--json");
    expect([out, status]).toEqual(['{"url":"/p/1","level":1,"lastmod":null}\n', 1]);
    expect(err).toMatch(/bad.xml answered HTTP 404.*\n.*1 duplicate, 1 that --match does not fit/);
  });

  it("stops at 10,000 pages, and says so only if there are more", async () => {
    const files = { "/sitemap.xml": urlset(...Array.from({ length: 10_001 }, (_, number) => `/${number}`)) };
    const { out, err, status } = await discover(files, "--json");
    expect([out.trim().split("\n").length, status]).toEqual([10_000, 0]);
    expect(err).toContain("Stopped at the limit of 10000 pages");
    expect((await discover(files, "--max-pages", "10001")).err).toBe("Found 10001 pages.\n");
  });

  it("says why it found nothing", async () => {
    expect(await discover({})).toMatchObject({ status: 1, out: "", err: expect.stringContaining("has no sitemap") });
    expect((await discover({ "/sitemap.xml": urlset("https://www.new.example/") })).err).toContain("Try new.example.");
    expect((await discover({ "/robots.txt": "User-agent: *\nDisallow: /" })).status).toBe(2);
  });
});

describe("coverage", { timeout: 30_000 }, () => {
  it("draws a site from gzipped N-Quads, asks the index, and writes the tables and the report", async () => {
    const pages = { "/p/1": OFFER_PAGE, "/p/2": OFFER_PAGE, "/about": "<p>About us</p>" };
    const shop = await serve(routes({ "/sitemap.xml": urlset(...Object.keys(pages)), ...pages }));
    const { origin } = await serve(indexWith([[`${shop.origin}/p/1`]]));
    const { folder, run } = commandLine();
    writeFileSync(join(folder, "offers"), gzipSync(`${offerQuad(`${shop.origin}/p/1`)}\nbroken\n`));
    const args = ["coverage", "--quads", "offers", "--sample", "1", "--index-url", origin, "--delay", "0s"];
    const { out, status } = await run(...args, "--html", "report.html");
    expect(status).toBe(0);
    expect(out).toMatch(new RegExp(`${shop.port} +1 +1 +3 +2\n`));
    expect(out).toContain("lines: 2, of which bad: 1");
    expect(readFileSync(join(folder, "report.html"), "utf8")).toContain("2.00 times");
    expect(JSON.parse((await run(...args, "--json")).out).offerPages.levels[1].factor).toBe(2);
  });

  it("refuses what would spoil a study before it visits a site", async () => {
    const [shop, { origin }] = [await serve(routes({})), await serve(indexWith([]))];
    const { folder, run } = commandLine();
    writeFileSync(join(folder, "cut.gz"), gzipSync(offerQuad(shop.origin)).subarray(0, -9));
    const wrong = {
      "--quads cut.gz": "Cannot read cut.gz: it is cut short",
      "--quads missing.nq": "Cannot read missing.nq",
      "--html no/report.html": "Cannot write no/report.html",
      "--sample 3": "Give them with --quads",
    };
    for (const [args, message] of Object.entries(wrong)) {
      const result = await run("coverage", shop.origin, "--index-url", origin, "--delay", "0s", ...args.split(" "));
      expect(result).toMatchObject({ status: 2, err: expect.stringContaining(message) });
    }
    expect(shop.requests).toEqual([]);
  });
});

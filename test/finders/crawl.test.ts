import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { reply } from "../support/server.ts";
import { openSite } from "../web/site.ts";
import { answer, filesOf, index, SHOP, urlset, walk } from "./site.ts";

it("follows relative, lower-case and commented Sitemap lines, and then guesses nothing", async () => {
  const robots = `User-agent: *\r\nSitemap: /feeds/all.ashx # all\r\nDisallow: /cart\r\nsitemap:${SHOP}/New.xml\r\n#Sitemap: /old.xml`;
  const files = { "/feeds/all.ashx": urlset("/a"), "/New.xml": urlset("/b"), "/sitemap.xml": urlset("/stale") };
  expect(await walk(filesOf({ "/robots.txt": robots, ...files }))).toMatchObject({ paths: ["/a", "/b"], failures: [] });
});

it("follows indexes through cycles, other hosts and lists of pages, and reads each once", async () => {
  const { paths, reads } = await walk(
    filesOf({
      "/sitemap.xml": index("/inner.xml", "/sitemap.xml", "https://cdn.example/x.xml"),
      "/inner.xml": index("/sitemap.xml", "/deep.xml", "/inner.xml"),
      "https://cdn.example/x.xml": urlset(`${SHOP}/a`),
      "/deep.xml": urlset("/b", "/sitemap-2.xml"),
      "/sitemap-2.xml": urlset("/c"),
    }),
  );
  expect(paths).toEqual(["/a", "/b", "/c"]);
  expect(reads).toHaveLength(6);
  expect(reads[4]).toEqual({
    url: `${SHOP}/deep.xml`,
    via: [`${SHOP}/sitemap.xml`, `${SHOP}/inner.xml`],
    isSitemap: true,
  });
});

it("ends a chain of indexes that makes up new names", async () => {
  let count = 0;
  const { failures } = await walk(async (url) => answer(url, index(`/${++count}.xml`)), `${SHOP}/0.xml`);
  expect(failures).toEqual([`${SHOP}/10.xml is an index more than 10 indexes deep.`]);
});

it("keeps www and the bare domain, and counts what is on other sites", async () => {
  const others = ["https://blog.shop.example/c", "https://shop.example:8443/d", "https://shop.example.org/e"];
  const { paths, reads } = await walk(
    filesOf({ "/sitemap.xml": urlset("/a#top", "http://www.shop.example/b", ...others) }),
  );
  expect(paths).toEqual(["/a", "http://www.shop.example/b"]);
  expect(reads.at(-1)?.foreign).toEqual({ count: 3, site: "blog.shop.example" });
});

it("names each bad sitemap, without a secret in its query, and reads the rest", async () => {
  const { paths, failures } = await walk(
    filesOf({
      "/sitemap.xml": index("/gone.xml?page=2&amp;key=s3cr3t", "/wall.xml", "/cut.xml", "/good.xml"),
      "/wall.xml": "<html>Checking your browser</html>",
      "/cut.xml": urlset("/a", "/b").slice(0, -20),
      "/good.xml": urlset("/c"),
    }),
  );
  expect(paths).toEqual(["/a", "/c"]);
  expect(failures).toEqual([
    `${SHOP}/gone.xml?page=2&key=... could not be read: It answered 404.`,
    `${SHOP}/wall.xml is a web page, such as a bot check, not a sitemap.`,
    `${SHOP}/cut.xml is cut short.`,
  ]);
});

describe("looking for the sitemaps", () => {
  it("passes over usual addresses that are absent or answer with a page", async () => {
    const { paths, reads, failures } = await walk(filesOf({ "/sitemap.xml": "<html>", "/sitemap.txt": `${SHOP}/a` }));
    expect([paths, failures]).toEqual([["/a"], []]);
    expect(reads.map(({ isSitemap }) => isSitemap)).toEqual([false, false, false, false, true]);
  });

  it.each([
    ["names a sitemap that is gone", "Sitemap: /old.xml", ["/a"]],
    ["is withheld", 403, ["/a"]],
    ["is unreachable", 503, []],
  ])("reports a robots.txt that %s", async (_, robots, paths) => {
    const files = { "/robots.txt": robots, "/sitemap.xml": urlset("/a") };
    expect(await walk(filesOf(files))).toMatchObject({
      paths,
      failures: [expect.stringMatching(/old.xml|robots.txt/)],
    });
  });

  it("does not take a server's error at a usual address for absence", async () => {
    expect((await walk(filesOf({ "/sitemap.xml": 500 }))).failures).toHaveLength(1);
  });

  it("goes on past a usual address that is withheld, and reports it only if no sitemap turns up", async () => {
    const withheld = { "/sitemap.xml": 403, "/sitemap_index.xml": 403 };
    const found = await walk(filesOf({ ...withheld, "/wp-sitemap.xml": urlset("/a") }));
    expect(found).toMatchObject({ paths: ["/a"], failures: [] });
    expect((await walk(filesOf(withheld))).failures).toEqual([expect.stringMatching(/sitemap\.xml .*403/)]);
  });

  it("goes on past a start page that robots.txt forbids", async () => {
    const site = await openSite({ "/robots.txt": "User-agent: *\nDisallow: /search", "/sitemap.xml": urlset("/a") });
    const fetch = (url: string) => site.fetch("", { url, isFile: true });
    expect(await walk(fetch, `${site.origin}/search`)).toMatchObject({ paths: ["/a"], failures: [] });
  });

  it("looks under the given path, unless the site's sitemaps list pages there", async () => {
    const own = { "/shop/sitemap_index.xml": index("/shop/all.xml"), "/shop/all.xml": urlset("/shop/a") };
    const pathsWith = async (...listed: string[]) =>
      (await walk(filesOf({ ...own, "/sitemap.xml": urlset(...listed) }), `${SHOP}/shop/`)).paths;
    expect(await pathsWith("/blog", "/shop/")).toEqual(["/blog", "/shop/", "/shop/a"]);
    expect(await pathsWith("/shop/b")).toEqual(["/shop/b"]);
  });

  it("tells a sitemap's own address from a page's by its content", async () => {
    const fetch = filesOf({ "/feed": urlset("/a"), "/teas": "<html>", "/sitemap.xml": urlset("/b") });
    expect((await walk(fetch, `${SHOP}/feed`)).paths).toEqual(["/a"]);
    expect((await walk(fetch, `${SHOP}/teas`)).paths).toEqual(["/b"]);
  });
});

describe("over HTTP", () => {
  const over = async (files, options = {}) => {
    const site = await openSite(files, options);
    const fetch = (url: string) => site.fetch(url.replace(site.origin, ""), { isFile: true, delayMs: 1000 });
    const startMs = site.clock.nowMs();
    return { ...(await walk(fetch, site.origin)), asked: site.paths(), pausedMs: site.clock.nowMs() - startMs };
  };

  it("tells gzip by content, whatever the name and type, and under a Content-Encoding", async () => {
    const { paths, failures } = await over({
      "/sitemap.xml": index("/packed.xml", "/plain.xml.gz", "/twice.xml.gz"),
      "/packed.xml": reply(200, {}, gzipSync(urlset("/a"))),
      "/plain.xml.gz": reply(200, { "content-type": "application/gzip" }, urlset("/b")),
      "/twice.xml.gz": reply(200, { "content-encoding": "gzip" }, gzipSync(gzipSync(urlset("/c")))),
    });
    expect([paths, failures]).toEqual([["/a", "/b", "/c"], []]);
  });

  it("fails a gzip file that is cut, or that unpacks past the limit", async () => {
    const files = {
      "/sitemap.xml": index("/cut.gz", "/huge.gz"),
      "/cut.gz": reply(200, {}, gzipSync(urlset("/a")).subarray(0, -9)),
      "/huge.gz": reply(200, {}, gzipSync(urlset("/b") + " ".repeat(5000))),
    };
    const { failures } = await over(files, { maxBodyBytes: 2000 });
    expect(failures).toEqual([expect.stringMatching(/cut.gz .*cut off/), expect.stringMatching(/huge.gz is larger/)]);
  });

  it("asks for robots.txt once, and keeps to its rules and its pace", async () => {
    const robots = "User-agent: *\nCrawl-delay: 5\nDisallow: /private\nSitemap: /private.xml\nSitemap: /open.xml";
    const { asked, reads, pausedMs } = await over({ "/robots.txt": robots, "/open.xml": urlset("/a") });
    expect([asked, pausedMs]).toEqual([["/robots.txt", "/open.xml"], 5000]);
    expect(reads[1]).toMatchObject({ isRefused: true, failure: expect.stringContaining("forbids") });
  });
});

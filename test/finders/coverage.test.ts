import { describe, expect, it } from "vitest";
import { reportHtml } from "../../cli/print/coverage/html.ts";
import { tablesOf } from "../../cli/print/coverage/tables.ts";
import { spreadOf } from "../../shared/finders/coverage/statistics.ts";
import { studyCoverage } from "../../shared/finders/coverage/study.ts";
import { SHOP } from "./site.ts";
import { capture, fileOf, offerQuad, papersStudy, studyOf, usualPage } from "./studies.ts";

it("gives the factors of the paper's Table 3 and the matches of its Table 4", { timeout: 120_000 }, async () => {
  const coverage = await studyCoverage(papersStudy());
  const [sites, , offers, matches] = tablesOf(coverage);
  expect(sites.rows).toHaveLength(61);
  expect(offers.rows.slice(0, -1).map((row) => row.at(-1))).toEqual([
    "66.95",
    "27.55",
    "53.22",
    "28.49",
    "6.68",
    "2.33",
    "0.00",
    "∞",
  ]);
  expect(coverage.offerPages?.levels[0]).toMatchObject({
    crawl: { median: 0, mean: expect.closeTo(4.360656, 6) },
    sitemaps: { median: 0, mean: expect.closeTo(291.95082, 6) },
  });
  expect(matches.rows.slice(0, 5).map(String)).toEqual([
    "0,28,27,23",
    "1,20,30,18",
    "2,18,25,16",
    "3,6,10,4",
    "4,1,3,1",
  ]);
});

const quads = [fileOf("offers.nq", [offerQuad(`${SHOP}/1`)])];
const numbered = (count: number) => Array.from({ length: count }, (_, number) => `/${number}`);

describe("what is not known is not counted as none", () => {
  it("leaves out a site without a sitemap, and the offers of one past the limit", async () => {
    const sites = { "shop.example": ["/1", "/a/2"], "large.example": numbered(3), "bare.example": [] };
    const coverage = await studyCoverage(studyOf(sites, { quads, maxPages: 2 }));
    expect(coverage.sites.map(({ sitemaps }) => sitemaps)).toEqual([
      { addresses: [1, 1], offerPages: [1, 1] },
      { addresses: [3], offerPages: null },
      { addresses: null, offerPages: null },
    ]);
    expect(coverage).toMatchObject({ addresses: { sites: 2 }, offerPages: { sites: 1, total: { factor: 2 } } });
  });

  it("gives no factor without N-Quads", async () => {
    expect(await studyCoverage(studyOf({ "shop.example": ["/1"] }))).toMatchObject({ offerPages: null });
  });

  it("says how many pages could not be read, and takes one that is gone for none", async () => {
    const pageAt = (url: string) => ({ "/0": 404, "/1": 500 })[new URL(url).pathname] ?? usualPage(url);
    const [site] = (await studyCoverage(studyOf({ "shop.example": numbered(3) }, { quads }, pageAt))).sites;
    expect(site).toMatchObject({ sitemaps: { offerPages: [1] }, failures: [expect.stringMatching(/^1 of 3 pages/)] });
  });

  it("stops asking a site that has begun to refuse", async () => {
    let asked = 0;
    const pageAt = (url: string) => (++asked > 5 ? 403 : usualPage(url));
    const coverage = await studyCoverage(studyOf({ "shop.example": numbered(100) }, { quads }, pageAt));
    expect([asked, coverage.offerPages]).toEqual([25, null]);
  });
});

it("counts the same kinds of markup on both sides", async () => {
  const pages = {
    "/1": '<meta property="og:type" content="product"><meta property="og:title" content="Tea"><meta property="product:price:amount" content="4.80">',
    "/2": "<h1>Tea</h1><p class=price>£4.80</p><button>Add to basket</button>",
    "/3": '<div itemscope itemtype="https://schema.org/Product"><h1 itemprop=name>Tea</h1></div>',
  };
  const study = studyOf({ "shop.example": numbered(4) }, {}, (url) => pages[new URL(url).pathname] ?? usualPage(url));
  expect((await studyCoverage(study)).sites[0]?.sitemaps.offerPages).toEqual([1]);
});

describe("files", () => {
  const crawlOf = async (more) => {
    const coverage = await studyCoverage(studyOf({ "shop.example": [] }, more));
    return { ...coverage, ...coverage.sites[0]?.crawl };
  };

  it("counts pages with an offer once, and bad lines without losing their neighbours", async () => {
    const lines = [
      "# offers",
      offerQuad(`${SHOP}/a`),
      offerQuad(`${SHOP}/a b`),
      offerQuad("http://www.shop.example/a", "https://schema.org/AggregateOffer"),
      `_:a <http://schema.org/name> "cut`,
      offerQuad(`${SHOP}/b/c`, "http://purl.org/goodrelations/v1#Offering"),
      offerQuad(`${SHOP}/d`, "http://schema.org/OfferCatalog"),
      `_:a <http://schema.org/name> "http://schema.org/Offer" <${SHOP}/e> .`,
      offerQuad("https://other.example/f"),
    ];
    const found = await crawlOf({ quads: [fileOf("offers.nq", lines)] });
    expect(found).toMatchObject({ offerPages: [1, 1], quads: [{ lines: 8, badLines: 2 }] });
  });

  it("reads saved replies in both of the index's forms, and counts only pages", async () => {
    const lines = [
      capture(`${SHOP}/`),
      capture("http://www.shop.example/"),
      capture(`${SHOP}/moved`, "301"),
      capture(`${SHOP}/robots.txt`),
      JSON.stringify({ url: `${SHOP}/welcome`, status: "200", filename: "crawl-data/segments/1/robotstxt/1.warc.gz" }),
      `example,shop)/a/b 20250804103329 {"url": "${SHOP}/a/b", "status": "200"}`,
      '{"url": "https://sh',
    ];
    const found = await crawlOf({ replies: [fileOf("saved", lines)] });
    expect(found).toMatchObject({ addresses: [1, 1], replies: [{ lines: 7, badLines: 1 }] });
  });

  it("refuses a file of another kind", async () => {
    const files = [fileOf("page.html", ["<html>504 Gateway Time-out</html>"])];
    await expect(crawlOf({ quads: files })).rejects.toThrow("page.html holds no N-Quads");
    await expect(crawlOf({ replies: files })).rejects.toThrow("page.html is not a reply of the index");
  });
});

it("draws the same sites for a seed in any order of lines, with all their pages, and no subdomain", async () => {
  const hosts = numbered(40).flatMap((_, number) => [`www.shop${number}.example`, `stall${number}.market.example`]);
  const lines = ["/1", "/2"].flatMap((path) => hosts.map((host) => offerQuad(`https://${host}${path}`)));
  const draw = (seed: string, all: string[]) =>
    studyCoverage(studyOf({}, { quads: [fileOf("q", all)], sample: { size: 5, seed } }));
  const { sites, sample } = await draw("1", lines);
  expect(sample).toEqual({ size: 5, seed: "1", population: 40 });
  expect(sites.map(({ site, crawl }) => [site.slice(0, 4), crawl.offerPages])).toEqual(Array(5).fill(["shop", [2]]));
  expect((await draw("1", lines.toReversed())).sites).toEqual(sites);
  expect((await draw("2", lines)).sites).not.toEqual(sites);
});

it("works out a box plot", () => {
  expect(spreadOf([100, 1, 2, 3, 4, 10])).toEqual({
    mean: 20,
    median: 3.5,
    quartiles: [2.25, 8.5],
    whiskers: [1, 10],
    outliers: [100],
  });
});

it("writes a report that loads nothing, and keeps outside text as text", async () => {
  const coverage = await studyCoverage(
    studyOf({ "shop.example": ["/1"] }, { quads: [fileOf("<img src=x>", [offerQuad(`${SHOP}/1`)])] }),
  );
  coverage.sites[0]?.failures.push("<script>");
  const html = reportHtml(coverage);
  expect(html.match(/<svg/g)).toHaveLength(2);
  expect(html).toContain("&lt;script&gt;");
  expect(html).not.toMatch(/<script|<img|<link|href=|url\(|NaN/);
});

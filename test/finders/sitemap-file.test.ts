import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { normalTime } from "../../shared/finders/sitemaps/lastmod.ts";
import { filesOf, SHOP, urlset, walk } from "./site.ts";

const read = (body: string | Buffer) => walk(filesOf({ "/map.xml": body }), `${SHOP}/map.xml`);
const TWO = urlset(`${SHOP}/a`, `${SHOP}/b`);

describe("a file with the pages /a and /b", () => {
  it.each([
    ["blank lines before its declaration", `\r\n\n  ${TWO}`],
    ["a byte order mark", `\ufeff${TWO}`],
    ["UTF-16", Buffer.from(`\ufeff${TWO}`, "utf16le")],
    ["a server's warning before it", `<br /><b>Warning</b>: no such key<br />${TWO}`],
    ["a comment and a script after it", `${TWO}<!-- cached --><script>x()</script>`],
    ["addresses without an origin or a scheme", urlset("/a", "shop.example/b")],
    ["a prefix and capitals", "<s:URLSET><s:Url><s:Loc>/a</s:Loc></s:Url><s:url><s:loc>/b</s:loc></s:url></s:URLSET>"],
    ["two documents in a row", urlset("/a") + urlset("/b")],
    ["addresses outside loc", `<urlset><url>${SHOP}/a</url><url>\n${SHOP}/b\n</url></urlset>`],
    [
      "padded CDATA between images",
      `<urlset><url><image:image><image:loc>/i.jpg</image:loc></image:image><loc>\n <![CDATA[ ${SHOP}/a ]]>\n</loc></url>
       <url><loc>/b</loc><image:loc>/j.jpg</image:loc><image><loc>/k.jpg</loc></image><xhtml:link href="/de/b"/></url></urlset>`,
    ],
    ["plain text", `\ufeff# pages\r\n${SHOP}/a \r\n\r\nnot an address\r${SHOP}/b`],
    [
      "RSS",
      `<rss><channel><link>/</link><image><url>/logo.png</url></image><item><guid>${SHOP}/?p=1</guid><link>/a</link></item>
       <item><guid>${SHOP}/b</guid></item><item><guid>7</guid></item></channel></rss>`,
    ],
    [
      "Atom",
      `<feed><link href="/"/><entry><link rel="edit" href="/edit"/><link href="/a"/><link href="/a.txt"/></entry>
       <entry><source><link href="/"/></source><link rel="alternate" href="/b"/></entry></feed>`,
    ],
  ])("is read with %s", async (_, body) => {
    expect(await read(body)).toMatchObject({ paths: ["/a", "/b"], failures: [] });
  });
});

it("reads escaped and bare ampersands, and the declared encoding", async () => {
  const { paths } = await read(urlset("/?a=1&amp;b=2", "/?a=1&copy=2", "/thé vert"));
  expect(paths).toEqual(["/?a=1&b=2", "/?a=1&copy=2", "/th%C3%A9%20vert"]);
  const latin = Buffer.from(urlset("/thé").replace("?>", ' encoding="ISO-8859-1"?>'), "latin1");
  expect((await read(latin)).paths).toEqual(["/th%C3%A9"]);
});

it("loses nothing at the borders between pieces", async () => {
  const paths = Array.from({ length: 5000 }, (_, number) => `/緑茶緑茶?n=${number}&x`);
  const expected = paths.map(encodeURI);
  expect((await read(urlset(...paths.map((path) => path.replace("&", "&amp;"))))).paths).toEqual(expected);
  expect((await read(paths.map((path) => SHOP + path).join("\r\n"))).paths).toEqual(expected);
});

it("fails wherever it is cut, and never gives half an address", async () => {
  for (let length = 0; length < TWO.length - 1; length++) {
    const { paths, failures } = await read(TWO.slice(0, length));
    expect(failures, `cut at ${length}`).toHaveLength(1);
    expect(paths).toEqual(["/a", "/b"].slice(0, paths.length));
  }
});

it.each([
  [
    "<!DOCTYPE html><html><body>Are you human?\nhttps://shop.example/help\n<feed></feed></body></html>",
    "is a web page",
  ],
  ["<Error><Code>AccessDenied</Code></Error>", "is not a sitemap"],
  ["Too many requests", "is not a sitemap"],
  [" \n", "is empty"],
  [urlset("", "javascript:x()", `/${"a".repeat(9000)}`), "has entries, but none with a web address"],
  [`<urlset>${"<a>".repeat(200)}`, "nests more than 100"],
])("takes no other file for an empty sitemap (%#)", async (body, fault) => {
  expect(await read(body)).toMatchObject({ paths: [], failures: [expect.stringContaining(`/map.xml ${fault}`)] });
});

it("takes an empty list for what it is", async () => {
  expect((await read("<urlset/>")).reads).toEqual([{ url: `${SHOP}/map.xml`, via: [], isSitemap: true }]);
});

describe("lastmod", () => {
  it("is the page's own, in sitemaps and feeds", async () => {
    const { pages } =
      await read(`<urlset><url><lastmod> 2026-05-01 </lastmod><loc>/a</loc></url><url><loc>/b</loc></url></urlset>
      <rss><item><link>/c</link><pubDate>Sat, 02 May 2026 00:00:00 GMT</pubDate></item></rss>
      <feed><entry><link href="/d"/><published>2020-01-01</published><updated>2026-05-03T00:00:00Z</updated></entry></feed>`);
    expect(pages.map(({ lastmod }) => lastmod?.slice(0, 10))).toEqual([
      "2026-05-01",
      undefined,
      "2026-05-02",
      "2026-05-03",
    ]);
  });

  it.each([
    "2026-05-01T10:30Z",
    "2026-05-01T12:30:00.000000+02:00",
    "2026-05-01T05:30:00-0500",
    "2026/5/1 10:30:00",
    "Fri, 01 May 2026 11:30:00 +0100",
    "1 May 26 10:30",
  ])("has one spelling for %s", (text) => expect(normalTime(text)).toBe("2026-05-01T10:30:00.000Z"));

  it.each(["", "today", "01/05/2026", "2026-02-30", "0000-00-00 00:00:00", "2026-05-01T25:00Z"])(
    "is null for %j",
    (text) => expect(normalTime(text)).toBeNull(),
  );

  it("leaves its own spelling alone", () => {
    const times = fc
      .date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true })
      .map((date) => date.toISOString());
    fc.assert(
      fc.property(times, (text) => normalTime(text) === text),
      { seed: 1 },
    );
  });
});

import { type FileRead, readNext, type SitemapPage } from "../../shared/finders/sitemaps/crawl.ts";
import { crawlOf, isDone } from "../../shared/finders/sitemaps/frontier.ts";
import type { Fetched } from "../../shared/ports/fetcher.ts";

export const SHOP = "https://shop.example";

export const urlset = (...paths: string[]) =>
  `<?xml version="1.0"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<url><loc>${path}</loc></url>`).join("")}</urlset>`;

export const index = (...paths: string[]) =>
  `<sitemapindex>${paths.map((path) => `<sitemap><loc>${path}</loc></sitemap>`).join("")}</sitemapindex>`;

/** A stand-in for the fetcher. A number is a status. */
export const answer = (url: string, body: string | Buffer | number = 404): Fetched =>
  typeof body === "number"
    ? { ok: false, failure: "status", status: body, reason: `It answered ${body}.` }
    : { ok: true, url, bytes: Buffer.from(body) };

export const filesOf = (files) => async (url: string) => answer(url, files[url.replace(SHOP, "")]);

/** Walks to the end, putting the crawl through JSON between any two files. */
export async function walk(fetch, start = SHOP) {
  const [pages, reads]: [SitemapPage[], FileRead[]] = [[], []];
  for (let crawl = crawlOf(start); !isDone(crawl); crawl = JSON.parse(JSON.stringify(crawl)))
    reads.push(await readNext(crawl, fetch, (page) => pages.push(page)));
  const paths = pages.map(({ url }) => url.replace(new URL(start).origin, ""));
  return { pages, reads, paths, failures: reads.flatMap(({ failure }) => failure ?? []) };
}

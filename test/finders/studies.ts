import type { Study } from "../../shared/finders/coverage/study.ts";
import { fakeClock } from "../support/clock.ts";
import { answer, urlset } from "./site.ts";

export const OFFER_PAGE =
  '<script type="application/ld+json">{"@context":"https://schema.org","@type":"Product","name":"Tea","offers":{"@type":"Offer","price":"4.80","priceCurrency":"GBP"}}</script>';

export const offerQuad = (url: string, type = "http://schema.org/Offer") =>
  `_:node1 <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <${type}> <${url}>   .`;

export const capture = (url: string, status = "200") =>
  JSON.stringify({ urlkey: "example,shop)/", timestamp: "20250804103329", url, mime: "text/html", status });

export const fileOf = (name: string, lines: string[]) => ({ name, bytes: () => [Buffer.from(lines.join("\n"))] });

/** A study of stand-in sites, each with these paths in its sitemap. Paths that end in a digit have an offer. */
export function studyOf(pathsBySite: Record<string, string[]>, more: Partial<Study> = {}, pageAt = usualPage): Study {
  const visit = async (url: string) => {
    const { host, pathname } = new URL(url);
    const paths = pathsBySite[host.replace("www.", "")] ?? [];
    if (pathname === "/sitemap.xml" && paths.length) return answer(url, urlset(...paths));
    return answer(url, /robots|sitemap/.test(pathname) ? 404 : pageAt(url));
  };
  return {
    siteUrls: Object.keys(pathsBySite).map((site) => `https://${site}/`),
    quads: [],
    replies: [fileOf("none.json", ['{"message": "No Captures found for: shop.example/"}'])],
    index: { baseUrl: "", fetch: async (url) => answer(url), clock: fakeClock(Date.UTC(2027, 0, 1)) },
    maxPages: 10_000,
    readsOffers: true,
    openSite: async () => visit,
    ...more,
  };
}

export const usualPage = (url: string): string | number => (/\d$/.test(url) ? OFFER_PAGE : "<p>About us</p>");

/** Stolz and Hepp's Table 3 as totals (its means times 61), and their Table 4 as the sites that share each total. */
const LEVELS = [
  { crawl: [266, 28], sitemaps: [17_809, 27], both: 23 },
  { crawl: [352, 20], sitemaps: [9698, 30], both: 18 },
  { crawl: [217, 18], sitemaps: [11_548, 25], both: 16 },
  { crawl: [154, 6], sitemaps: [4387, 10], both: 4 },
  { crawl: [208, 1], sitemaps: [1389, 3], both: 1 },
  { crawl: [98, 1], sitemaps: [228, 1], both: 1 },
  { crawl: [15, 1], sitemaps: [0, 0], both: 0 },
  { crawl: [0, 0], sitemaps: [1, 1], both: 0 },
] as const;

/** 61 sites with the paper's numbers of offer pages, and on each a page without an offer. */
export function papersStudy(): Study {
  const names = Array.from({ length: 61 }, (_, number) => `shop${number}.example`);
  const listed = Object.fromEntries(names.map((name) => [name, ["/about"]]));
  const crawled: string[] = [];
  for (const [level, { crawl, sitemaps, both }] of LEVELS.entries()) {
    const siteAt = (place: number) => names[(level * 17 + place) % 61] as string;
    const pathAt = (number: number) => `${"/shelf".repeat(level)}/item?id=${number}`;
    for (let number = 0; number < crawl[0]; number++)
      crawled.push(`http://www.${siteAt(number % crawl[1])}${pathAt(number)}`);
    for (let number = 0; number < sitemaps[0]; number++)
      listed[siteAt(crawl[1] - both + (number % sitemaps[1]))]?.push(pathAt(number));
  }
  const replies = [
    fileOf(
      "index.jsonl",
      crawled.map((url) => capture(url)),
    ),
  ];
  return studyOf(listed, {
    replies,
    quads: [
      fileOf(
        "offers.nq",
        crawled.flatMap((url) => [offerQuad(url), offerQuad(url)]),
      ),
    ],
  });
}

import { fetcherFor } from "./fetcher.ts";
import { reply, startServer } from "./server.ts";
import { cards } from "./teas.ts";
import { testWorld } from "./world.ts";

const KINDS = ["Assam", "Sencha", "Oolong", "Rooibos", "Matcha", "Yunnan", "Nilgiri"];
const GRADES = ["Gold", "Reserve", "Morning", "Smoked", "Garden", "Winter", "Pearl", "Royal", "Wild", "Early", "Amber"];

const PER_PAGE = 6;

export const tea = (n: number): [string, string] => [
  `${GRADES[n % GRADES.length]} ${KINDS[n % KINDS.length]}${n < 77 ? "" : ` No. ${n}`}`,
  `£${4 + ((n * 7) % 15)}.${10 + ((n * 13) % 90)}`,
];

export const numbered = (at: number, count: number) =>
  `<nav class="pager">${Array.from({ length: count }, (_, n) => (n + 1 === at ? `<b>${at}</b>` : `<a href="/teas?page=${n + 1}">${n + 1}</a>`)).join(" ")}</nav>`;

/** A shop on loopback whose stock is spread over pages, and the real pipeline and fetcher to watch it with. */
export async function listingSite(count = 20) {
  const shop = {
    stock: Array.from({ length: count }, (_, n) => tea(n)),
    layout: cards,
    pager: numbered,
    firstNumber: 1,
    headers: {},
    /** What a page past the last one answers. */
    pastEnd: 404 as number | "empty" | "last",
    /** Answers in place of pages, by their number from 1: a status or markup. */
    instead: {},
    /** Called after each page is served. */
    served: (_at: number) => {},
  };
  const server = await startServer((request, response) => {
    const url = new URL(request.url, server.origin);
    const total = Math.max(1, Math.ceil(shop.stock.length / PER_PAGE));
    const asked = Number(url.searchParams.get("page") ?? shop.firstNumber) - shop.firstNumber + 1;
    const at = shop.pastEnd === "last" ? Math.min(asked, total) : asked;
    const rows = Object.fromEntries(shop.stock.slice((at - 1) * PER_PAGE, at * PER_PAGE));
    const page = shop.layout(rows).replace("</main>", `${at > total ? "" : shop.pager(at, total, asked)}</main>`);
    const isMissing = at > total && typeof shop.pastEnd === "number";
    const answer = url.pathname === "/teas" ? (shop.instead[at] ?? (isMissing ? shop.pastEnd : page)) : 404;
    (typeof answer === "number" ? reply(answer) : reply(200, shop.headers, answer))(request, response);
    if (url.pathname === "/teas") shop.served(at);
  });
  const t = testWorld();
  const fetcher = fetcherFor(server, { clock: t.clock });
  t.world.fetcher = fetcher;
  const examples = () => [1, 3].map((n) => ({ name: shop.stock[n][0], price: shop.stock[n][1] }));
  return {
    ...t,
    shop,
    add: (settings = {}) => t.add(examples(), { urls: [`${server.origin}/teas?sort=new`], ...settings }),
    /** The queries that were asked for since the last call. */
    asked: () => server.requests.splice(0).flatMap(({ path }) => path.split("?")[1] ?? []),
    lines: () => shop.stock.map((entry) => entry.join("|")),
  };
}

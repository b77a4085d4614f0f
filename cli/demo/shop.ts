import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Shop {
  url: string;
  /** Prices by product. */
  stock: Map<string, string>;
  look: "cards" | "wall" | "table";
  /** The days within which its terms take a return. */
  returnDays: number;
  close(): void;
}

const slug = (name: string): string => `/tea/${name.toLowerCase().replaceAll(" ", "-")}`;
const page = (body: string): string =>
  `<!doctype html><html lang="en-GB"><title>Loose teas</title><body>${body}</body></html>`;
const listed = ({ stock }: Shop, row: (name: string, price: string) => string): string =>
  [...stock].map(([name, price]) => row(name, price)).join("");

const LOOKS: Record<Shop["look"], (shop: Shop) => string> = {
  cards: (shop) =>
    `<h1>Loose teas</h1><ul class="grid">${listed(shop, (name, price) => `<li class="card"><a href="${slug(name)}"><h2>${name}</h2></a><p class="price">${price}</p><button>Add to basket</button></li>`)}</ul>`,
  wall: () => "<h1>One moment</h1><p>Confirm that you are a person.</p>",
  table: (shop) =>
    `<h1>Loose teas</h1><table><tr><th>Per 100 g</th><th>Tea</th></tr>${listed(shop, (name, price) => `<tr><td><b>${price}</b></td><td><a href="${slug(name)}">${name}</a></td></tr>`)}</table>`,
};

const feed = ({ stock }: Shop): string =>
  JSON.stringify({
    data: { teas: [...stock].map(([title, price]) => ({ title, pence: Math.round(100 * Number(price.slice(1))) })) },
  });

const terms = ({ returnDays }: Shop): string =>
  page(`<main><h1>Terms of sale</h1><p>Viewed ${Date.now() % 9000} times</p>
<p>We send every order within two working days, and tell you by mail when it has left us.</p>
<p>You may return an unopened tin within ${returnDays} days, and we pay the postage.</p>
<p>Prices include tax. We keep your address only for as long as the law requires.</p></main>`);

const PAGES: Record<string, (shop: Shop) => string> = {
  "/teas": (shop) => page(LOOKS[shop.look](shop)),
  "/teas.json": feed,
  "/terms": terms,
};

/** A small shop on loopback, whose stock and look the demo changes between checks. */
export async function openShop(): Promise<Shop> {
  const server = createServer((request, response) => {
    const body = PAGES[request.url ?? ""]?.(shop);
    const type = request.url?.endsWith(".json") ? "application/json" : "text/html; charset=utf-8";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const prices = {
    Assam: "£4.20",
    "Earl Grey": "£4.80",
    Sencha: "£7.50",
    "Jasmine Pearls": "£12.00",
    Rooibos: "£3.90",
    Darjeeling: "£8.40",
    Oolong: "£9.60",
  };
  const shop: Shop = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/teas`,
    stock: new Map(Object.entries(prices)),
    look: "cards",
    returnDays: 30,
    close: () => server.close().closeAllConnections(),
  };
  return shop;
}

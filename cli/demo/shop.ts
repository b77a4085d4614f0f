import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface Shop {
  url: string;
  /** Prices by product. */
  stock: Map<string, string>;
  look: "cards" | "wall" | "table";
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

/** A small shop on loopback, whose stock and look the demo changes between checks. */
export async function openShop(): Promise<Shop> {
  const server = createServer((request, response) => {
    const isFound = request.url === "/teas";
    response
      .writeHead(isFound ? 200 : 404, { "content-type": "text/html; charset=utf-8" })
      .end(isFound ? page(LOOKS[shop.look](shop)) : "");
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
    close: () => server.close().closeAllConnections(),
  };
  return shop;
}

import { addWatch } from "../../shared/app/add.ts";
import { textOf } from "../../shared/values/value.ts";
import { inWords, ORIGIN, SETTINGS, testWorld } from "./world.ts";

export interface Item {
  name: string;
  sku: string;
  price: string;
  was?: string;
  soldOut?: boolean;
  lastmod?: string;
  /** False for a page without markup, or another price for markup that lags. */
  markup?: false | string;
}

const WORDS = ["Amber", "Birch", "Cedar", "Dune", "Ember", "Fjord", "Grove", "Heath", "Iris", "Juniper", "Kelp"];
const THINGS = ["Kettle", "Lantern", "Blanket", "Teapot", "Satchel", "Stool", "Vase"];

export const itemOf = (n: number): Item => ({
  name: `${WORDS[n % WORDS.length]} ${THINGS[n % THINGS.length]} No. ${n + 100}`,
  sku: `SKU-${n}`,
  price: `${12 + (n % 80)}.${String((n * 7) % 100).padStart(2, "0")}`,
  lastmod: "2029-06-01",
});

export const frame = (title: string, main: string, head = "") => `<!doctype html><html lang="en">
<head><title>${title} - Harbour Goods</title>${head}</head><body>
<header><a href="/">Harbour Goods</a> <a href="/about">About</a> <a href="/basket">Basket</a></header>
<main>${main}</main><footer>Free delivery over £250</footer></body></html>`;

export const linkedData = (data) =>
  `<script type="application/ld+json">${JSON.stringify({ "@context": "https://schema.org", ...data })}</script>`;

export const offerOf = (price: string, soldOut = false) => ({
  "@type": "Offer",
  price,
  priceCurrency: "GBP",
  availability: `https://schema.org/${soldOut ? "OutOfStock" : "InStock"}`,
});

const RELATED = `<section class="related"><h2>You may also like</h2><ul>
<li><a href="/p/a">Spare lid</a> <span class="tile-price">£3.10</span></li>
<li><a href="/p/b">Gift box</a> <span class="tile-price">£2.40</span></li></ul></section>`;

const stockOf = ({ soldOut }: Item) =>
  soldOut ? '<p class="stock">Sold out</p>' : '<p class="stock">In stock</p><button>Add to basket</button>';

export const LAYOUTS = {
  usual: (item: Item) => `<div class="product"><h1 class="title">${item.name}</h1>
<p class="cost">${item.was ? `<del>£${item.was}</del> ` : ""}<span class="now">£${item.price}</span></p>${stockOf(item)}</div>${RELATED}`,
  redesigned: (item: Item) => `<article><header><h1>${item.name}</h1></header>
<div class="buy"><strong class="amount">£${item.price}</strong>${stockOf(item)}</div></article>${RELATED}`,
  /** Nothing but a wrapper could tell its price from its other amounts. */
  obscure: (
    item: Item,
  ) => `<div class="a"><div class="b">${item.name}</div><table><tr><td class="c">£9.01</td></tr></table>
<div class="d"><i class="e">£1.11</i><b class="f">£${item.price}</b><i class="g">£700.00</i></div></div>`,
};

export function productPage(item: Item, layout = LAYOUTS.usual): string {
  const { name, sku, markup, price, soldOut } = item;
  const data = { "@type": "Product", name, sku, offers: offerOf(markup || price, soldOut) };
  return frame(name, layout(item), markup === false ? "" : linkedData(data));
}

const article = (title: string) =>
  frame(title, `<article><h1>${title}</h1><p>A few words on keeping things.</p></article>`);

export const urlset = (entries: [path: string, lastmod?: string][]) =>
  `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries
    .map(([path, lastmod]) => `<url><loc>${ORIGIN}${path}</loc>${lastmod ? `<lastmod>${lastmod}</lastmod>` : ""}</url>`)
    .join("")}</urlset>`;

export const pathOf = (n: number) => `/products/${n}`;

/** A shop whose `items` can be changed and then published again, with half of its products in each of two sitemaps. */
export function generatedShop(size: number, backend?) {
  const t = testWorld(backend);
  const items = new Map(Array.from({ length: size }, (_, n) => [n, itemOf(n)]));
  const files = ["/even.xml", "/odd.xml", "/pages.xml"];
  const publish = (layout = LAYOUTS.usual) => {
    for (const path of Object.keys(t.pages)) delete t.pages[path];
    t.pages["/robots.txt"] = `Sitemap: ${ORIGIN}/index.xml`;
    t.pages["/index.xml"] =
      `<sitemapindex>${files.map((file) => `<sitemap><loc>${ORIGIN}${file}</loc></sitemap>`).join("")}</sitemapindex>`;
    for (const parity of [0, 1])
      t.pages[files[parity]] = urlset(
        [...items].filter(([n]) => n % 2 === parity).map(([n, { lastmod }]) => [pathOf(n), lastmod]),
      );
    t.pages["/pages.xml"] = urlset([["/about", "2029-01-01"], ["/dead-link"]]);
    t.pages["/about"] = article("About us");
    for (const [n, item] of items) t.pages[pathOf(n)] = productPage(item, layout);
  };
  publish();
  return {
    ...t,
    items,
    publish,
    change: (n: number, change: Partial<Item>) => items.set(n, { ...items.get(n), ...change }),
    add: ({ match = [], ...settings } = {}, progress = {}) =>
      addWatch(
        t.world,
        {
          name: "w",
          urls: [`${ORIGIN}/`],
          teaching: {},
          settings: { ...SETTINGS, maxPages: 200_000, sitemap: true, match, ...settings },
        },
        progress,
      ).then(inWords),
    async check() {
      t.requests.length = 0;
      return t.check();
    },
    news: async () => newsOf(await t.changes()),
  };
}

const termsOf = (row) => (row ? `${row.price?.amount ?? "-"} ${textOf(row.availability)}` : "none");

export const newsOf = (changes) =>
  changes.map(({ kind, key, before, after }) => `${kind} ${key}: ${termsOf(before)} > ${termsOf(after)}`).sort();

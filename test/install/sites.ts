import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { reply, startServer } from "../support/server.ts";
import { startShop } from "../support/shop.ts";
import { cards, page, TEAS } from "../support/teas.ts";

const PRODUCTS = { kettle: 39, teapot: 24, strainer: 6 };

function productPage(name: string, price: string) {
  const offers = { "@type": "Offer", price, priceCurrency: "GBP", availability: "https://schema.org/InStock" };
  const markup = JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name, sku: name, offers });
  return page(`<script type="application/ld+json">${markup}</script><h1>${name}</h1><p class="price">£${price}</p>`);
}

/** A shop with a listing, product pages and a sitemap, and a webhook that keeps what it hears. */
export async function startSites() {
  const { origin, pages } = await startShop();
  const urls = Object.keys(PRODUCTS).map((name) => `<url><loc>${origin}/products/${name}</loc></url>`);
  const sitemap = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.join("")}</urlset>`;
  pages["/"] = page("<h1>Tea shop</h1>");
  pages["/robots.txt"] = reply(200, { "content-type": "text/plain" }, `Sitemap: ${origin}/sitemap.xml\n`);
  pages["/sitemap.xml"] = reply(200, { "content-type": "application/xml" }, sitemap);

  function holdSale(isOn: boolean) {
    pages["/teas"] = cards(isOn ? { ...TEAS, Sencha: "£5.95" } : TEAS);
    for (const [name, price] of Object.entries(PRODUCTS))
      pages[`/products/${name}`] = productPage(name, (isOn ? price * 0.75 : price).toFixed(2));
  }
  holdSale(false);

  const heard: string[] = [];
  const hooks = await startServer(async (request, response) => {
    heard.push(await text(request));
    response.end();
  });
  onTestFinished(() => hooks.close());
  return { shop: origin, hooks: hooks.origin, holdSale, heard, pages };
}

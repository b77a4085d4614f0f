import { gtin14 } from "../../../shared/app/basics.ts";
import { asOf, page, pounds, type Site, slug } from "./site.ts";

type Product = [name: string, brand: string, price: number];

const PRODUCTS: Product[] = [
  ["Alto Burr Grinder", "Alto", 249],
  ["Alto Hand Grinder Mini", "Alto", 89],
  ["Brume Gooseneck Kettle", "Brume", 129],
  ["Brume Milk Frother", "Brume", 54],
  ["Corvo Espresso Machine", "Corvo", 649],
  ["Corvo Tamper 58 mm", "Corvo", 32],
  ["Kestrel Brew Scale", "Kestrel", 72],
  ["Kestrel Travel Press", "Kestrel", 38],
  ["Norrland Batch Brewer", "Norrland", 219],
  ["Norrland Cold Brew Jug", "Norrland", 29],
];

interface Shop {
  name: string;
  colour: string;
  /** How many of the products it carries. */
  range: number;
  /** By product, its price over time as a percentage of the usual one. */
  prices: Record<number, [day: number, percent: number][]>;
  /** By product, the days from and until which it is sold out. */
  soldOut: Record<number, [number, number]>;
  outage?: [from: number, until: number];
}

// biome-ignore format: a line for each product
const SHOPS: Record<string, Shop> = {
  "brewhouse.example": {
    name: "Brewhouse", colour: "#3c2f2a", range: 10, outage: [17, 19.5], soldOut: { 0: [30, 34], 7: [39, 99] },
    prices: {
      0: [[6, 104], [13, 96], [24, 80], [30, 100], [36, 92], [41.5, 84]],
      1: [[24, 85], [30, 100]],
      2: [[9, 96], [24, 82], [30, 94], [40, 89]],
      4: [[21, 105], [33, 99], [38, 93]],
      6: [[14, 95], [35, 104]],
      8: [[24, 85], [30, 97], [41, 91]],
      9: [[31, 110]],
    },
  },
  "crema-supply.example": {
    name: "Crema Supply", colour: "#8a4b1f", range: 7, soldOut: { 4: [37, 99] },
    prices: {
      0: [[0, 98], [15, 93], [27, 88], [37, 95]],
      1: [[0, 94], [39.5, 90]],
      2: [[0, 104], [20, 98], [34, 93]],
      3: [[0, 91]],
      4: [[0, 97], [26, 90]],
      5: [[0, 109], [41.5, 94]],
    },
  },
  "barista-outlet.example": {
    name: "Barista Outlet", colour: "#33415c", range: 5, soldOut: { 4: [11, 16] },
    prices: { 4: [[0, 103], [8, 98], [19, 100], [25, 94], [29, 96], [40.5, 89]] },
  },
  "kitchen-depot.example": {
    name: "Kitchen Depot", colour: "#1f4e5f", range: 5, soldOut: {},
    prices: {
      0: [[0, 108], [10, 102], [32, 98]],
      1: [[0, 106]],
      2: [[0, 93], [28, 86], [38.5, 99]],
      3: [[0, 102], [36, 83]],
      4: [[0, 108], [22, 101]],
    },
  },
};

/** GS1 keeps the prefix 952 for demonstrations. */
export const gtinOf = (index: number): string =>
  [..."0123456789"].map((digit) => `95212340${1000 + index * 37}${digit}`).find(gtin14) as string;

const isDuring = ([from, until]: [number, number] = [0, 0], day: number): boolean => day >= from && day < until;

function productPage(shop: Shop, index: number, day: number): string {
  const [name, brand, usual] = PRODUCTS[index] as Product;
  const price = Math.round((usual * (asOf(shop.prices[index] ?? [], day) ?? 100)) / 100);
  const isOut = isDuring(shop.soldOut[index], day);
  const availability = `https://schema.org/${isOut ? "OutOfStock" : "InStock"}`;
  const markup = JSON.stringify({
    "@context": "https://schema.org",
    "@type": "Product",
    name,
    brand,
    gtin13: gtinOf(index),
    offers: { "@type": "Offer", price: price.toFixed(2), priceCurrency: "GBP", availability },
  });
  const stock = isOut ? "<p>Out of stock</p>" : "<p>In stock</p><button>Add to basket</button>";
  return page(
    shop,
    name,
    `<p class="price">${pounds(price)}</p>${stock}<script type="application/ld+json">${markup}</script>`,
  );
}

function siteOf(host: string, shop: Shop): Site {
  const paths = PRODUCTS.slice(0, shop.range).map(([name]) => `/products/${slug(name)}`);
  const entries = paths.map((path) => `<url><loc>https://${host}${path}</loc></url>`).join("");
  return (path, day) => {
    if (path === "/sitemap.xml")
      return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</urlset>`;
    if (!paths.includes(path)) return 404;
    return isDuring(shop.outage, day) ? 503 : productPage(shop, paths.indexOf(path), day);
  };
}

/** Shops with sitemaps and product markup, which sell the same things. */
export const GEAR_SHOPS = Object.fromEntries(Object.entries(SHOPS).map(([host, shop]) => [host, siteOf(host, shop)]));

// The sites that the guides visit, as they are on each day of a guide.
import { barcode } from "../support/retailer.ts";
import { cards, TEAS, table } from "../support/teas.ts";

type Site = Record<string, string | object>;

const page = (title: string, body: string, head = "") =>
  `<!doctype html><html lang="en-GB"><head><title>${title}</title>${head}</head><body><nav><a href="/">Home</a> <a href="/about">About us</a> <a href="/help">Help</a></nav><main><h1>${title}</h1>${body}</main><footer>Since 1990</footer></body></html>`;

function product(name: string, price: number, { gtin13 = undefined, more = "" } = {}) {
  const availability = "https://schema.org/InStock";
  const offers = { "@type": "Offer", price: price.toFixed(2), priceCurrency: "GBP", availability };
  const markup = JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name, gtin13, offers });
  const body = `<div class="prices"><p class="price">£${offers.price}</p>${more}</div><button>Add to basket</button>`;
  return page(name, body, `<script type="application/ld+json">${markup}</script>`);
}

function withSitemap(host: string, products: Site): Site {
  const urls = Object.keys(products).map((path) => `<url><loc>https://${host}${path}</loc></url>`);
  const sitemap = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.join("")}</urlset>`;
  return { ...products, "/": page("Welcome", "<p>Come in.</p>"), "/sitemap.xml": sitemap };
}

function shop(day: number): Site {
  const more = `${day ? "<del>£39.00</del>" : ""}<p>Members pay £29.00</p><p>Delivery £3.95</p>`;
  const products = {
    "/products/kettle": product("Copper Kettle", day ? 33 : 39, { more }),
    "/products/teapot": product("Glass Teapot", 24),
    "/products/strainer": product("Tea Strainer", 6),
  };
  const terms = [
    "These terms hold for every order that you place with us, by post or through this site.",
    `You may return any unopened item within ${day ? 14 : 30} days of delivery, and we will refund its price.`,
    "We send orders within two working days, and write to you when the parcel has left our packing room.",
    "We keep your address for as long as the law requires, and pass it to nobody but the carrier.",
  ];
  const sizes = (name, ...prices) => ({
    title: name,
    variants: prices.map((cents, at) => ({ size: ["100 g", "250 g"][at], cents })),
  });
  return {
    ...withSitemap("shop.example", products),
    "/teas": day > 1 ? table({ ...TEAS, Sencha: "£5.95" }) : cards(),
    "/terms": page("Terms of sale", terms.map((text) => `<p>${text}</p>`).join("")),
    "/api/teas": { currency: "GBP", products: [sizes("Assam", 420, day > 1 ? 890 : 950), sizes("Sencha", 750)] },
  };
}

const FLATS = [
  ["Top floor on Mill Lane", 950, 58],
  ["Studio by the canal", 640, 27],
  ["Garden flat on Elm Road", 1050, 71],
  ["Loft in the old brewery", 1200, 80],
  ["Two rooms near the station", 780, 44],
  ["Maisonette on Park Row", 990, 66],
  ["Attic on Chapel Street", 700, 38],
] as const;
const NEW_FLATS = [
  ["Corner flat on Quarry Hill", 880, 62],
  ["Bedsit on Canal Street", 590, 21],
] as const;

function homes(day: number): Site {
  const flats = [...(day ? NEW_FLATS : []), ...FLATS].map(([title, rent, area]) => ({
    ...{ title, rent: `£${rent}`, area },
    path: `/flat/${title.toLowerCase().replaceAll(" ", "-")}`,
  }));
  const list = (some, pager = "") =>
    page(
      "Flats to let",
      `<ul class="results">${some.map(({ path, title, rent }) => `<li class="advert"><h2><a href="${path}">${title}</a></h2><span class="rent">${rent}</span></li>`).join("")}</ul>${pager}`,
    );
  const details = flats.map(({ path, title, rent, area }) => [
    path,
    page(title, `<p class="rent">${rent}</p><dl><dt>Area</dt><dd>${area} m²</dd><dt>Heating</dt><dd>Gas</dd></dl>`),
  ]);
  return {
    ...Object.fromEntries(details),
    "/leeds": list(flats.slice(0, 5), '<a rel="next" href="/leeds?page=2">Next</a>'),
    "/leeds?page=2": list(flats.slice(5)),
    "/ilkley": page("Flats to let", "<p>No results found.</p>"),
  };
}

const gear = (grinder: number, frother: number): Site => ({
  "/grinder": product("Alto Burr Grinder", grinder, { gtin13: barcode(1) }),
  "/frother": product("Brume Milk Frother", frother, { gtin13: barcode(2) }),
});

export const townOn = (day: number): Record<string, Site> => ({
  "shop.example": shop(day),
  "homes.example": homes(day),
  "brew.example": gear(209, 49),
  "crema.example": gear(239, day ? 42 : 52),
  "depot.example": withSitemap("depot.example", {
    "/p/alto": product("Alto Burr Grinder", 235),
    "/p/brume": product("Brume Milk Frother Classic", 54),
  }),
});

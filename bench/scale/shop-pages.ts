import { card, chrome, nameOf, priceOf, times } from "../tools/pages.ts";

/** A kind of page of about 100 kB, with what each tool is told of it. */
export interface Kind {
  /** The part that differs between products. `cuts` is how often its price has changed. */
  main(n: number, cuts: number): string;
  /** What the first page shows. With none, its offers are read. */
  examples: Record<string, string>[];
  css: string;
}

const ROWS = 24;

const priceAfter = (n: number, cuts: number): string => `£${(Number(priceOf(n).slice(1)) * 0.97 ** cuts).toFixed(2)}`;

function product(n: number, cuts: number): string {
  const [name, price] = [nameOf(n), priceAfter(n, cuts)];
  const offers = {
    "@type": "Offer",
    price: price.slice(1),
    priceCurrency: "GBP",
    availability: "https://schema.org/InStock",
  };
  const markup = JSON.stringify({ "@context": "https://schema.org", "@type": "Product", name, sku: `S${n}`, offers });
  return `<script type="application/ld+json">${markup}</script>
<article class="product"><h1 class="product__name">${name}</h1><p class="product__price">${price}</p>
<p class="product__stock">In stock</p><button type="submit">Add to basket</button></article>`;
}

const listing = (n: number, cuts: number): string =>
  `<ul class="product-grid">${times(ROWS, (row) => card(n * ROWS + row, priceAfter(n * ROWS + row, row === 5 ? cuts : 0)))}</ul>`;

const exampleOf = (n: number): Record<string, string> => ({ name: nameOf(n), price: priceOf(n) });

export const KINDS = {
  product: { main: product, examples: [exampleOf(0)], css: ".product__name, .product__price" },
  listing: { main: listing, examples: [1, 4, 7].map(exampleOf), css: ".product-card__title, .price--now" },
  offers: { main: product, examples: [], css: ".product__name, .product__price" },
} satisfies Record<string, Kind>;

export const [BEFORE_MAIN, AFTER_MAIN] = chrome("\0")
  .split("\0")
  .map((part) => Buffer.from(part)) as [Buffer, Buffer];

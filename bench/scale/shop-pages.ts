import { card, chrome, nameOf, priceOf, times } from "../tools/pages.ts";
import { type Noise, tokens, trimmings } from "./noise.ts";

/** A kind of page, with what each tool is told of it. */
export interface Kind {
  /** One fetch of the page `n`. `cuts` is how often its price has changed. */
  body(n: number, cuts: number, noise: Noise): Buffer;
  /** It takes no notice of `cuts`. */
  isFixed?: boolean;
  /** What the first page shows. With none, its offers are read. */
  examples: Record<string, string>[];
  /** In place of examples. */
  wrapper?: object;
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

const [START, BEFORE_MAIN, AFTER_MAIN] = chrome("\0")
  .replace("<head>", "<head>\0")
  .split("\0")
  .map((part) => Buffer.from(part)) as [Buffer, Buffer, Buffer];

const inShop =
  (main: (n: number, cuts: number) => string): Kind["body"] =>
  (n, cuts, noise) =>
    Buffer.concat([
      START,
      Buffer.from(tokens()),
      BEFORE_MAIN,
      Buffer.from(main(n, cuts) + trimmings(noise)),
      AFTER_MAIN,
    ]);

/** Each is about 100 kB. */
export const KINDS = {
  product: { body: inShop(product), examples: [exampleOf(0)], css: ".product__name, .product__price" },
  listing: { body: inShop(listing), examples: [1, 4, 7].map(exampleOf), css: ".product-card__title, .price--now" },
  offers: { body: inShop(product), examples: [], css: ".product__name, .product__price" },
} satisfies Record<string, Kind>;

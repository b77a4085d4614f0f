// A merchant's feed with about 500 bytes a row, in three formats.

type Offer = Record<string, string>;

const WORDS = "brisk malty leaf from the second flush, picked by hand and packed in a tin that keeps it dry".split(" ");

/** In a later round, one row in a hundred is cheaper. */
export function offerOf(at: number, round: number, fillerBytes = 0): Offer {
  const cents = 500 + ((at * 37) % 9000) - (at % 100 ? 0 : round * 10);
  const words = Array.from({ length: 100 }, (_, place) => WORDS[(at + place * (1 + (at % 7))) % WORDS.length]);
  return {
    id: `T${100_000 + at}`,
    title: `Loose tea number ${at}`,
    link: `https://shop.example/products/loose-tea-${at}`,
    price: `${(cents / 100).toFixed(2)} EUR`,
    availability: at % 9 ? "in stock" : "out of stock",
    brand: `Garden ${at % 40}`,
    gtin: String(4_000_000_000_000 + at),
    description: words.join(" ").slice(0, fillerBytes).trim(),
  };
}

const elementsOf = (offer: Offer): string[] =>
  Object.entries(offer).map(([name, text]) => `<${name}>${text}</${name}>`);

const WRITERS = {
  json: (offers: Offer[]) => JSON.stringify({ products: offers }),
  xml: (offers: Offer[]) =>
    `<?xml version="1.0"?>\n<rss><channel>\n${offers.map((one) => `<item>${elementsOf(one).join("")}</item>\n`).join("")}</channel></rss>`,
  csv: (offers: Offer[]) =>
    [Object.keys(offers[0] as Offer), ...offers.map(Object.values)].map((cells) => `"${cells.join('","')}"\n`).join(""),
};

export type FeedFormat = keyof typeof WRITERS;

const FILLER_BYTES = { json: 290, xml: 238, csv: 364 };

export const FEED_FORMATS = Object.keys(WRITERS) as FeedFormat[];

export const feedOf = (format: FeedFormat, rows: number, round = 0): string =>
  WRITERS[format](Array.from({ length: rows }, (_, at) => offerOf(at, round, FILLER_BYTES[format])));

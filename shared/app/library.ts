import { encode, readPage } from "../html/encode.ts";
import { once, type Page } from "../html/page.ts";
import type { Offer } from "../model/offer.ts";
import { type Teaching, wrapperFrom } from "../readers/examples/learn.ts";
import { extractRows } from "../readers/examples/match/extract.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { parseWrapper } from "../readers/examples/wrapper/wrapper-file.ts";
import { readProduct } from "../readers/offers/product/product.ts";
import type { Example, Row } from "../values/value.ts";

export { InputError, PageError } from "../errors.ts";
export type { Offer, OfferSource } from "../model/offer.ts";
export type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
export { parseMoney } from "../values/money.ts";
export type { Example, FieldType, Money, Quantity, Row, Value } from "../values/value.ts";

/** Markup, or its bytes in any declared encoding. */
export type Html = string | Uint8Array;

export interface PageOptions {
  /** Where the page came from: the base for its links, and a hint for its currency. */
  url?: string | undefined;
}

const pageOf = (html: Html, url: string | undefined): Page =>
  typeof html === "string" ? encode(html, url) : readPage({ bytes: html, url });

const checked = once((wrapper: Wrapper) => parseWrapper(wrapper, "The first argument"));

/** Induces a wrapper, which is plain JSON, from example rows. With none, it takes the first page's main list. */
export function learn(
  pages: Html | Html[],
  examples: Example[] = [],
  options: PageOptions & Omit<Teaching, "examples"> = {},
): Wrapper {
  const typed = examples.map((example) =>
    Object.fromEntries(Object.entries(example).map(([name, value]) => [name, String(value ?? "").trim()])),
  );
  return wrapperFrom(
    [pages].flat().map((html) => pageOf(html, options.url)),
    { ...options, examples: typed },
  );
}

/** The rows of a page, in its order. */
export function extract(wrapper: Wrapper, html: Html, options: PageOptions = {}): Row[] {
  return extractRows(checked(wrapper), pageOf(html, options.url)).rows;
}

/** The offers of a page's main product, the selected variant first. None if the page is not about one product. */
export function readOffers(html: Html, options: PageOptions = {}): Offer[] {
  return readProduct(pageOf(html, options.url)).offers;
}

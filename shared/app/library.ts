import { ExpectedError, errorText } from "../errors.ts";
import { encode, pageOf } from "../html/encode.ts";
import type { Page } from "../html/page.ts";
import { once } from "../lists.ts";
import type { Offer } from "../model/offer.ts";
import type { Teaching } from "../model/reader.ts";
import { wrapperFrom } from "../readers/examples/learn.ts";
import { extractRows } from "../readers/examples/match/extract.ts";
import type { Wrapper } from "../readers/examples/wrapper/wrapper.ts";
import { parseWrapper } from "../readers/examples/wrapper/wrapper-file.ts";
import { offersOf } from "../readers/offers/product/product.ts";
import type { Wording } from "../reasons.ts";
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
  /** What a bare `$` or a bare number means, such as `CAD`. */
  currency?: string | undefined;
}

const parsed = (html: Html, { url, currency }: PageOptions): Page =>
  typeof html === "string" ? { ...encode(html, url), currency } : pageOf({ bytes: html, url, currency });

const LIBRARY: Wording = {
  option: (name) => name,
  remedies: {
    "give-example": () => "Give a row as an example.",
    render: () => "If a browser shows it, the page may be built by scripts: give the markup that a browser has made.",
    learn: () => "Make one with learn().",
  },
};

/** A caller has only an error's message to show. */
function withRemedy<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof ExpectedError) error.message = errorText(LIBRARY, error);
    throw error;
  }
}

const checked = once((wrapper: Wrapper) => withRemedy(() => parseWrapper(wrapper, "The first argument")));

/** Induces a wrapper, which is plain JSON, from example rows. With none, it takes the first page's main list. */
export function learn(
  pages: Html | Html[],
  examples: Example[] = [],
  options: PageOptions & Omit<Teaching, "examples"> = {},
): Wrapper {
  const typed = examples.map((example) =>
    Object.fromEntries(Object.entries(example).map(([name, value]) => [name, String(value ?? "").trim()])),
  );
  const given = [pages].flat().map((html) => parsed(html, options));
  return withRemedy(() => wrapperFrom(given, { ...options, examples: typed }));
}

/** The rows of a page, in its order. */
export function extract(wrapper: Wrapper, html: Html, options: PageOptions = {}): Row[] {
  return extractRows(checked(wrapper), parsed(html, options), true).rows;
}

/** The offers of a page's main product, the selected variant first. None if the page is not about one product. */
export function readOffers(html: Html, options: PageOptions = {}): Offer[] {
  return offersOf(parsed(html, options));
}

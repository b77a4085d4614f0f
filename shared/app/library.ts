import { ExpectedError, errorText } from "../errors.ts";
import { pageOf, rawOfText } from "../html/encode.ts";
import { once } from "../lists.ts";
import type { Offer } from "../model/offer.ts";
import type { RawPage, Teaching } from "../model/reader.ts";
import { offersOf } from "../readers/offers/product/product.ts";
import { IN_FILES, READERS, readerFor } from "../readers/readers.ts";
import { parseWrapper, type Wrapper } from "../readers/wrapper-files.ts";
import type { Wording } from "../reasons.ts";
import type { Example, Row } from "../values/value.ts";
import { extractPage } from "./pages.ts";

export { InputError, PageError } from "../errors.ts";
export type { Offer, OfferSource } from "../model/offer.ts";
export type { Wrapper } from "../readers/wrapper-files.ts";
export { parseMoney } from "../values/money.ts";
export type { Example, FieldType, Money, Quantity, Row, Value } from "../values/value.ts";

/** A page, JSON, XML, CSV or plain text, or its bytes in any declared encoding. */
export type Html = string | Uint8Array;

export interface PageOptions {
  /** Where the page came from: the base for its links, and a hint for its currency. */
  url?: string | undefined;
  /** What a bare `$` or a bare number means, such as `CAD`. */
  currency?: string | undefined;
}

const rawOf = (html: Html, { url, currency }: PageOptions): RawPage =>
  typeof html === "string" ? rawOfText(html, { url, currency }) : { bytes: html, url, currency };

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
  const given = [pages].flat().map((html) => rawOf(html, options));
  const teaching = { ...options, examples: typed };
  return withRemedy(() => READERS[readerFor(given, teaching, IN_FILES)].learn(given, teaching) as Wrapper);
}

/** The rows of a page, in its order. */
export function extract(wrapper: Wrapper, html: Html, options: PageOptions = {}): Row[] {
  return extractPage(checked(wrapper), rawOf(html, options)).rows;
}

/** The offers of a page's main product, the selected variant first. None if the page is not about one product. */
export function readOffers(html: Html, options: PageOptions = {}): Offer[] {
  return offersOf(pageOf(rawOf(html, options)));
}

import { InputError } from "../../../errors.ts";
import { encode, markupOf, pageOf } from "../../../html/encode.ts";
import { placeOnPage } from "../../../html/outline.ts";
import { type Page, type PageNode, tagPath } from "../../../html/page.ts";
import { OFFER_FIELDS } from "../../../model/offer.ts";
import { type ExamplePage, type RawPage, WRAPPER_FORMAT } from "../../../model/reader.ts";
import { type Money, textOf } from "../../../values/value.ts";
import { learnWrapper } from "../../examples/generalise/learn.ts";
import { extractRows } from "../../examples/match/extract.ts";
import type { Wrapper } from "../../examples/wrapper/wrapper.ts";
import { readProduct } from "../product/product.ts";
import { shownPrices } from "../visible/price.ts";
import { isSameAmount, priceOf } from "./rows.ts";

/** Reads a product's name and price off the visible page. It has no pattern until a page has taught it one. */
export interface OfferWrapper extends Wrapper {
  /** The tags down to the price, and its classes, on each page that taught it. */
  pricePaths: string[];
  /** What the markup called the currency that those pages showed. */
  currency?: { shown: string | null; meant: string } | undefined;
  /** On those pages, the visible price was also found without a wrapper. */
  isObvious: boolean;
  /** Its owner gave a price other than the one that the page's markup has. */
  overrules?: boolean | undefined;
  /** Words in no table, and whether its owner's price stood under them or beside them. */
  captions?: Record<string, boolean> | undefined;
}

/** A page's name and price as it shows them. */
export type OfferExample = { name: string; price: string };

export interface WrapperPrice {
  name: string | null;
  price: Money;
  /** Its place in the page's text. */
  at: number;
  /** It stands just where the prices stood that taught the wrapper, on a page built like theirs. */
  isSure: boolean;
}

export const UNTAUGHT: OfferWrapper = {
  format: WRAPPER_FORMAT,
  fields: OFFER_FIELDS,
  patterns: [],
  examples: [],
  notRows: [],
  pricePaths: [],
  isObvious: false,
};

const TAUGHT_FIELDS = OFFER_FIELDS.slice(0, 2);
const MARKUP_ATTRIBUTE = /\s(?:item(?:prop|type|id|ref)|property|typeof)\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)/gi;

/** A wrapper that one page taught still expects that product's words, so a fit is never perfect. */
const LEAST_SCORE = 0.6;

const pathOf = (node: PageNode): string =>
  `${tagPath(node)} ${(node.attribute("class") ?? "").replace(/\d+/g, "")}`.trim();

export function wrapperPriceOn(wrapper: OfferWrapper, page: Page): WrapperPrice | undefined {
  if (!wrapper.patterns.length) return undefined;
  const { rows, matches } = extractRows({ ...wrapper, format: WRAPPER_FORMAT, fields: TAUGHT_FIELDS }, page);
  const [price, [name, reading] = []] = [priceOf(rows[0]), matches[0]?.readings];
  if (!price || !reading || !Number(price.amount)) return undefined;
  const { node } = reading.spot;
  const isInPlace =
    Math.min(reading.score, name?.score ?? 0) >= LEAST_SCORE && wrapper.pricePaths.includes(pathOf(node));
  const isAlone = (): boolean =>
    !page.nodes.some(
      (other) =>
        other.tag === node.tag &&
        other !== node &&
        placeOnPage(other) === placeOnPage(node) &&
        other.parent !== node.parent,
    );
  const currency = wrapper.currency?.shown === price.currency ? wrapper.currency.meant : price.currency;
  return {
    name: textOf(rows[0]?.name) || null,
    price: { ...price, currency },
    at: reading.start,
    isSure: isInPlace && isAlone(),
  };
}

/** Throws an `InputError` unless one wrapper reads every page rightly. */
export function learnOffers(examplePages: Pick<ExamplePage, "page" | "values">[]): OfferWrapper {
  const pages = examplePages.map(({ page }) => withoutMarkup(page));
  const examples = examplePages.map(({ values }) => ({ ...values }));
  const learned = learnWrapper(pages, examples, { kind: "detail", types: { name: "text", price: "money" } });
  const read = pages.map((page) => extractRows(learned, page));
  const prices = read.map(({ rows }) => priceOf(rows[0]));
  const readings = read.map(({ matches }) => matches[0]?.readings[1]);
  if (readings.some((reading) => !reading || reading.context.attribute))
    throw new InputError("The price is not in the page's visible text. Copy it as the page shows it.");
  const products = examplePages.map(({ page }) => readProduct(pageOf(page)));
  const meant = products.at(-1)?.marked.find(({ price }) => isSameAmount(price, prices.at(-1)))?.price?.currency;
  return {
    ...learned,
    fields: OFFER_FIELDS,
    pricePaths: [...new Set(readings.flatMap((reading) => (reading ? pathOf(reading.spot.node) : [])))],
    currency: meant ? { shown: prices.at(-1)?.currency ?? null, meant } : undefined,
    isObvious: products.every(
      ({ visible }, at) => visible && isSameAmount(shownPrices(pages[at] as Page).main?.money, prices[at]),
    ),
  };
}

/** A wrapper that leaned on the markup's attributes would fail along with them. */
const withoutMarkup = (raw: RawPage): Page => ({
  ...encode(markupOf(raw).replace(MARKUP_ATTRIBUTE, ""), raw.url),
  currency: raw.currency,
});

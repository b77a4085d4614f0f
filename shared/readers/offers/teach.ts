import { InputError, unlessRefused } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import { firstHeading } from "../../html/outline.ts";
import {
  type Correction,
  type ExamplePage,
  type Learned,
  MOST_EXAMPLE_PAGES,
  type RawPage,
  type Taught,
  type TeachContext,
} from "../../model/reader.ts";
import { captionsIn } from "../../prices/resolve.ts";
import { reason } from "../../reasons.ts";
import { judgePage } from "./catalogue/after-entry.ts";
import { judgeOffers } from "./health/judge.ts";
import { knownOffers, type OfferMemory } from "./health/memory.ts";
import { readProduct } from "./product/product.ts";
import { isSameAmount, priceOf } from "./wrapper/rows.ts";
import { learnOffers, type OfferExample, type OfferWrapper, wrapperPriceOn } from "./wrapper/wrapper.ts";

type Given = TeachContext<OfferWrapper, OfferMemory>;

/** Takes a product's price from its owner, or their word that the page has no price or no product. */
export function teachPrice(raw: RawPage, correction: Correction, context: Given): Taught<OfferWrapper> {
  const { examples, notRows, empty } = correction;
  const [{ name, price, ...others } = {}] = examples;
  if (!empty && (notRows.length || examples.length > 1 || price === undefined || Object.keys(others).length))
    throw new InputError("A watch of offers can be taught only a product's price and name.", {
      remedy: { do: "give-price" },
    });
  const page = pageOf(raw);
  const learned = price ? learnPrice(raw, { name: name || firstHeading(page), price }, context) : undefined;
  const { rows, finding } = judgePage(
    page,
    learned?.wrapper ?? context.wrapper,
    context.key,
    knownOffers(context.known),
  );
  if (empty && rows.length) throw new InputError("The page is not empty: it still has an offer.");
  if (!empty && !rows.length)
    throw new InputError(finding?.reason.evidence ?? "The page shows no product.", { remedy: { do: "accept-gone" } });
  if (learned) return learned;
  const found = priceOf(rows[0]);
  if (found) throw new InputError(`The page has the price "${found.text}". If that is wrong, give the right one.`);
  return { accepted: reason("accepted", `The page was accepted without ${empty ? "a product" : "a price"}.`) };
}

function learnPrice(raw: RawPage, values: OfferExample, context: Given): Learned<OfferWrapper> {
  if (!values.name) throw new InputError("The page has no heading. Give the product's name too: 'name=...;price=...'.");
  const example = { page: raw, capture: context.capture, values };
  return withEarlierPages(learnFromOwner(example), example, context);
}

/** A wrapper that takes the price that its owner means, even against the page's markup. */
export function learnFromOwner(example: Pick<ExamplePage, "page" | "values">): OfferWrapper {
  const learned = learnOffers([example]);
  const page = pageOf(example.page);
  const price = wrapperPriceOn(learned, page)?.price;
  const { offers, prices } = readProduct(page);
  const overrules = offers.some((offer) => offer.price) && !offers.some((offer) => isSameAmount(offer.price, price));
  const { amounts = [] } =
    prices.areas.find((area) => area.amounts.some(({ money }) => isSameAmount(money, price))) ?? {};
  const captions = captionsIn(
    amounts.filter(({ unknown }) => unknown),
    Number(price?.amount),
  );
  const worded = Object.entries(captions).filter(([words]) => !words.startsWith("<"));
  return { ...learned, overrules, captions: worded.length ? Object.fromEntries(worded) : undefined };
}

/** A shop's earlier pages stay if one wrapper reads them all, and this page just as `alone` does. */
export function withEarlierPages(alone: OfferWrapper, example: ExamplePage, context: Given): Learned<OfferWrapper> {
  const { wrapper: old, examplePages, key } = context;
  const overrules = alone.overrules || old.overrules;
  // What was learned from the markup that the owner contradicts is wrong too.
  const earlier = alone.overrules && !old.overrules ? [] : examplePages;
  const together = earlier.length ? learnTogether([...earlier, example]) : undefined;
  const wrapper = together && {
    ...together.wrapper,
    overrules,
    captions: (old.captions || alone.captions) && { ...old.captions, ...alone.captions },
    isObvious: together.wrapper.isObvious && alone.isObvious,
  };
  const seen = (one: OfferWrapper): string => JSON.stringify(judgeOffers(pageOf(example.page), one, key).rows);
  return wrapper && seen(wrapper) === seen({ ...alone, overrules })
    ? { ...together, wrapper }
    : { wrapper: { ...alone, overrules }, examplePages: [example] };
}

export function learnTogether(all: ExamplePage[]): Learned<OfferWrapper> | undefined {
  const examplePages = all.slice(-MOST_EXAMPLE_PAGES);
  return unlessRefused(() => ({ wrapper: learnOffers(examplePages), examplePages }));
}

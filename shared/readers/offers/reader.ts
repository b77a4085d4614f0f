import { pageOf } from "../../html/encode.ts";
import { isOrdinaryPage } from "../../html/outline.ts";
import type { Page } from "../../html/page.ts";
import { type RawPage, type Reader, saysNothing } from "../../model/reader.ts";
import { type PageContent, type ReadContext, type Reading, readingOf, unusable } from "../../model/reading.ts";
import { type Reason, reason } from "../../reasons.ts";
import { isSameProduct } from "../../rows/identity.ts";
import type { Row } from "../../values/value.ts";
import { describeWrapper } from "../examples/describe.ts";
import { hideWrapper } from "../examples/wrapper/hide.ts";
import { judgePage } from "./catalogue/after-entry.ts";
import { entryIn } from "./catalogue/entry-file.ts";
import { explainedEntry, readEntry } from "./catalogue/read-entry.ts";
import { judgeOffers, type OfferVerdict } from "./health/judge.ts";
import { knownOffers, type OfferMemory } from "./health/memory.ts";
import { readProduct, shownPrice } from "./product/product.ts";
import { learnTogether, teachPrice } from "./teach.ts";
import { OFFER_KEY } from "./wrapper/rows.ts";
import { type OfferWrapper, UNTAUGHT, wrapperPriceOn } from "./wrapper/wrapper.ts";

/** Reads the offers of a product's page from its markup and its look, and learns a wrapper from those as it goes. */
export const offersReader: Reader<OfferWrapper, OfferMemory> = {
  suits: (pages, teaching) =>
    saysNothing(teaching) && pages.filter((raw) => readProduct(pageOf(raw)).offers.length).length * 2 >= pages.length,
  isSureOf: (pages) => !pages.length || pages.some((raw) => readProduct(pageOf(raw)).marked.length > 0),
  learn: () => UNTAUGHT,
  keyFor: () => OFFER_KEY,
  read,
  nextPage: () => undefined,
  covers: () => true,
  teach: teachPrice,
  // Its wrapper learns from the pages that pass, as they are checked.
  repair: () => ({ tried: "no page since has had markup or a known price to learn the new layout from" }),
  learnFromPages: learnTogether,
  preview: (wrapper, pages) => ({
    rows: pages.flatMap((raw) => judgeOffers(pageOf(raw), wrapper, OFFER_KEY).rows),
    leftOut: [],
  }),
  describe: (wrapper) =>
    wrapper.patterns.length
      ? describeWrapper(wrapper)
      : "No pattern yet: no page has taught it where the price stands.",
  misfits,
  hide: hideWrapper,
};

/** A taught price must stand where it did, unless the page shows the one that its markup has, and that was trusted. */
function misfits(wrapper: OfferWrapper, raws: RawPage[]): Reason[] {
  const pages = wrapper.patterns.length ? raws.map(pageOf) : [];
  const priced = pages.filter((page) => readProduct(page).offers.some(({ price }) => price));
  const showsMarked = (page: Page): boolean =>
    readProduct(page).marked.some(({ price }) => price && shownPrice(page, price));
  const fits = (page: Page): boolean =>
    !!wrapperPriceOn(wrapper, page)?.isSure || (!wrapper.overrules && showsMarked(page));
  return priced.length && !priced.some(fits)
    ? [reason("price-moved", "The price is no longer where it was taught.")]
    : [];
}

function read(raw: RawPage, context: ReadContext<OfferWrapper, OfferMemory>): Reading<OfferMemory> {
  const { wrapper, key, known, isVouched, mayBeBlank } = context;
  const entry = entryIn(raw);
  if (entry) {
    const explanation = context.explainsRow === undefined ? undefined : explainedEntry(entry, context.explainsRow);
    return { ...readEntry({ ...entry, currency: entry.currency ?? raw.currency ?? null }, known), explanation };
  }
  const page = pageOf(raw);
  const verdict = judgePage(page, wrapper, key, knownOffers(known), context.isAccepted);
  const { rows, memory = null } = verdict;
  const isBlank = !rows.length && !known && !mayBeBlank;
  const finding = verdict.finding ?? (isBlank ? unusable("no-product", "The page shows no product.") : undefined);
  const isRedesign = !!known?.memory?.isWrapped && !known.isOfOtherWrapper;
  return readingOf(
    {
      rows,
      subject: subjectOf(page, verdict, known?.rows[0]),
      explanation: context.explains ? verdict.explanation() : undefined,
    },
    isVouched ? undefined : finding,
    () => ({
      memory,
      notes: verdict.notes,
      // The page's other amounts change too often for a snapshot to be stored anew for them.
      method: String([memory?.source, memory?.isWrapped, memory?.places]),
      isGuess: memory?.source === "visible" || undefined,
      // What its owner has taught against the markup, no markup teaches away.
      example: verdict.example && !wrapper.overrules ? { ...verdict.example, isRedesign } : undefined,
    }),
  );
}

function subjectOf(
  page: Page,
  { rows, pairing, finding, isNotFound }: OfferVerdict,
  known?: Row,
): PageContent["subject"] {
  if (isNotFound) return "not-found";
  if (!rows.length) return finding?.kind !== "broken" && isOrdinaryPage(page) ? "none" : undefined;
  const isSame = pairing.some((old) => old >= 0) || (!!known && isSameProduct(known, rows[0] as Row));
  return isSame ? "same" : "other";
}

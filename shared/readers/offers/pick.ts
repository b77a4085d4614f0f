import { InputError } from "../../errors.ts";
import type { RawPage } from "../../html/encode.ts";
import { firstHeading } from "../../html/outline.ts";
import type { Page } from "../../html/page.ts";
import { findText } from "../../html/search.ts";
import { quoted } from "../../text.ts";
import { type Row, textOf } from "../../values/value.ts";
import { pinned } from "../examples/locate/locate.ts";
import { isAside } from "../examples/locate/place.ts";
import { extractRows } from "../examples/match/extract.ts";
import { meantBy } from "../examples/pick/pointing.ts";
import { type Place, type Pointer, type Preview, placeOfNode, placeOfReading } from "../examples/pick/preview.ts";
import { judgeOffers } from "./health/judge.ts";
import { readProduct } from "./product/product.ts";
import { sightingOf } from "./visible/price.ts";
import { isSameAmount, OFFER_FIELDS, priceOf } from "./wrapper/rows.ts";
import { learnOffers, type OfferExample, type OfferWrapper, wrapperPriceOn } from "./wrapper/wrapper.ts";

/** A wrapper of offers that takes the price that is meant, even against the page's markup. */
export function withPrice(
  raw: RawPage,
  page: Page,
  pointer: Pointer,
): { wrapper: OfferWrapper; example: OfferExample } {
  const { occurrence, text } = meantBy(page, pointer, "money", ({ node }) => (isAside(node) ? -0.5 : 0));
  const { offers } = readProduct(page);
  const name = [firstHeading(page), offers[0]?.name].find((one) => one && findText(page, one, 1).length);
  if (!name) throw new InputError('The page has no heading that names a product. Pick its values as "One item".');
  // Cents in an element of their own would read as hundreds without a space before them.
  const shown = occurrence.attribute ? text : page.text.slice(occurrence.start, occurrence.end).replace(/\s/g, " ");
  const example = pinned({ name, price: shown }, { price: occurrence });
  const learned = learnOffers([{ raw, example }]);
  const price = wrapperPriceOn(learned, page)?.price;
  const overrules = offers.some((offer) => offer.price) && !offers.some((offer) => isSameAmount(offer.price, price));
  // The same amount may stand twice today, and the place that would be read unaided is not the one that is meant.
  const unaided = price && sightingOf(page, price);
  const isObvious = learned.isObvious && !!unaided && unaided.start < occurrence.end && occurrence.start < unaided.end;
  const wrapper = { ...learned, overrules, isObvious };
  if (judgeOffers(page, wrapper, []).rows.some((row) => isSameAmount(priceOf(row), price))) return { wrapper, example };
  throw new InputError(`${quoted(text)} cannot be read as this product's price. Pick its values as "One item".`);
}

export function offerPreviewOf(page: Page, wrapper: OfferWrapper, key: string[]): Preview {
  const { rows } = judgeOffers(page, wrapper, key);
  const fields = OFFER_FIELDS.filter(
    ({ name, optional }) => name !== "url" && (!optional || rows.some((row) => row[name])),
  );
  return {
    columns: fields.map(({ name, type }) => ({
      name,
      type,
      isKey: false,
      filled: rows.filter((row) => row[name]).length,
    })),
    rows: rows.map((row, index) => ({
      cells: fields.map(({ name }) => textOf(row[name])),
      places: fields.map(({ name }) => (index && name === "name" ? null : placeOf(page, wrapper, row, name))),
    })),
    total: rows.length,
    leftOut: [],
  };
}

/** Markup has no place on the page, so this is where the page shows the same. */
function placeOf(page: Page, wrapper: OfferWrapper, row: Row, name: string): Place | null {
  const heading = name === "name" && page.nodes.find(({ tag, start, end }) => tag === "h1" && end > start);
  if (heading) return placeOfNode(heading);
  const price = name === "price" && priceOf(row);
  if (!price) return null;
  const isTaught = isSameAmount(wrapperPriceOn(wrapper, page)?.price, price);
  const reading =
    isTaught && extractRows({ ...wrapper, fields: OFFER_FIELDS.slice(0, 2) }, page).matches[0]?.readings[1];
  const sighting = sightingOf(page, price);
  return reading ? placeOfReading(reading) : sighting ? { start: sighting.start, end: sighting.end } : null;
}

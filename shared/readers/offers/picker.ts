import { InputError } from "../../errors.ts";
import { pageOf } from "../../html/encode.ts";
import { firstHeading } from "../../html/outline.ts";
import type { Page } from "../../html/page.ts";
import { findText } from "../../html/search.ts";
import { OFFER_FIELDS } from "../../model/offer.ts";
import type { Picker, PickState, Place, Pointer, Preview } from "../../model/picker.ts";
import type { RawPage, TeachContext } from "../../model/reader.ts";
import { quoted } from "../../text.ts";
import { type Row, textOf } from "../../values/value.ts";
import { whereIs } from "../examples/health/presence.ts";
import { pinned } from "../examples/locate/locate.ts";
import { isAside } from "../examples/locate/place.ts";
import { extractRows } from "../examples/match/extract.ts";
import { meantBy } from "../examples/pick/pointing.ts";
import { placeOfNode, placeOfReading } from "../examples/pick/preview.ts";
import { columnsShown } from "../fields/picked.ts";
import { judgeOffers } from "./health/judge.ts";
import type { OfferMemory } from "./health/memory.ts";
import { readProduct } from "./product/product.ts";
import { learnFromOwner, withEarlierPages } from "./teach.ts";
import { sightingOf } from "./visible/price.ts";
import { isSameAmount, OFFER_KEY, priceOf } from "./wrapper/rows.ts";
import { type OfferExample, type OfferWrapper, UNTAUGHT, wrapperPriceOn } from "./wrapper/wrapper.ts";

interface State extends PickState<OfferWrapper> {
  /** What taught the wrapper, once a price has been picked. */
  values?: OfferExample | undefined;
}

const stateOf = (wrapper: OfferWrapper): State => ({ reader: "offers", kind: "offers", wrapper });

export const offersPicker: Picker<State> = {
  kinds: ["offers"],
  start: () => stateOf(UNTAUGHT),
  resume: stateOf,
  act(state, raw, action) {
    if (action.do === "correct" && action.column === "price") return { ...state, ...withPrice(raw, action.at) };
    throw new InputError(
      'Of a product\'s offers only the price can be corrected. For other values, choose "One item".',
    );
  },
  preview: ({ wrapper }, raw) => offerPreviewOf(pageOf(raw), wrapper),
  keyOf: () => OFFER_KEY,
  learned({ wrapper, values }, page, capture, context) {
    if (!values && context) throw new InputError("Click the product's price in the page.");
    if (!values) return { wrapper };
    const example = { page, capture, values };
    if (!context) return { wrapper, examplePages: [example] };
    return withEarlierPages(wrapper, example, context as TeachContext<OfferWrapper, OfferMemory>);
  },
  marksOfHealthy({ wrapper }, raw) {
    const { rows } = offerPreviewOf(pageOf(raw), wrapper);
    return { found: rows.flatMap(({ places }) => places.filter((place) => !!place)), missed: [] };
  },
  marksOfFailed({ wrapper }, raw, { rows: [known = {}] }) {
    const shown = wrapper.fields.slice(0, 2).flatMap((field) => whereIs(pageOf(raw), known, field));
    return { found: [], missed: shown.filter(({ attribute }) => !attribute).map(({ start, end }) => ({ start, end })) };
  },
};

function withPrice(raw: RawPage, pointer: Pointer): Pick<State, "wrapper" | "values"> {
  const page = pageOf(raw);
  const { occurrence, text } = meantBy(page, pointer, "money", ({ node }) => (isAside(node) ? -0.5 : 0));
  const name = [firstHeading(page), readProduct(page).offers[0]?.name].find(
    (one) => one && findText(page, one, 1).length,
  );
  if (!name) throw new InputError('The page has no heading that names a product. Pick its values as "One item".');
  // Cents in an element of their own would read as hundreds without a space before them.
  const shown = occurrence.attribute ? text : page.text.slice(occurrence.start, occurrence.end).replace(/\s/g, " ");
  const values = pinned({ name, price: shown }, { price: occurrence });
  const learned = learnFromOwner({ page: raw, values });
  const price = wrapperPriceOn(learned, page)?.price;
  // The same amount may stand twice today, and the place that would be read unaided is not the one that is meant.
  const unaided = price && sightingOf(page, readProduct(page).prices, price);
  const isObvious = learned.isObvious && !!unaided && unaided.start < occurrence.end && occurrence.start < unaided.end;
  const wrapper = { ...learned, isObvious };
  if (judgeOffers(page, wrapper, []).rows.some((row) => isSameAmount(priceOf(row), price))) return { wrapper, values };
  throw new InputError(`${quoted(text)} cannot be read as this product's price. Pick its values as "One item".`);
}

function offerPreviewOf(page: Page, wrapper: OfferWrapper): Preview {
  const { rows } = judgeOffers(page, wrapper, OFFER_KEY);
  const fields = OFFER_FIELDS.filter(
    ({ name, optional }) => name !== "url" && (!optional || rows.some((row) => row[name])),
  );
  return {
    columns: columnsShown(fields, [], rows),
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
  const sighting = sightingOf(page, readProduct(page).prices, price);
  return reading ? placeOfReading(reading) : sighting ? { start: sighting.start, end: sighting.end } : null;
}

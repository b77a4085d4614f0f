import { FROM_CATALOGUE } from "../../model/entry.ts";
import { OFFER_FIELDS } from "../../model/offer.ts";
import type { Traits } from "../../model/reader.ts";
import { comparable } from "../../values/compare.ts";
import { isSoldOut } from "../../values/stock.ts";
import type { Field, Row } from "../../values/value.ts";
import type { OfferMemory } from "./health/memory.ts";
import { isSameAmount, priceOf } from "./wrapper/rows.ts";
import type { OfferWrapper } from "./wrapper/wrapper.ts";

/** The other fields say which offer it is, and are kept up to date without being news. */
const REPORTED = ["price", "listPrice", "availability"];

export const OFFERS_TRAITS: Traits<OfferWrapper, OfferMemory> = {
  noun: "offer",
  keyedBy: "first",
  taughtWith: "price",
  silenceIsStock: false,
  shapeOf: () => ({
    kind: "offers",
    isList: false,
    prices: ["price"],
    shown: OFFER_FIELDS.filter(({ type }) => type !== "link"),
  }),
  isNews(before, after, fields, [earlier, later]) {
    const isAlike = earlier?.source === later?.source && !earlier?.isAfterEntry;
    const hasChanged = !isAlike ? hasSurelyMoved : later?.source === FROM_CATALOGUE ? hasMovedInEntry : hasMoved;
    return fields.some((field) => REPORTED.includes(field.name) && hasChanged(before, after, field));
  },
};

const hasMoved = (old: Row, row: Row, { name, type }: Field): boolean =>
  comparable(old[name], type) !== comparable(row[name], type);

/** A catalogue's currency may be learned later than its amounts. */
function hasMovedInEntry(old: Row, row: Row, field: Field): boolean {
  const [was, is] = [priceOf(old, field.name), priceOf(row, field.name)];
  return field.type === "money" && was && !was.currency ? !isSameAmount(was, is) : hasMoved(old, row, field);
}

/** Markup and the visible page say different amounts of things, and in different words. */
function hasSurelyMoved(old: Row, row: Row, { name }: Field): boolean {
  if (name === "availability") return isSoldOut(old[name]) !== isSoldOut(row[name]) && !!row[name];
  const [a, b] = [priceOf(old, name), priceOf(row, name)];
  // Markup often keeps the price of a product that is sold out, where the page shows none.
  if (!a || !b) return name === "price" && a !== b && !(isSoldOut(old.availability) && isSoldOut(row.availability));
  return !isSameAmount(a, b) || (!!a.currency && a.currency !== b.currency);
}

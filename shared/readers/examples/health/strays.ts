import { hintsOf } from "../../../html/head.ts";
import { firstHeading, titleOf } from "../../../html/outline.ts";
import { lineage, type Page, type PageNode, shownText } from "../../../html/page.ts";
import { isBesideContent } from "../../../html/regions/sections.ts";
import { Zone, zonesAt } from "../../../html/regions/zones.ts";
import type { RowNote } from "../../../model/reading.ts";
import { reason } from "../../../reasons.ts";
import { findAmounts, readAmounts } from "../../../values/amounts.ts";
import { isSoldOut, stockIn } from "../../../values/stock.ts";
import { magnitudeOf, type Row } from "../../../values/value.ts";
import { newSkeleton, recordAt } from "../contexts/spots.ts";
import { isAside } from "../locate/place.ts";
import { pricesAt } from "../match/prices.ts";
import { isDetail } from "../wrapper/wrapper.ts";
import { namingFields, sightingsOf, wasAside } from "./presence.ts";
import { isAmongCopies, matchFinder } from "./recall.ts";
import type { Known, View } from "./view.ts";

// A row that has moved to another block of the page has not left.

/** A known row that stands outside the list, with its price there. */
export interface Stray {
  row: Row;
  note: RowNote;
}

export const MOST_STRAYS = 50;

/** The smallest element around a row's name that also has an amount. */
function boxAround(page: Page, name: PageNode, { memory }: Known): PageNode | undefined {
  return lineage(name)
    .filter(({ start, end }) => end - start <= memory.recordLength + 100)
    .find((node) => findAmounts(shownText(page, node)).some(({ symbol }) => symbol));
}

/** Whether a page about one thing says that it is sold out where its only values were, as a count of tickets does. */
export function hasOnlySoldOut({ page, rows }: View, { rows: old, memory }: Known): boolean {
  if (rows.length || old.length > 1 || titleOf(page) !== memory.title || firstHeading(page) !== memory.heading)
    return false;
  if (old.some((row) => Object.values(row).some((value) => typeof value === "string"))) return false;
  const isShown = ({ order }: PageNode): boolean =>
    !(zonesAt(page, { order }) & (Zone.hidden | Zone.frame | Zone.choice | Zone.link));
  return page.texts.some(
    (node) => isShown(node) && isSoldOut(stockIn(shownText(page, node), hintsOf(page).language)?.availability),
  );
}

export function straysOn(view: View, known: Known): Stray[] {
  const { page, wrapper, layout, missing, meanings, survivors } = view;
  if (isDetail(wrapper) && hasOnlySoldOut(view, known))
    return [{ row: Object.fromEntries(wrapper.fields.map(({ name }) => [name, null])), note: {} }];
  const index = meanings.findIndex((meaning) => meaning?.role === "price");
  const field = wrapper.fields[index];
  if (!field || !survivors.length || missing.length > MOST_STRAYS || isDetail(wrapper)) return [];
  const former = wrapper.fields[meanings.findIndex((meaning) => meaning?.role === "former")];
  const matchAt = matchFinder(view.matches);
  const isElsewhere = (node: PageNode): boolean =>
    !matchAt(node) && !isAside(node) && !isBesideContent(page, node) && !isAmongCopies(node, view, matchAt);
  return missing.flatMap((old): Stray[] => {
    // An advert for the row has its name and another link, and may have stood there all along.
    const isItself = (node: PageNode, byKey: boolean): boolean => byKey || !(view.redesigned || wasAside(node, known));
    const name = namingFields(layout, known.rows)
      .flatMap((fields, at) => sightingsOf(page, old, fields, { whole: true }).filter((node) => isItself(node, !at)))
      .find(isElsewhere);
    const root = name && boxAround(page, name, known);
    const first = root && readAmounts(page.text.slice(root.start, root.end)).find(({ symbol }) => symbol);
    if (!root || !first) return [];
    const anchor = { start: root.start + first.start, end: root.start + first.end };
    const record = recordAt(page, root, newSkeleton());
    const [read] = pricesAt([{ record, anchor, taken: [] }], { known: magnitudeOf(old[field.name]) });
    const price = read?.doubt ? undefined : read?.price;
    if (price) {
      const prices = { [field.name]: price.money, ...(former && { [former.name]: read?.former?.money ?? null }) };
      return [{ row: { ...old, ...prices }, note: {} }];
    }
    const why = reason(
      "row-elsewhere",
      "The row has moved to another block of the page, where its price is not clear.",
    );
    return [{ row: old, note: { unsure: { [field.name]: why } } }];
  });
}

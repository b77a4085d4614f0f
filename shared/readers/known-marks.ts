import type { Page } from "../html/page.ts";
import { unreadOn, whereIs } from "./examples/health/presence.ts";
import { type Known, viewOf } from "./examples/health/view.ts";
import { extractRows } from "./examples/match/extract.ts";
import type { Match } from "./examples/match/match-page.ts";
import { MOST_SHOWN, type Place, placeOfNode, placeOfReading } from "./examples/pick/preview.ts";
import type { Wrapper } from "./examples/wrapper/wrapper.ts";
import { offerPreviewOf } from "./offers/pick.ts";
import type { OfferWrapper } from "./offers/wrapper/wrapper.ts";

/** Where a page has the known rows. */
export interface RowMarks {
  /** The values that the wrapper read. */
  found: Place[];
  /** Rows that it did not return. */
  missed: Place[];
}

interface Reader {
  wrapper: Wrapper;
  key: string[];
  readsOffers?: boolean | undefined;
}

const placesIn = (matches: Match[]): Place[] =>
  matches.slice(0, MOST_SHOWN).flatMap(({ readings }) => readings.flatMap((one) => (one ? placeOfReading(one) : [])));

export function marksBefore(page: Page, { wrapper, key, readsOffers }: Reader): RowMarks {
  if (!readsOffers) return { found: placesIn(extractRows(wrapper, page).matches), missed: [] };
  const { rows } = offerPreviewOf(page, wrapper as OfferWrapper, key);
  return { found: rows.flatMap(({ places }) => places.filter((place) => !!place)), missed: [] };
}

export function marksAfter(page: Page, { wrapper, key, readsOffers }: Reader, known: Known | undefined): RowMarks {
  if (!known) return { found: [], missed: [] };
  if (readsOffers) {
    const shown = wrapper.fields.slice(0, 2).flatMap((field) => whereIs(page, known.rows[0] ?? {}, field));
    return { found: [], missed: shown.filter(({ attribute }) => !attribute).map(({ start, end }) => ({ start, end })) };
  }
  const view = viewOf(page, wrapper, key, known.rows);
  return { found: placesIn(view.survivors.map(({ match }) => match)), missed: unreadOn(view, known).map(placeOfNode) };
}

import { cutShort, stopsEarly } from "../../../html/cut-short.ts";
import type { Page } from "../../../html/page.ts";
import { FROM_CATALOGUE, VARIANT_UNSHOWN } from "../../../model/entry.ts";
import { pairVariants } from "../../../model/entry-pairing.ts";
import { doubt, type Finding, type RowNote } from "../../../model/reading.ts";
import { statedTerms } from "../../../model/terms.ts";
import { reason } from "../../../reasons.ts";
import { isSameProduct } from "../../../rows/identity.ts";
import { isNamedAlike, type Pairing } from "../../../rows/pair.ts";
import { isSoldOut } from "../../../values/stock.ts";
import type { Row } from "../../../values/value.ts";
import { hasLeapt, judgeOffers, type OfferVerdict } from "../health/judge.ts";
import type { KnownOffers, OfferMemory } from "../health/memory.ts";
import { inKnownCurrency, withKnownCodes } from "../wrapper/rows.ts";
import type { OfferWrapper } from "../wrapper/wrapper.ts";

// A page whose known rows came from the catalogue. Nothing is known of its layout, and it may tell less.

const UNSHOWN = reason(VARIANT_UNSHOWN, "The catalogue listed this variant, and the page does not tell of it.");
const UNPRICED = reason("no-price", "The catalogue gave a price, and the page shows none.");

/** Tests a page against the known rows, wherever they came from. */
export const judgePage: typeof judgeOffers = (page, wrapper, key, known, isAccepted) =>
  known && (known.memory.source === FROM_CATALOGUE || known.memory.isAfterEntry)
    ? judgeAfterEntry(page, wrapper, key, known, isAccepted)
    : judgeOffers(page, wrapper, key, known, isAccepted);

/** With `isAccepted`, the variants that the page does not show are given up. */
function judgeAfterEntry(
  page: Page,
  wrapper: OfferWrapper,
  key: string[],
  known: KnownOffers,
  isAccepted = false,
): OfferVerdict {
  const first = judgeOffers(page, wrapper, key);
  if (!isOfKnownProduct(first.rows, known.rows)) return judgeOffers(page, wrapper, key, known);
  const pairing = pairWithEntry(known.rows, first.rows, isAccepted);
  const { showsVariants = first.rows.length > 1 } = known.memory;
  const unshown = showsVariants || isAccepted ? [] : [...known.rows.keys()].filter((old) => !pairing.includes(old));
  // One offer for the whole product is none of its variants.
  const places = [...first.rows.keys()].filter((at) => pairing[at] !== -1 || first.rows.length > 1 || !unshown.length);
  const shown = places.map((at) => continuing(first, at, pairing[at] as number, known, isAccepted));
  const all = [...shown, ...unshown.map((old) => standing(known.rows[old] as Row, old))];
  const [rows, notes] = [all.map(({ row }) => row), all.map(({ note }) => note)];
  const paired = notes.map(({ continues }) => continues as number);
  const isUnsettled = notes.some(({ unsure }) => unsure);
  return {
    ...{ ...first, rows, notes, pairing: paired },
    memory: { ...(first.memory as OfferMemory), ...(isUnsettled && { isAfterEntry: true, showsVariants }) },
    finding: findingOn(page, rows, paired, known),
  };
}

/** Any other page is left to the usual tests. */
function isOfKnownProduct(rows: Row[], known: Row[]): boolean {
  const [[row], [old]] = [rows, known as [Row]];
  if (!row) return false;
  if (rows.length === 1 && known.length === 1) return isSameProduct(old, row) || (isNamedAlike(old, row) && !old.sku);
  return pairVariants(known, rows).some((at) => at >= 0) || isNamedAlike(old, row);
}

/** Where one side has a single offer that is none of the other's, it goes on as the first. */
function pairWithEntry(known: Row[], rows: Row[], isAccepted: boolean): Pairing {
  const pairing = pairVariants(known, rows);
  const isWhole = known.length === 1 || (rows.length === 1 && isAccepted);
  return isWhole && pairing.every((old) => old < 0) ? pairing.with(0, 0) : pairing;
}

interface Noted {
  row: Row;
  note: RowNote;
}

function continuing(
  first: OfferVerdict,
  at: number,
  continues: number,
  known: KnownOffers,
  isAccepted: boolean,
): Noted {
  const [row, old] = [first.rows[at] as Row, known.rows[continues]];
  // The entry did not say what a price is for, so a measure that the page names is no new one.
  const terms = statedTerms({ tax: first.notes[at]?.terms?.price?.tax });
  const note = { continues, terms: terms && { price: terms } };
  if (!old) return { row, note: { ...note, isUnseen: known.rows.length === 1 && !known.memory.showsVariants } };
  const isUnpriced = !!old.price && !row.price && !isSoldOut(row.availability) && !isAccepted;
  return {
    row: inKnownCurrency(withKnownCodes(row, old), old),
    note: { ...note, unsure: isUnpriced ? { price: UNPRICED } : undefined },
  };
}

const standing = (row: Row, continues: number): Noted => ({
  row,
  note: { continues, unsure: { price: UNSHOWN, availability: UNSHOWN } },
});

function findingOn(page: Page, rows: Row[], pairing: Pairing, known: KnownOffers): Finding | undefined {
  if (stopsEarly(page, known.memory)) return cutShort(page);
  const kept = pairing.filter((old) => old >= 0).length;
  if (kept * 2 <= known.rows.length) return doubt("variants-gone", "Half of the product's variants or more are gone.");
  return hasLeapt({ rows, pairing, known });
}

import { type Entry, FROM_CATALOGUE, rowsOfEntry } from "../../../model/entry.ts";
import { isJustAs } from "../../../model/entry-agreement.ts";
import { pairVariants } from "../../../model/entry-pairing.ts";
import type { Explanation, KnownPage, Reading } from "../../../model/reading.ts";
import { isSameProduct } from "../../../rows/identity.ts";
import type { Row } from "../../../values/value.ts";
import type { OfferMemory } from "../health/memory.ts";
import { priceOf, withKnownCodes } from "../wrapper/rows.ts";

/** What there is to remember of a page that was not read. */
const NO_PAGE = { isWrapped: false, places: [], amounts: [], stock: {}, ended: true, unclosed: 0 };

/** Reads a product's entry in the catalogue. Its finder has already held that against the shop's pages. */
export function readEntry(entry: Entry, known: KnownPage<OfferMemory> | undefined): Reading<OfferMemory> {
  const olds = known?.rows ?? [];
  const listed = rowsOfEntry({ ...entry, currency: entry.currency ?? priceOf(olds[0])?.currency ?? null });
  const pairing = isOtherProduct(entry, listed, known) ? [-1] : pairVariants(olds, listed);
  // A barcode waits for a check without news, so that no alert tells of it. Nor does a new row have one, since its id
  // comes of its first codes, and a product that leaves and returns comes without.
  const isQuiet = isJustAs(entry, olds);
  const rows = listed.map((row, at) => {
    const old = olds[pairing[at] as number];
    return withKnownCodes(old && isQuiet ? row : { ...row, gtin: null }, old);
  });
  const wasOnPage = !!olds.length && !!known?.memory && known.memory.source !== FROM_CATALOGUE;
  const { page, price } = entry.tax ?? {};
  return {
    kind: "rows",
    rows,
    subject: "same",
    terms: { tax: page },
    notes: pairing.map((continues) => ({
      continues,
      isUnseen: wasOnPage && continues < 0,
      terms: price && { price: { tax: price } },
    })),
    memory: { ...NO_PAGE, source: FROM_CATALOGUE, product: entry.id, showsVariants: entry.isLikePage },
    method: FROM_CATALOGUE,
  };
}

/** One of its offers, as the catalogue gave it. */
export function explainedEntry({ catalogue, offers }: Entry, at: number): Explanation {
  const members = Object.entries(offers[at] ?? {}).flatMap(([field, text]) =>
    text ? { path: field, text, field } : [],
  );
  return { sources: [{ source: FROM_CATALOGUE, says: catalogue }], amounts: [], rules: [], members };
}

/** An address may be given to another product. */
function isOtherProduct({ id }: Entry, rows: Row[], known: KnownPage<OfferMemory> | undefined): boolean {
  const knownId = known?.memory?.product ?? id;
  if (knownId === id || rows.length !== 1 || known?.rows.length !== 1) return false;
  return !isSameProduct(known.rows[0] as Row, rows[0] as Row);
}

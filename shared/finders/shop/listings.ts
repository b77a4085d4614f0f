import { type Entry, type Listing, rowsOfEntry, type TaxNotes } from "../../model/entry.ts";
import { pairVariants } from "../../model/entry-pairing.ts";
import { currencyOf, type Row, textOf } from "../../values/value.ts";
import { verdictOf } from "./compare.ts";
import type { Listed } from "./listed.ts";
import type { CatalogueMemory, ShopProgress, ShopRequest, Trust, Visit } from "./memory.ts";

// What is kept with each product: its entry, filled in from the pages that were read.

type ShopTerms = Pick<CatalogueMemory, "currency" | "tax">;

/** What all the pages that agreed with the catalogue show, or else what they showed before. */
export function shopTermsOf(visits: Visit[], before: ShopTerms = {}): ShopTerms {
  const pages = visits.flatMap(({ shown, agreed }) => (agreed && shown.kind === "rows" ? shown : []));
  const currencies = new Set(pages.flatMap(({ rows }) => rows.flatMap(({ price }) => currencyOf(price) ?? [])));
  const noteOn = (place: keyof TaxNotes): TaxNotes["page"] => {
    const notes = new Set(pages.map(({ tax }) => tax[place]));
    return notes.size === 1 && (pages.length > 1 || !before.tax) ? [...notes][0] : before.tax?.[place];
  };
  return {
    currency: currencies.size === 1 ? [...currencies][0] : before.currency,
    tax: pages.length ? { page: noteOn("page"), price: noteOn("price") } : before.tax,
  };
}

/** Takes the barcodes of the same variants among `rows`. */
function withBarcodes(entry: Entry, rows: Row[]): Entry {
  const pairing = pairVariants(rows, rowsOfEntry(entry));
  const offers = entry.offers.map((offer, at) => ({
    ...offer,
    gtin: textOf(rows[pairing[at] as number]?.gtin) || offer.gtin,
  }));
  return { ...entry, offers };
}

function filledIn(given: Entry, old: Entry | undefined, shown: Row[] | undefined, terms: ShopTerms): Entry {
  const kept = old ? withBarcodes(given, rowsOfEntry(old)) : given;
  return {
    ...(shown ? withBarcodes(kept, shown) : kept),
    currency: given.currency ?? terms.currency ?? null,
    tax: terms.tax,
    isLikePage: shown ? shown.length === given.offers.length : old?.isLikePage,
  };
}

/** Gives the listing of each product, after a round's comparison. */
export function listingsAfter(
  { visits, trust, atMs }: ShopProgress,
  { memory, lessons }: ShopRequest,
): (listed: Listed) => Listing | undefined {
  const { doubt } = trust as Trust;
  const terms = shopTermsOf(visits, memory?.catalogue);
  const visitsById = new Map(visits.map((visit) => [visit.id, visit]));
  return ({ id, entry, target, old, hasChanged }) => {
    if (!entry) return undefined;
    const visit = visitsById.get(id);
    const found = visit && verdictOf(visit, entry);
    // An entry that has moved is no longer the one that its page contradicted.
    const verdict = found ?? (hasChanged && old?.verdict === "differs" ? undefined : old?.verdict);
    const shown = found && found !== "differs" && visit.shown.kind === "rows" ? visit.shown.rows : undefined;
    // A product that was read from its page goes over to its entry only once the two agree.
    const agreedUnder = target && !target.listing ? lessons : old?.agreedUnder;
    const hadAgreed = agreedUnder === lessons || (!!doubt && memory?.catalogue?.agreedUnder === lessons);
    const isCorrection = !hasChanged && (old?.setAside ? old.setAside === "correction" : !hadAgreed);
    return {
      entry: filledIn(entry, old?.entry, shown?.length ? shown : undefined, terms),
      setAside: doubt || verdict === "differs" ? (isCorrection ? "correction" : "for-now") : undefined,
      comparedAtMs: visit ? atMs : old?.comparedAtMs,
      verdict,
      agreedUnder: found === "agrees" ? lessons : agreedUnder,
    };
  };
}

import type { Money, Row } from "../values/value.ts";
import type { PriceTerms } from "./terms.ts";

// A product as its shop's catalogue gives it. A check reads and archives that in place of the product's page.

export interface EntryOffer {
  name: string;
  sku: string | null;
  /** Decimals, in units. */
  price: string | null;
  listPrice: string | null;
  availability: string | null;
  /** Its query tells it from the product's other variants. */
  url: string;
  gtin?: string | undefined;
}

/** What notes on tax say: those of a whole page, and the one at its price. */
export type TaxNotes = Partial<Record<"page" | "price", PriceTerms["tax"]>>;

/** What catalogues leave out comes from pages that agreed with them: barcodes, notes on tax, perhaps the currency. */
export interface Entry {
  /** The catalogue's address, and the product's id in it. */
  catalogue: string;
  id: string;
  brand: string | null;
  currency: string | null;
  offers: EntryOffer[];
  tax?: TaxNotes | undefined;
  /** Whether its page showed the same variants. Absent until that has been read. */
  isLikePage?: boolean | undefined;
}

/** What a finder keeps with a target whose product is in the catalogue. */
export interface Listing {
  entry: Entry;
  /** The page is read instead. As a `correction`, what it first shows otherwise is no change: the two never agreed. */
  setAside?: "for-now" | "correction" | undefined;
  /** When its page was last asked for, to compare the two, and what came of the last one that arrived. */
  comparedAtMs?: number | undefined;
  verdict?: Verdict | undefined;
  /** How many times the wrapper had been taught when the two last agreed. */
  agreedUnder?: number | undefined;
  /** The last reading of the catalogue lacked it. */
  isMissed?: boolean | undefined;
}

/** `unknown`: the page tells no price. */
export type Verdict = "agrees" | "differs" | "unknown";

/** The `method` of rows that were read from an entry. */
export const FROM_CATALOGUE = "catalogue";

/** The rule by which a variant is unsure that only the catalogue told of. */
export const VARIANT_UNSHOWN = "variant-unshown";

/** Begins an entry's file, and gives its format. */
const ENTRY_START = '{"wrapwatchEntry":1,';

export const isEntry = (bytes: Uint8Array): boolean =>
  new TextDecoder().decode(bytes.subarray(0, ENTRY_START.length)) === ENTRY_START;

export const bytesOfEntry = (entry: Entry): Uint8Array =>
  new TextEncoder().encode(ENTRY_START + JSON.stringify(entry).slice(1));

export function rowsOfEntry({ offers, brand, currency }: Entry): Row[] {
  const moneyOf = (amount: string | null): Money | null =>
    amount ? { text: `${amount} ${currency ?? ""}`.trim(), amount, currency } : null;
  return offers.map(({ name, price, listPrice, availability, sku, gtin = null, url }) => ({
    ...{ name, price: moneyOf(price), listPrice: moneyOf(listPrice), availability },
    ...{ brand, sku, gtin, url },
  }));
}

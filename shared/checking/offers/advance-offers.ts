import { type Snapshot, STORE_FORMAT, type Target } from "../../model/records.ts";
import { NO_MEMORY } from "../../readers/examples/health/memory.ts";
import type { OfferVerdict } from "../../readers/offers/health/judge.ts";
import type { KnownOffers } from "../../readers/offers/health/memory.ts";
import { isSameAmount, OFFER_FIELDS, priceOf } from "../../readers/offers/wrapper/rows.ts";
import { type Difference, diffRows } from "../../rows/diff.ts";
import { layoutOf } from "../../rows/key.ts";
import { comparable } from "../../values/compare.ts";
import { isSoldOut } from "../../values/stock.ts";
import type { Row } from "../../values/value.ts";
import { type NextSnapshot, reported } from "../advance.ts";
import type { CheckContext } from "../judge.ts";

/** The other fields say which offer it is, and are kept up to date without being news. */
const TERMS = ["price", "listPrice", "availability"];

export function knownOffersOf(snapshot: Snapshot | undefined): KnownOffers | undefined {
  return snapshot?.offer && snapshot.rows.length
    ? { rows: snapshot.rows.map(({ row }) => row), memory: snapshot.offer }
    : undefined;
}

/** The snapshot that a product's page leaves. Its first offers are news only if the page is new to its shop. */
export function advanceOffers(
  { rows, pairing, memory }: OfferVerdict,
  target: Pick<Target, "entry">,
  standard: CheckContext,
): NextSnapshot {
  const { watch, snapshot: before } = standard;
  const layout = layoutOf(OFFER_FIELDS, watch.key);
  const fields = layout.fields.filter(({ name }) => !watch.ignore.includes(name));
  const diff = diffRows(before?.rows ?? [], rows, pairing, { ...layout, fields }, false);
  const isOtherWitness = before?.offer?.source !== memory?.source;
  const terms = TERMS.filter((name) => !watch.ignore.includes(name));
  const isNews = ({ before: old, after: row }: Difference): boolean =>
    !old || !row || terms.some((name) => (isOtherWitness ? hasSurelyMoved : hasMoved)(old, row, name));
  const differences = before || target.entry?.isLate ? reported(diff.differences.filter(isNews), standard) : [];
  return {
    before,
    snapshot: {
      format: STORE_FORMAT,
      rows: diff.rows,
      memory: NO_MEMORY,
      offer: memory,
      wrapperVersion: watch.wrapperVersion,
      pattern: 0,
    },
    differences,
  };
}

function hasMoved(old: Row, row: Row, name: string): boolean {
  const type = name === "availability" ? "text" : "money";
  return comparable(old[name], type) !== comparable(row[name], type);
}

/** Markup and the visible page say different amounts of things, and in different words. */
function hasSurelyMoved(old: Row, row: Row, name: string): boolean {
  if (name === "availability") return isSoldOut(old[name]) !== isSoldOut(row[name]) && !!row[name];
  const [a, b] = [priceOf(old, name), priceOf(row, name)];
  // Markup often keeps the price of a product that is sold out, where the page shows none.
  if (!a || !b) return name === "price" && a !== b && !(isSoldOut(old.availability) && isSoldOut(row.availability));
  return !isSameAmount(a, b) || (!!a.currency && a.currency !== b.currency);
}

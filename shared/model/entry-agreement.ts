import { isSoldOut } from "../values/stock.ts";
import { currencyOf, magnitudeOf, type Row } from "../values/value.ts";
import { type Entry, rowsOfEntry, type Verdict } from "./entry.ts";
import { pairVariants } from "./entry-pairing.ts";

// Whether a product's page and its entry in the catalogue say the same.

const PRICES = ["price", "listPrice"];

function isOtherMoney(shown: Row, listed: Row, name: string): boolean {
  const [a, b] = [currencyOf(shown[name]), currencyOf(listed[name])];
  return magnitudeOf(shown[name]) !== magnitudeOf(listed[name]) || (!!a && !!b && a !== b);
}

const isOtherStock = (shown: Row, listed: Row): boolean =>
  isSoldOut(shown.availability) !== isSoldOut(listed.availability);

/** What a page leaves unsaid contradicts nothing. Nor does a list price that only it has. */
const fits = (shown: Row, listed: Row): boolean =>
  !(shown.price && isOtherMoney(shown, listed, "price")) &&
  !(shown.listPrice && listed.listPrice && isOtherMoney(shown, listed, "listPrice")) &&
  !(shown.availability && listed.availability && isOtherStock(shown, listed));

/** A page may leave out the variants that are sold out, show only one, or have one offer for them all. */
export function verdictOn(entry: Entry, shown: Row[]): Verdict {
  const listed = rowsOfEntry(entry);
  const pairing = pairVariants(listed, shown);
  const agrees = (row: Row, at: number): boolean => {
    const own = listed[pairing[at] as number];
    if (own) return fits(row, own);
    const parts = [{ ...row, availability: null }, { availability: row.availability ?? null }];
    return shown.length === 1 && parts.every((part) => listed.some((one) => fits(part, one)));
  };
  const paired = new Set(pairing);
  const lacksOne = shown.length > 1 && listed.some((row, at) => !paired.has(at) && !isSoldOut(row.availability));
  if (lacksOne || !shown.every(agrees)) return "differs";
  return shown.some(({ price }) => price) ? "agrees" : "unknown";
}

/** Whether an entry has just these variants, with these prices and this stock. */
export function isJustAs(entry: Entry, shown: Row[]): boolean {
  const listed = rowsOfEntry(entry);
  const isSame = (row: Row, own: Row | undefined): boolean =>
    !!own && !isOtherStock(row, own) && !PRICES.some((name) => isOtherMoney(row, own, name));
  return (
    listed.length === shown.length &&
    pairVariants(listed, shown).every((old, at) => isSame(shown[at] as Row, listed[old]))
  );
}

import { bareName } from "../text.ts";
import { BACK_ORDER, DENIAL, DISCONTINUED, IN_STOCK, NOT_YET, PRE_ORDER, SOLD_OUT } from "./words/lexicon.ts";

const NAMES =
  "BackOrder Discontinued InStock InStoreOnly LimitedAvailability MadeToOrder OnlineOnly OutOfStock PreOrder PreSale Reserved SoldOut";

/** Beside schema.org's names, the spellings of Open Graph and of product feeds. */
const BY_SPELLING = new Map([
  ...NAMES.split(" ").map((name) => [name.toLowerCase(), name] as const),
  ["oos", "OutOfStock"],
  ["availablefororder", "BackOrder"],
]);

export function availabilityNamed(text: string | undefined): string | null {
  if (!text) return null;
  return BY_SPELLING.get(bareName(text.replace(/\/$/, "")).replace(/[\s_-]/g, "")) ?? availabilityWorded(text);
}

export function availabilityWorded(text: string): string | null {
  if (SOLD_OUT.test(text)) return "OutOfStock";
  if (PRE_ORDER.test(text)) return "PreOrder";
  if (IN_STOCK.test(text)) return isDenied(text) ? "OutOfStock" : "InStock";
  if (DISCONTINUED.test(text)) return "Discontinued";
  return BACK_ORDER.test(text) ? "BackOrder" : null;
}

/** Only in its own clause: `In stock, no longer on sale` and `In stock, ships soon` are in stock. */
const isDenied = (text: string): boolean =>
  text
    .split(/[,;.!(|]| [-–—] | and /)
    .some((clause) => IN_STOCK.test(clause) && DENIAL.test(clause.replace(/^0[\d.,]/, "1")));

const NOT_FOR_SALE: unknown[] = ["OutOfStock", "SoldOut", "Discontinued", "Reserved"];

export const isSoldOut = (availability: unknown): boolean => NOT_FOR_SALE.includes(availability);

const NONE_LEFT = /^(?:\D{0,20}: ?)?0(?: (?:in stock|left|available|pcs|items|units))?$/i;

const TAKEN = /^(?:sold|reserved)\W*$/i;

/** Whether a row's stock, in any shop's words or schema.org's, says that it cannot be had now. */
export function saysSoldOut(text: string): boolean {
  if (NONE_LEFT.test(text) || TAKEN.test(text) || NOT_YET.test(text)) return true;
  const availability = availabilityNamed(text);
  return isSoldOut(availability) || ["PreOrder", "PreSale", "BackOrder"].includes(availability ?? "");
}

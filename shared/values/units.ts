import { matchesAt } from "./characters.ts";

const UNIT = /\s?(?:[kcm]m[²³2]?|m[²³2]|qm|ft|sq|k?g|lbs?|oz|ml|[gmt]b|kw|out of|stars?|км|кг|м[²2])(?![a-zà-ÿа-я])/iy;
const QUALIFIER =
  / ?(?:[/*]|(?:per|pro|par|por|each|ea|[ie][nx][ck]l?|ttc|ht|iva|vat|gst|mwst|btw|only|net|netto|brutto)(?![a-z]))/iy;

/** Whether a unit such as `m²` follows, which says that the number that ends here is no price. */
export function isMeasure(plain: string, end: number): boolean {
  return matchesAt(UNIT, plain, end);
}

/** Whether words such as "each" or "incl." follow, which say that the number that ends here is a price. */
export function isQualified(plain: string, end: number): boolean {
  return matchesAt(QUALIFIER, plain, end);
}

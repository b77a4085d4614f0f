// What the amounts of one price area say of each other, in any language.

import { isSameSize } from "./amount.ts";

/** The usual rates of value added and sales tax, in percent. */
const TAX_RATES = [5, 5.5, 6, 7, 7.7, 8, 8.1, 9, 10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 25.5, 27];
const USUAL_INSTALMENTS = [3, 4, 5, 6, 10, 12, 18, 24, 36, 48];
/** Each of two rounded amounts may be half a cent off. */
const CENT = 0.0115;

/** The rate in percent at which `gross` is `net` with tax, if there is one. */
export function taxRateBetween(net: number, gross: number): number | undefined {
  // Large prices in whole units are rounded to them.
  const slack = Number.isInteger(net) && Number.isInteger(gross) ? Math.min(100 * CENT, gross / 1000) : 0;
  return TAX_RATES.find((rate) => Math.abs(net * (1 + rate / 100) - gross) < Math.max(CENT, slack));
}

export const percentagesIn = (text: string): number[] =>
  [...text.matchAll(/(\d{1,2}(?:[.,]\d\d?)?)\s?%|%\s?(\d\d?)/g)].map(([, after, before]) =>
    Number((after ?? (before as string)).replace(",", ".")),
  );

/** Shops round a percentage either way. */
export const isCutBy = (former: number, price: number, percentage: number): boolean =>
  Math.abs(100 * (1 - price / former) - percentage) < 1.01;

export const isDifference = (former: number, price: number, saving: number): boolean =>
  isSameSize(former - price, Math.abs(saving));

/** Whether `part` is one of so many equal payments of `whole`, or of a usual number of them. */
export function isShareOf(whole: number, part: number, caption: string): boolean {
  const shown = (caption.match(/(?<![\d.,])\d\d?(?![\d.,]| ?%)/g) ?? []).map(Number).filter((count) => count > 1);
  return [...shown, ...USUAL_INSTALMENTS].some((count) => Math.abs(whole / count - part) < CENT);
}

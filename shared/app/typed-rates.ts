// Exchange rates as a form or a request holds them: `ecb`, an address, or a line for each currency.

import { readRates } from "../files/rates.ts";
import { checkedAddress } from "../model/address.ts";
import type { Catalog } from "../model/catalog.ts";
import { ECB_RATES } from "../products/offers/rates.ts";

type Source = NonNullable<Catalog["rates"]>;

export async function ratesIn(typed: string): Promise<Source> {
  const text = typed.trim();
  if (text === "ecb") return ECB_RATES;
  if (/^https?:/i.test(text)) return checkedAddress(text);
  const table = text.replace(/^ *([a-z]{3})[ \t=:,;]+/gim, "$1;");
  const rates = await readRates(new TextEncoder().encode(table), "Your rates");
  return { ...rates, source: "your own list" };
}

export function ratesText(source: Source): string {
  if (typeof source === "string") return source === ECB_RATES ? "ecb" : source;
  return Object.entries(source.perUnit)
    .map(([code, rate]) => `${code} ${rate}`)
    .join("\n");
}

import { checkedAddress } from "../../shared/app/basics.ts";
import type { Catalog, CatalogChoices } from "../../shared/app/catalog.ts";
import { ECB_RATES, readRates } from "../../shared/app/report.ts";
import { settingsFrom } from "../../shared/app/settings.ts";
import { readInput } from "./files.ts";

export interface ConversionOptions {
  currency?: string | undefined;
  rates?: string | false | undefined;
}

export interface ChoiceOptions extends ConversionOptions {
  tax?: "with" | "without";
  when?: string[] | false;
  notify?: string[] | false;
}

async function ratesOf(source: string): Promise<Catalog["rates"]> {
  if (source.toLowerCase() === "ecb") return ECB_RATES;
  return /^https?:/i.test(source) ? checkedAddress(source) : readRates(await readInput(source), source);
}

/** Only what is given is a member. */
export async function conversionFrom({
  currency,
  rates,
}: ConversionOptions): Promise<Pick<Catalog, "currency" | "rates">> {
  return {
    ...(currency !== undefined && { currency: settingsFrom({ currency }).currency }),
    ...(rates !== undefined && { rates: rates ? await ratesOf(rates) : undefined }),
  };
}

export async function choicesFrom({ tax, when, notify, ...options }: ChoiceOptions): Promise<CatalogChoices> {
  return {
    ...(await conversionFrom(options)),
    ...(tax && { tax }),
    ...(when !== undefined && { when: [...new Set(when || [])] }),
    ...(notify !== undefined && { notify: [...new Set(notify || [])] }),
  };
}

import { remembered } from "../remember.ts";
import { CURRENCY_BY_REGION, currenciesOf, words } from "./currencies.ts";
import type { DecimalMark } from "./decimal.ts";

/** What a page says about how to read its values. */
export interface PageHints {
  /** The currency that the page's markup declares. */
  currency?: string | undefined;
  /** The page's `lang` attribute. */
  language?: string | undefined;
  url?: string | undefined;
}

/** Country domains that are sold worldwide for their letters, and so say nothing of a shop's country. */
const WORLDWIDE_DOMAINS = new Set(words("AD AG AM CC CO FM GG IM LA LY ME SH SO ST TO TV VC WS"));
const MOST_LANGUAGES = 200;
const CODE = /^[A-Z]{3}$/;

/** `Intl` is slow to ask. */
const localeOf = remembered((language): Intl.Locale | undefined => {
  if (!language) return undefined;
  try {
    return new Intl.Locale(language.trim().replaceAll("_", "-"));
  } catch {
    // Pages put anything into `lang`.
    return undefined;
  }
}, MOST_LANGUAGES);

function declaredCurrency(currency: string | undefined): string | undefined {
  const code = currency?.trim().toUpperCase() ?? "";
  const named = currenciesOf(code);
  if (named.length === 1) return named[0];
  return CODE.test(code) ? code : undefined;
}

function currencyOfAddress(url: string | undefined): string | undefined {
  if (!url || !URL.canParse(url)) return undefined;
  const [domain = "", secondLevel] = new URL(url).hostname.toUpperCase().split(".").reverse();
  if (WORLDWIDE_DOMAINS.has(domain) && secondLevel !== "COM") return undefined;
  return CURRENCY_BY_REGION.get(domain === "XN--P1AI" ? "RU" : domain);
}

/** The currencies that a page points to, the strongest evidence first: its markup, its region, its address. */
export function currenciesOfPage({ currency, language = "", url }: PageHints): string[] {
  const ofRegion = CURRENCY_BY_REGION.get(localeOf(language)?.region ?? "");
  return [declaredCurrency(currency), ofRegion, currencyOfAddress(url)].filter((code) => code !== undefined);
}

const likelyRegionOf = remembered((language) => localeOf(language)?.maximize().region ?? "", MOST_LANGUAGES);

/** The currency where a language is most spoken. Alone it is a guess, but it tells a Danish `kr` from a Swedish one. */
export function currencyOfLanguage(language: string | undefined): string | undefined {
  return CURRENCY_BY_REGION.get(likelyRegionOf(language ?? ""));
}

export const decimalMarkOfLanguage = (language = ""): DecimalMark | undefined => markOf(language);

const markOf = remembered((language): DecimalMark | undefined => {
  const locale = localeOf(language);
  // An unknown language would be given the machine's own format.
  if (!locale || Intl.NumberFormat.supportedLocalesOf(locale.baseName).length === 0) return undefined;
  return new Intl.NumberFormat(locale.baseName).format(0.5).includes(",") ? "," : ".";
}, MOST_LANGUAGES);

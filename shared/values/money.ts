import { currenciesOf, WITH_TENTHS_OF_CENTS, WITH_THOUSANDTHS, WITHOUT_DECIMALS } from "./currencies.ts";
import { type DecimalMark, decimalMarkOf, settleNumber } from "./decimal.ts";
import { currenciesOfPage, currencyOfLanguage, decimalMarkOfLanguage, type PageHints } from "./hints.ts";
import { type Price, priceIn } from "./price.ts";
import { tidyText } from "./text.ts";
import type { Money } from "./value.ts";

export interface MoneyOptions {
  /** The ISO 4217 code of a bare number or an ambiguous symbol such as `$`. It never overrides a plain symbol. */
  currency?: string | undefined;
  /** A language tag such as `de-CH`. It settles `1.299`, and its region stands in for a missing `currency`. */
  locale?: string | undefined;
}

const OF_ANY_CURRENCY = ["¢", ",-"];

type CurrencyBySymbol = Map<string | null, string | null>;

/** Reads the price in a text, exactly. Null when the text states none. */
export function parseMoney(text: string, { currency: declared, locale }: MoneyOptions = {}): Money | null {
  const price = priceIn(text);
  if (!price) return null;
  const currency = settleCurrencies([price], { currency: declared, language: locale }).get(price.symbol) ?? null;
  return toMoney(text, price, currency, price.written.doubt && decimalMarkOfLanguage(locale));
}

/** Reads a column of prices together, so that what one of them leaves open is settled by the others. */
export function readMoneyColumn(texts: (string | null)[], hints: PageHints): (Money | null)[] {
  const prices = texts.map((text) => (text ? priceIn(text) : null));
  const found = prices.filter((price) => price !== null);
  const currencies = settleCurrencies(found, hints);
  const implied = decimalMarkOf(found.map(({ written }) => written));
  const isInDoubt = !!implied && found.some(({ written }) => written.doubt?.mark === implied);
  const mark =
    (isInDoubt ? homeMarkOf(currencies, hints) : undefined) ?? implied ?? markOfFinePrices(found, currencies, hints);
  return prices.map((price, i) => price && toMoney(texts[i] ?? "", price, currencies.get(price.symbol) ?? null, mark));
}

function toMoney(text: string, { written }: Price, currency: string | null, mark: DecimalMark | undefined): Money {
  const amount = written.doubt
    ? settleNumber(written, markFor(currency ?? "", written.doubt.mark, mark))
    : written.value;
  return { text: tidyText(text), amount, currency };
}

function markFor(currency: string, separator: DecimalMark, known: DecimalMark | undefined): DecimalMark | undefined {
  if (WITHOUT_DECIMALS.has(currency)) return undefined;
  if (known || !WITH_THOUSANDTHS.has(currency)) return known;
  // Tunisia writes either mark; the other countries with thousandths group with commas.
  return currency === "TND" ? separator : ".";
}

/**
 * Pages often carry their template's language, so it is trusted only where three decimals are likely anyway: on
 * a column that is all like `1,799 €`, as fuel prices are, in the currency of that language.
 */
function markOfFinePrices(prices: Price[], currencies: CurrencyBySymbol, hints: PageHints): DecimalMark | undefined {
  if (prices.length === 0 || !prices.every(({ written }) => written.doubt && written.value.length === 4)) {
    return undefined;
  }
  const home = currencyOfLanguage(hints.language) ?? "";
  const isHome = prices.every(({ symbol }) => currencies.get(symbol) === home);
  return isHome && WITH_TENTHS_OF_CENTS.has(home) ? decimalMarkOfLanguage(hints.language) : undefined;
}

/** A page that names its country and has that country's currency also has its decimal mark, whatever parts its cents. */
function homeMarkOf(currencies: CurrencyBySymbol, { language }: PageHints): DecimalMark | undefined {
  const [home] = currenciesOfPage({ language });
  return home && home !== "EUR" && currencies.get(null) === home ? decimalMarkOfLanguage(language) : undefined;
}

/** The currency of each symbol in a column, and under null that of its bare amounts. */
function settleCurrencies(prices: Price[], hints: PageHints): CurrencyBySymbol {
  const symbols = [...new Set(prices.map(({ symbol }) => symbol))].filter((symbol) => symbol !== null);
  const ofPage = currenciesOfPage(hints);
  const currencies: CurrencyBySymbol = new Map(
    symbols.map((symbol) => [symbol, currencyOfSymbol(symbol, ofPage, hints.language)]),
  );
  // Cents and `499:-` are of the currency that the column's other prices have.
  const [whole] = symbols.filter((symbol) => !OF_ANY_CURRENCY.includes(symbol));
  for (const symbol of symbols.filter((one) => OF_ANY_CURRENCY.includes(one)))
    currencies.set(symbol, (whole ? currencies.get(whole) : ofPage[0]) ?? null);
  const ofColumn = [...new Set(currencies.values())];
  return currencies.set(null, (ofColumn.length === 1 ? ofColumn[0] : ofPage[0]) ?? null);
}

function currencyOfSymbol(symbol: string, ofPage: string[], language: string | undefined): string | null {
  const candidates = currenciesOf(symbol);

  if (candidates.length <= 1) return candidates[0] ?? null;
  const named = ofPage.find((code) => candidates.includes(code));
  // Dollars and pesos go with languages of many countries, so there the language alone would be a guess.
  if (named || candidates.includes("USD")) return named ?? null;
  const spoken = currencyOfLanguage(language);
  return spoken && candidates.includes(spoken) ? spoken : null;
}

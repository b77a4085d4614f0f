// How pages name things in their classes and ids, which is in English whatever they speak.

/** The words of a class, an id or a column's name, in lower case between spaces. */
export const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-zA-Z]+/g, " ")
    .toLowerCase();

/** A price that a linked style sheet strikes through is known only by its class. */
export const NAMED_FORMER = /\b(old|was|former|previous|compare|original|rrp|msrp|uvp)\b|(old|was)price|priceold/;

/** These also name a list's own prices, a slider's arrow or a style, so they count only beside a lower price. */
export const NAMED_REGULAR = /\b(prev|orig|before|retail|regular|full|initial|standard)\b|list ?price|price ?list\b/;

export const NAMED_CURRENT =
  /\b(sale|special|now|new|final|current|actual|our|deal|main|selling|discounted|reduced)\b|(our|deal|sale)price/;

export const NAMED_PRICE = /price|preis|prix|precio|prezzo|preco|prijs|\b(pris|cena|prc|cost|amount)\b/;

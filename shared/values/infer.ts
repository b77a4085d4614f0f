import { findAmounts } from "./amounts.ts";
import { plainForm } from "./characters.ts";
import { words } from "./currencies.ts";
import { readWritten } from "./decimal.ts";
import { isFree, priceIn } from "./price.ts";
import type { FieldType } from "./value.ts";

const LINK_NAMES = new Set(words("link links url uri href src image img photo picture thumbnail lien enlace ссылка"));
const PRICE_NAMES = new Set(
  words(`price prices cost costs rent fee fare salary msrp rrp preis kosten miete prix loyer precio preço preco prezzo
    prijs pris cena hinta fiyat pret preț ár harga giá цена ціна стоимость`),
);
const PRICE_COMPOUND = /(?:price|preis|miete|prijs)$|価格|値段|价格|價格|가격|ราคา|سعر|قیمت/;
const IDENTIFIER_NAMES = new Set(
  words(`id code sku isbn ean upc gtin mpn asin zip zipcode postcode postal plz item ref reference docket number no nr
    phone tel telephone fax model version date артикул код`),
);
/** These make a count of what would be an identifier or a price: "number of rooms", "item count". */
const COUNT_NAMES = new Set(words("of count qty quantity percent pct"));

const ABSOLUTE_LINK = /^(?:(?:https?|ftp):\/\/\S|(?:mailto|tel|magnet):\S|\/\S*$|\.\.?\/\S*$)/i;
const RELATIVE_LINK = /^[^\s/?#]*[/?#]\S*$|^\S+\.(?:s?html?|php|aspx?|jsp|pdf|jpe?g|png|gif|webp|avif|svg)$/i;
const HOST_FIRST = /^www\./i;
const BARE_NUMBER = /^[-+]?(?:\d{1,3}(?: \d{3})+(?:[.,]\d+)?|[\d.,']*\d)$/;
const IDENTIFIER = /^0\d|^\+?\d{9}/;
const WORD = /\p{L}+/gu;
/** Room for "from" and "incl. VAT", but not for a title that mentions a price. */
const MAX_WORDS_BESIDE_PRICE = 4;
const PRICE_WORDING = /^(?:from|ab|dès|desde|da|vanaf|od|от|від|fra|från|a|à|partir|de|only|now|starting|at)$/i;

/** The type of a field, from its name and its example values. */
export function inferType(name: string, samples: string[]): FieldType {
  const values = samples.map((sample) => plainForm(sample).trim()).filter(Boolean);
  const nameWords = wordsOfName(name);
  if (values.length === 0) return isPriceName(nameWords) ? "money" : "text";
  if (values.every((value) => isLink(value, nameWords))) return "link";
  if (isMoneyColumn(values, isPriceName(nameWords))) return "money";
  return values.every(isQuantity) && !isIdentifierName(nameWords) ? "number" : "text";
}

function wordsOfName(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
}

function isPriceName(nameWords: string[]): boolean {
  if (nameWords.some((word) => COUNT_NAMES.has(word) && word !== "of")) return false;
  return nameWords.some((word) => PRICE_NAMES.has(word) || PRICE_COMPOUND.test(word));
}

/** The last word says what a name is: "item weight" is a weight, and "order number" a number. */
function isIdentifierName(nameWords: string[]): boolean {
  const last = nameWords.at(-1) ?? "";
  return (IDENTIFIER_NAMES.has(last) || last.endsWith("nummer")) && !nameWords.some((word) => COUNT_NAMES.has(word));
}

function isLink(value: string, nameWords: string[]): boolean {
  if (ABSOLUTE_LINK.test(value)) return true;
  return nameWords.some((word) => LINK_NAMES.has(word)) && RELATIVE_LINK.test(value) && !HOST_FIRST.test(value);
}

function isQuantity(value: string): boolean {
  return BARE_NUMBER.test(value) && !IDENTIFIER.test(value) && readWritten(value) !== null;
}

function isMoneyColumn(values: string[], namedAsPrice: boolean): boolean {
  const kinds = values.map((value) => moneyKindOf(value, namedAsPrice));
  return !kinds.includes("other") && (namedAsPrice || kinds.includes("marked"));
}

/** `marked` is an amount with its currency; `bare` is one without, or a word for "free". */
function moneyKindOf(value: string, namedAsPrice: boolean): "marked" | "bare" | "other" {
  if (isFree(value)) return "bare";
  const [amount, ...others] = findAmounts(value);
  if (!amount || others.length > 0 || !priceIn(value)) return "other";
  const before = value.slice(0, amount.start).match(WORD) ?? [];
  const after = value.slice(amount.end).match(WORD) ?? [];
  if (before.length + after.length > MAX_WORDS_BESIDE_PRICE) return "other";
  if (!namedAsPrice && !isPlainlyPrice(before, value.slice(amount.end))) return "other";
  return amount.symbol === null ? "bare" : "marked";
}

const PRICE_TAIL = /^\s*(?:$|[/*+(]|(?:per|pro|par|por|each|pcm|pw|a|[ie][nx][ck]l?|ttc|ht|vat|iva)\b)/i;

/** Tells `from $5 a month` from `$25 gift card`. */
function isPlainlyPrice(before: string[], tail: string): boolean {
  return (
    before.every((word) => PRICE_WORDING.test(word) || PRICE_NAMES.has(word.toLowerCase())) && PRICE_TAIL.test(tail)
  );
}

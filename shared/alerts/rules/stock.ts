import { foldText } from "../../values/text.ts";
import { type Row, textOf } from "../../values/value.ts";
import type { StockFields } from "./rule.ts";

/** Folded, a phrase is also its schema.org name: `out of stock` is `OutOfStock`. */
const NOT_TO_BE_HAD = [
  "out of stock, out-of-stock, sold out, sold-out, not in stock, no stock, unavailable, not available",
  "no longer available, discontinued, pre order, pre-order, pre sale, back order, back-order, coming soon",
  "notify me, email me when, back soon, in stock soon",
  "ausverkauft, vergriffen, nicht verfügbar, nicht lieferbar, nicht auf lager, nicht vorrätig, vorbestell",
  "épuisé, rupture, indisponible, non disponible, précommande, agotad, sin stock, no disponible, sin existencias",
  "esaurit, non disponibile, esgotad, indisponível, uitverkocht, niet op voorraad, niet leverbaar",
  "slutsåld, ej i lager, slut i lager, udsolgt, utsolgt, ikke på lager, loppuunmyyty, niedostępn, wyprzedan",
  "vyprodáno, není skladem, tükendi, stokta yok, нет в наличии, немає в наявності",
  "売り切れ, 在庫切れ, 在庫なし, 품절, 缺货, 售罄, 缺貨",
].flatMap((phrases) => phrases.split(",").map(foldText));

const NONE_LEFT = /^(?:\D{0,20}: ?)?0(?: (?:in stock|left|available|pcs|items|units))?$/i;

/** Too short to be sought in a folded text, where `preserved` would do. */
const TAKEN = /^(?:sold|reserved)\W*$/i;

export function saysSoldOut(text: string): boolean {
  const folded = foldText(text);
  return NONE_LEFT.test(text) || TAKEN.test(text) || NOT_TO_BE_HAD.some((phrase) => folded.includes(phrase));
}

/** Undefined where the row does not say. */
export function isInStock(row: Row, { names, silenceIsStock }: StockFields): boolean | undefined {
  const texts = names.map((name) => textOf(row[name])).filter(Boolean);
  return texts.length || silenceIsStock ? !texts.some(saysSoldOut) : undefined;
}

// Where the known prices stand now. A sale may have begun with the change, so the place that has most of them may be
// that of the former prices: names decide, as far as the amounts bear them out.

import { leavesOf, type Place, placeText } from "../../data/leaves.ts";
import type { Item } from "../../data/lists.ts";
import { shareOf } from "../../lists.ts";
import type { WrapperField } from "../../model/reader.ts";
import { quoted } from "../../text.ts";
import { magnitudeOf, type Row } from "../../values/value.ts";
import { type Document, readItems } from "./extract.ts";
import { isAside, isEarlier, isPlainPriceName, roleOfPath, wordsOfPath } from "./names.ts";
import { sourceText, valuePath } from "./sources.ts";
import type { Source } from "./wrapper.ts";

/** A known row and the record that it is now. */
export interface Found {
  old: Row;
  item: Item;
}

interface Amounts {
  source: Source;
  /** In the order of the found rows, and then of some other records. */
  amounts: (number | undefined)[];
}

/** How far a name speaks for an amount as the price. */
const RANKS = { sameName: 4, price: 3, unnamed: 2, regular: 1, never: 0 };
const DEEPEST_CUT = 0.9;
const MOST_PLACES = 150;

function rankOf(source: Source, olds: Source[]): number {
  const path = valuePath(source);
  const [role, words] = [roleOfPath(path), wordsOfPath(path)];
  const isOld = olds.some((old) => wordsOfPath(valuePath(old)) === words && roleOfPath(valuePath(old)) === role);
  if (isOld) return isEarlier(role) ? RANKS.price : RANKS.sameName;
  if (!role) return RANKS.unnamed;
  if (role === "former" || role === "other" || !isPlainPriceName(words)) return RANKS.never;
  return role === "regular" ? RANKS.regular : RANKS.price;
}

/** Every amount in the records, in units and in cents. `voted` are the sources that had known prices. */
function amountsIn(items: Item[], voted: Source[], old: Source | undefined, document: Document): Amounts[] {
  const places = new Map<string, Place>();
  for (const { up, path, value, isOneOfMany } of items.slice(0, 10).flatMap(leavesOf))
    if (
      !up &&
      !isOneOfMany &&
      !isAside(path) &&
      /^\D{0,10}\d/.test(String(value)) &&
      String(value).length < 40 &&
      places.size < MOST_PLACES
    )
      places.set(placeText({ path }), { path });
  const all = [...voted, ...[...places.values()].flatMap((place) => [place, { ...place, scale: 2 }])];
  const fields: WrapperField[] = [{ name: "price", type: "money", optional: true }];
  return [...new Map(all.map((source) => [sourceText(source), source])).values()].map((place) => {
    const source = { ...place, yieldsToSale: old?.yieldsToSale };
    const read = readItems(items, { list: [], members: [], values: { price: [source] } }, { fields }, document);
    return { source, amounts: read.map(({ row }) => magnitudeOf(row.price)) };
  });
}

/** The source of the price, or why there is none to trust. `names` are the fields of the price and its former price. */
export function priceSource(
  found: Found[],
  others: Item[],
  [price, former = ""]: [string, string | undefined],
  { olds, voted }: { olds: Source[]; voted: Source[] },
  document: Document,
): Source | string | undefined {
  const priced = found.filter(({ old }) => old[price]);
  const all = amountsIn([...priced.map(({ item }) => item), ...others], voted, olds[0], document);
  const earlier = all.filter(({ source }) => isEarlier(roleOfPath(valuePath(source))));
  const fates = ({ amounts }: Amounts): ("same" | "reduced" | "other")[] =>
    priced.map(({ old }, at) => {
      const [amount = Number.NaN, known] = [amounts[at], magnitudeOf(old[price]) as number];
      if (amount === known || amount === magnitudeOf(old[former])) return "same";
      const isCut = amount < known && amount > known * (1 - DEEPEST_CUT);
      const before = [known, magnitudeOf(old[former]) ?? known];
      return isCut && earlier.some((one) => before.includes(one.amounts[at] as number)) ? "reduced" : "other";
    });
  const fitting = all
    .map((one) => ({ ...one, rank: rankOf(one.source, olds), fates: fates(one) }))
    .filter((one) => one.rank && shareOf(one.fates, (fate) => fate !== "other") >= 0.5)
    .map((one) => ({ ...one, same: shareOf(one.fates, (fate) => fate === "same") }))
    .sort((a, b) => b.rank - a.rank || b.same - a.same);
  const [best] = fitting;
  if (!best) return undefined;
  // Under a name that says nothing, a lower figure may be a rating.
  if (best.rank === RANKS.unnamed && !best.same)
    return `the known ${price} is now named as a former one, and nothing is named as the ${price}`;
  const differs = ({ amounts }: Amounts): boolean =>
    amounts.some((amount, at) => amount && amount !== best.amounts[at] && !!best.amounts[at]);
  const rival = fitting.find(
    (one) =>
      one.rank === best.rank &&
      (one.same || one.rank > RANKS.unnamed) &&
      placeText(one.source) !== placeText(best.source) &&
      differs(one),
  );
  return rival
    ? `the ${price} may be in ${quoted(sourceText(best.source))} or in ${quoted(sourceText(rival.source))}`
    : best.source;
}

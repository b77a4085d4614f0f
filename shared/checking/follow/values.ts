import { maxBy } from "../../lists.ts";
import type { Following } from "../../model/follow.ts";
import type { Listed } from "../../model/snapshot.ts";
import { comparable } from "../../values/compare.ts";
import { titleOfRow } from "../../values/roles.ts";
import { isSoldOut } from "../../values/stock.ts";
import { magnitudeOf, type Row, textOf } from "../../values/value.ts";
import { variantsNamedBy } from "../../values/variants.ts";

/** These tell one variant from another, so a row that stands for several has none. */
const OF_ONE_VARIANT = ["sku", "gtin"];

/**
 * What a page's rows add to the row that links to it. Of several offers, that is the one that the link or the row
 * names, or else the cheapest that can be bought.
 */
export function valuesFor(
  row: Row,
  url: string,
  found: Listed[],
  { fields }: Following,
): { values: Row; unsure: string[] } {
  const texts = new Set(Object.values(row).map((value) => comparable(value, "text")));
  const named = [
    found.filter((one) => comparable(one.row.url, "link") === comparable(url, "link")),
    ...["sku", "gtin", "name"].map((name) =>
      found.filter((one) => one.row[name] && texts.has(comparable(one.row[name], "text"))),
    ),
    variantsNamedBy(titleOfRow(row), found, (one) => textOf(one.row.name)),
  ].find(({ length }) => length === 1);
  const meant = named ?? found;
  const buyable = meant.filter((one) => !isSoldOut(one.row.availability));
  const chosen = maxBy(buyable.length ? buyable : meant, (one) => -(magnitudeOf(one.row.price) ?? Number.MAX_VALUE));
  const isShared = (name: string): boolean => meant.every((one) => textOf(one.row[name]) === textOf(chosen?.row[name]));
  const names = fields.map(({ name }) => name);
  const values = names.map((name) => [
    name,
    OF_ONE_VARIANT.includes(name) && !isShared(name) ? null : (chosen?.row[name] ?? null),
  ]);
  return {
    values: Object.fromEntries(values),
    unsure: names.filter((name) => meant.some(({ unsure }) => unsure?.includes(name))),
  };
}

import { groupedBy } from "../../lists.ts";
import { matchItems } from "../../matching/match.ts";
import type { ShopRow } from "../offers/shop-rows.ts";
import type { Matcher } from "./matcher.ts";
import { itemOf, type LinkedBy } from "./to-products.ts";
import type { Verdicts } from "./verdicts.ts";

export interface RowLink {
  rows: [ShopRow, ShopRow];
  by: LinkedBy;
  score: number;
  isSure: boolean;
}

/** A shop is one host in one watch. */
export const shopKeyOf = ({ watch, site }: ShopRow): string => `${watch.id} ${site}`;

/** The links that need no matching: each row to the first that has the same key. */
export const linksByKey = (rows: ShopRow[], keyOf: (row: ShopRow) => string | undefined, by: LinkedBy): RowLink[] =>
  [...groupedBy(rows.filter(keyOf), (row) => keyOf(row) as string).values()].flatMap(([first, ...others]) =>
    others.map((row): RowLink => ({ rows: [first as ShopRow, row], by, score: 1, isSure: true })),
  );

export const linksByOwner = (rows: ShopRow[], verdicts: Verdicts): RowLink[] => {
  const sides = rows.map(({ side }) => side);
  return verdicts
    .pairs(sides, sides, true)
    .map(([a, b]) => ({ rows: [rows[a] as ShopRow, rows[b] as ShopRow], by: "owner", score: 1, isSure: true }));
};

/** Shop against shop, since a row that fits two of one shop's is sure of neither, and one that fits two shops' is of both. */
export async function linksByName(
  rows: ShopRow[],
  verdicts: Verdicts,
  match: Matcher = matchItems,
): Promise<RowLink[]> {
  const shops = [...groupedBy(rows, shopKeyOf).values()];
  const lacksBarcodes = (shop: ShopRow[]): boolean => shop.some(({ gtin }) => !gtin);
  const pairs = shops.flatMap((left, at) => shops.slice(at + 1).map((right) => [left, right] as const));
  const links: RowLink[] = [];
  for (const [left, right] of pairs.filter((pair) => pair.some(lacksBarcodes)))
    for (const { left: a, right: b, score, sure } of await match(left.map(itemOf), right.map(itemOf))) {
      const pair: [ShopRow, ShopRow] = [left[a] as ShopRow, right[b] as ShopRow];
      const isOpen = !(pair[0].gtin && pair[1].gtin) && verdicts.on(pair[0].side, pair[1].side) === undefined;
      if (isOpen) links.push({ rows: pair, by: "name", score, isSure: sure });
    }
  return links.sort((a, b) => b.score - a.score);
}

/**
 * The products that sure links make of rows, the earlier links first. A link is passed over if it would join rows that
 * the owner has parted or, unless it is the owner's, rows with different barcodes.
 */
export function groupsOf(rows: ShopRow[], links: RowLink[], verdicts: Verdicts): ShopRow[][] {
  const groups = new Map(rows.map((row) => [row, [row]]));
  const sides = rows.map(({ side }) => side);
  const parted = verdicts.pairs(sides, sides, false).map((pair) => pair.map((at) => rows[at] as ShopRow));
  const partedFrom = groupedBy(
    parted.flatMap(([a, b]) => [
      [a, b],
      [b, a],
    ]) as [ShopRow, ShopRow][],
    ([a]) => a.side.id,
  );
  const barcodeOf = (group: ShopRow[]): string | undefined => group.find(({ gtin }) => gtin)?.gtin;
  for (const { rows: pair, by } of links.filter(({ isSure }) => isSure)) {
    const [large, small] = pair.map((row) => groups.get(row) as ShopRow[]).sort((a, b) => b.length - a.length) as [
      ShopRow[],
      ShopRow[],
    ];
    if (large === small) continue;
    const isParted = small.some(({ side }) =>
      partedFrom.get(side.id)?.some(([, other]) => groups.get(other) === large),
    );
    const [a, b] = [barcodeOf(large), barcodeOf(small)];
    if (isParted || (by === "name" && a && b && a !== b)) continue;
    for (const row of small) groups.set(row, large);
    large.push(...small);
  }
  const order = new Map(rows.map((row, at) => [row, at]));
  return [...new Set(groups.values())].map((group) => group.sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0)));
}

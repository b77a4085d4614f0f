import { leavesOf, placeText, plainOf, valueAt } from "../../data/leaves.ts";
import { maxBy, spread } from "../../lists.ts";
import { resolveLink } from "../../values/link.ts";
import type { DataRow, Document } from "./extract.ts";
import type { DataWrapper } from "./wrapper.ts";

const ADDRESS = /^(?:https?:\/\/|\/)\S+$|^\S+\.html?$/;
const NO_PAGE = /\.(?:jpe?g|png|gif|webp|avif|svg|mp[34]|pdf|zip)(?:$|\?)/i;
const OF_SOMETHING_ELSE =
  /image|img|photo|picture|thumb|logo|icon|avatar|cart|apply|comment|seller|author|user|categor/i;
const OF_PAGE = /url|link|href|uri|path/i;

const SAMPLE = 40;

/** The address of each row's own page: the column or member that has a page's address, and the most different ones. */
export function linksOfRecords(rows: DataRow[], { fields }: DataWrapper, { base }: Document): (string | undefined)[] {
  const pageAt = (value: unknown): string | undefined => {
    const url = typeof value === "string" && ADDRESS.test(value) && !NO_PAGE.test(value) && resolveLink(value, base);
    return url && /^https?:/.test(url) ? url : undefined;
  };
  const sample = spread(rows, SAMPLE);
  const leaves = sample.slice(0, 5).flatMap(({ item }) => leavesOf(item).filter(({ value }) => pageAt(value)));
  const ways = [
    ...fields
      .filter(({ type }) => type === "link")
      .map(({ name }) => ({ name, rank: 1, valueIn: ({ row }: DataRow): unknown => row[name] })),
    ...[...new Map(leaves.map((leaf) => [placeText(leaf), leaf]))].map(([name, leaf]) => ({
      name,
      rank: (OF_PAGE.test(name) ? 0.5 : 0) - leaf.path.length / 100,
      valueIn: ({ item }: DataRow): unknown => plainOf(valueAt(item, leaf)),
    })),
  ].map((way) => ({ ...way, distinct: new Set(sample.flatMap((one) => pageAt(way.valueIn(one)) ?? [])).size }));
  const own = ways.filter(
    ({ name, distinct }) => distinct >= Math.min(2, rows.length) && !OF_SOMETHING_ELSE.test(name),
  );
  const best = maxBy(own, ({ rank, distinct }) => rank + (2 * distinct) / sample.length);
  return rows.map((one) => best && pageAt(best.valueIn(one)));
}

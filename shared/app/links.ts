import { InputError } from "../errors.ts";
import type { Side } from "../model/catalog.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { linkedRows } from "../products/links/linked-rows.ts";
import { marketOf } from "../products/links/market.ts";
import type { LinkedBy } from "../products/links/to-products.ts";
import { linkIdOf, saveVerdict, sideOfProduct } from "../products/links/verdicts.ts";
import type { ShopRow } from "../products/offers/shop-rows.ts";
import { CATALOG, readCatalog, requireCatalog, VERDICT } from "../store/catalog.ts";
import { read } from "../store/table.ts";
import { eachWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";
import type { Money } from "../values/value.ts";

/** One end of a link, for a person to judge. `watch` and `url` are null for a product of the catalogue. */
export interface LinkEnd {
  watch: string | null;
  sku: string | null;
  name: string;
  price: Money | null;
  url: string | null;
}

export interface ListedLink {
  id: string;
  left: LinkEnd;
  right: LinkEnd;
  by: LinkedBy;
  score: number;
  /** Otherwise it waits for the owner's answer. */
  sure: boolean;
}

type Found = ListedLink & { sides: [Side, Side] };

const endOf = ({ watch, sku, name, price, url }: ShopRow): LinkEnd => ({
  watch: watch.name,
  sku: sku ?? null,
  name,
  price,
  url,
});

async function linksIn(world: World, watches: Watch[] | undefined): Promise<Found[]> {
  const found = (
    sides: [Side, Side],
    left: LinkEnd,
    right: ShopRow,
    { by, score, isSure }: { by: LinkedBy; score: number; isSure: boolean },
  ): Found => ({
    ...{
      id: linkIdOf(...sides),
      left,
      right: endOf(right),
      by,
      score: Math.round(100 * score) / 100,
      sure: isSure,
      sides,
    },
  });
  if (watches) {
    const { links } = await linkedRows(world, watches);
    return links.map(({ rows: [a, b], ...link }) => found([a.side, b.side], endOf(a), b, link));
  }
  const { links } = await marketOf(world, await requireCatalog(world.table));
  return links.map(({ product, row, ...link }) => {
    const { sku, name, price } = product;
    return found([sideOfProduct(product), row.side], { watch: null, sku, name, price, url: null }, row, link);
  });
}

/** The links between these watches' rows or, without any, between the catalogue's products and every watch's rows. */
export const listLinks = async (world: World, watches: Watch[] | undefined): Promise<ListedLink[]> =>
  (await linksIn(world, watches)).map(({ sides: _sides, ...link }) => link);

/** Keeps the owner's word on some links, by their ids. Nothing is stored if one is not known. */
export async function answerLinks(world: World, ids: string[], isSame: boolean): Promise<void> {
  const sides = new Map<string, [Side, Side]>();
  for (const id of ids.filter((one) => /^\w+$/.test(one))) {
    const earlier = await read<{ sides: [Side, Side] }>(world.table, { partition: CATALOG, id: VERDICT + id });
    if (earlier) sides.set(id, earlier.data.sides);
  }
  const scopes = [...((await readCatalog(world.table)) ? [undefined] : []), await collect(eachWatch(world))];
  for (const scope of scopes)
    if (ids.some((id) => !sides.has(id)))
      for (const link of await linksIn(world, scope)) sides.set(link.id, link.sides);
  const unknown = ids.find((id) => !sides.has(id));
  if (unknown !== undefined) throw new InputError(`There is no link "${unknown}".`, { remedy: { do: "review-links" } });
  for (const id of ids) await saveVerdict(world, sides.get(id) as [Side, Side], isSame);
}

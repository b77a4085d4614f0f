import { NotFoundError } from "../errors.ts";
import type { Side } from "../model/catalog.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { linkedRows } from "../products/links/linked-rows.ts";
import { type Known, marketOf } from "../products/links/market.ts";
import { type Pair, type PairEnd, pairOfLink } from "../products/links/pairs.ts";
import { forgetVerdict, saveVerdict } from "../products/links/verdicts.ts";
import { CATALOG, readCatalog, requireCatalog, VERDICT } from "../store/catalog.ts";
import { read } from "../store/table.ts";
import { eachWatch } from "../store/watches.ts";
import { collect } from "../streams.ts";

export type LinkEnd = Pick<PairEnd, "watch" | "sku" | "name" | "price" | "url">;

export interface ListedLink extends Omit<Pair, "left" | "right"> {
  left: LinkEnd;
  right: LinkEnd;
}

async function linksIn(world: World, watches: Watch[] | undefined, known?: Known): Promise<Pair[]> {
  const { links } = await (watches
    ? linkedRows(world, watches, known)
    : marketOf(world, await requireCatalog(world.table), known));
  return links.map(pairOfLink);
}

const endOf = ({ watch, sku, name, price, url }: PairEnd): LinkEnd => ({ watch, sku, name, price, url });

/** The links between these watches' rows or, without any, between the catalogue's products and every watch's rows. */
export const listLinks = async (world: World, watches: Watch[] | undefined, known?: Known): Promise<ListedLink[]> =>
  (await linksIn(world, watches, known)).map((pair) => ({ ...pair, left: endOf(pair.left), right: endOf(pair.right) }));

/** Keeps the owner's word on pairs that were shown. Null takes it back. */
export async function answerPairs(world: World, pairs: [Side, Side][], isSame: boolean | null): Promise<void> {
  for (const sides of pairs) await (isSame === null ? forgetVerdict(world, sides) : saveVerdict(world, sides, isSame));
}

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
      for (const link of await linksIn(world, scope)) sides.set(link.id, [link.left.side, link.right.side]);
  const unknown = ids.find((id) => !sides.has(id));
  if (unknown !== undefined)
    throw new NotFoundError(`There is no link "${unknown}".`, { remedy: { do: "review-links" } });
  await answerPairs(
    world,
    ids.map((id) => sides.get(id) as [Side, Side]),
    isSame,
  );
}

export { threadedMatcher } from "../backends/local/match-thread.ts";
export type { Side } from "../model/catalog.ts";
export { type Known, rowsOfWatches, type WatchRows } from "../products/links/market.ts";
export { remembering } from "../products/links/matcher.ts";
export type { AnsweredPair, Pair, PairEnd } from "../products/links/pairs.ts";

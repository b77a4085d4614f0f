import { InputError } from "../errors.ts";
import { NAMES, type Watch } from "../model/records.ts";
import { checkedTag } from "../model/settings.ts";
import type { World } from "../ports/world.ts";
import { each, nameAddress, readWatch, watchNamed } from "../store/table.ts";
import { collect } from "../streams.ts";

export interface Selection {
  name?: string | undefined;
  /** A watch needs any one of them. */
  tags?: string[] | undefined;
  all?: boolean | undefined;
}

export async function* eachWatch({ table }: World): AsyncIterable<Watch> {
  for await (const { id: name, data: id } of each<string>(table, NAMES)) {
    const watch = await readWatch(table, id);
    // A watch has two names while it is being renamed.
    if (watch && nameAddress(watch.name).id === name) yield watch;
  }
}

/** In the order of their names. A name or tag that no watch has is refused, since it is likely to be mistyped. */
export async function selectWatches(world: World, { name, tags = [], all }: Selection): Promise<Watch[]> {
  const ways = [name !== undefined, tags.length > 0, all].filter(Boolean).length;
  if (ways !== 1) throw new InputError(`Give ${ways ? "only one of " : ""}a watch's name, --tag or --all.`);
  if (name !== undefined) return [await watchNamed(world.table, name)];
  const watches = await collect(eachWatch(world));
  return all ? watches : tagged(watches, tags.map(checkedTag));
}

function tagged(watches: Watch[], tags: string[]): Watch[] {
  const known = [...new Set(watches.flatMap((watch) => watch.tags ?? []))].sort();
  const unknown = tags.find((tag) => !known.includes(tag));
  if (unknown === undefined) return watches.filter((watch) => watch.tags?.some((tag) => tags.includes(tag)));
  const advice = known.length
    ? `The tags are ${known.join(", ")}.`
    : `Give one with "wrapwatch edit NAME --tag ${unknown}".`;
  throw new InputError(`No watch has the tag "${unknown}". ${advice}`);
}

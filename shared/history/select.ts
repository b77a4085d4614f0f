import { InputError } from "../errors.ts";
import { checkedTag } from "../model/settings.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { eachWatch, watchNamed } from "../store/watches.ts";
import { collect } from "../streams.ts";

export interface Selection {
  name?: string | undefined;
  /** A watch needs any one of them. */
  tags?: string[] | undefined;
  all?: boolean | undefined;
}

/** In the order of their names. A name or tag that no watch has is refused, since it is likely to be mistyped. */
export async function selectWatches(world: World, { name, tags = [], all }: Selection): Promise<Watch[]> {
  if (name !== undefined) return [await watchNamed(world.table, name)];
  const watches = await collect(eachWatch(world));
  return all ? watches : tagged(watches, tags.map(checkedTag));
}

function tagged(watches: Watch[], tags: string[]): Watch[] {
  const known = [...new Set(watches.flatMap((watch) => watch.settings.tags))].sort();
  const unknown = tags.find((tag) => !known.includes(tag));
  if (unknown === undefined) return watches.filter((watch) => watch.settings.tags.some((tag) => tags.includes(tag)));
  const lack = `No watch has the tag "${unknown}".`;
  throw known.length
    ? new InputError(`${lack} The tags are ${known.join(", ")}.`)
    : new InputError(lack, { remedy: { do: "tag", tag: unknown } });
}

/** Several by name, each once, or those with a tag, or else all. */
export async function someWatches(
  world: World,
  { watches: names, tags }: { watches?: string[] | undefined; tags?: string[] | undefined },
): Promise<Watch[]> {
  if (names && tags) throw new InputError("Choose watches by name or by tag, not both.");
  if (!names) return selectWatches(world, { tags, all: !tags });
  const watches = await Promise.all(names.map((name) => watchNamed(world.table, name)));
  return [...new Map(watches.map((watch) => [watch.id, watch])).values()];
}

import { isSitemaps, type Target, targetsOf, type Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { each } from "../store/table.ts";

/** How many of a watch's pages have had no check yet, as in a shop that is still being read. */
export async function unreadPages({ table }: World, watch: Watch): Promise<number> {
  let count = 0;
  for await (const { data } of each<Target>(table, targetsOf(watch.id)))
    if (!data.last && !isSitemaps(watch, data)) count++;
  return count;
}

import { checkTargets } from "../checking/check-heads.ts";
import { headFor } from "../mending/teach.ts";
import { targetRecordsOf, watchNamed } from "../store.ts";
import { type Summary, summarise } from "../summary.ts";
import type { World } from "../world.ts";

/** Checks one of a watch's addresses now, repair included. The whole of a shop would take hours. */
export async function checkAgain(world: World, name: string, url: string | undefined): Promise<Summary> {
  const watch = await watchNamed(world.table, name);
  const head = headFor(await targetRecordsOf(world.table, watch.id), url);
  return summarise(watch, await checkTargets(world, watch, [head], {}));
}

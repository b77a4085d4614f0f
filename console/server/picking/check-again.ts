import { headFor } from "../../../shared/app/teach.ts";
import { checkTargets } from "../../../shared/checking/check-heads.ts";
import { type Summary, summarise } from "../../../shared/model/summary.ts";
import type { World } from "../../../shared/ports/world.ts";
import { targetRecordsOf, watchNamed } from "../../../shared/store/table.ts";

/** Checks one of a watch's addresses now, repair included. The whole of a shop would take hours. */
export async function checkAgain(world: World, name: string, url: string | undefined): Promise<Summary> {
  const watch = await watchNamed(world.table, name);
  const head = headFor(await targetRecordsOf(world.table, watch.id), url);
  return summarise(watch, await checkTargets(world, watch, [head], {}));
}

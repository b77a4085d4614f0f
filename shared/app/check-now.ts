import { checkTargets } from "../checking/check-heads.ts";
import { checkShop, type ShopProgress } from "../checking/shop/check-shop.ts";
import type { Check, Watch } from "../model/records.ts";
import type { World } from "../ports/world.ts";
import { targetRecordsOf, watchNamed } from "../store/table.ts";

/** Checks a watch in this process, repair included. It ignores back-off and a pause. */
export async function checkNow(
  world: World,
  name: string,
  progress: ShopProgress = {},
): Promise<{ watch: Watch; checks: Check[] }> {
  const watch = await watchNamed(world.table, name);
  const checks = watch.shop
    ? await checkShop(world, watch, progress)
    : await checkTargets(world, watch, await targetRecordsOf(world.table, watch.id), progress);
  return { watch: await watchNamed(world.table, name), checks };
}

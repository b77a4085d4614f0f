import type { Following } from "../../model/follow.ts";
import type { Repair } from "../../model/reader.ts";
import type { Watch } from "../../model/watch.ts";
import type { World } from "../../ports/world.ts";
import type { Reason } from "../../reasons.ts";
import { archiveOf } from "../../store/archive.ts";
import { newVersion } from "../../store/versions.ts";
import { updateWatch } from "../../store/watches.ts";
import { type FailedPage, runJob, runRepair } from "../jobs/run-job.ts";
import { knownPage } from "../read/context.ts";
import { followerOf, ownContextOf, type Visit } from "./read.ts";

const MOST_PAGES = 5;

/** Learns the wrapper of rows' pages again from those that were known and broke it. Their pages must be archived. */
export async function repairFollowing(
  world: World,
  watch: Watch,
  broken: Visit[],
): Promise<{ watch: Watch; account: Reason } | undefined> {
  const follow = watch.follow as Following;
  const [follower, archive] = [followerOf(watch, follow), archiveOf(world, watch)];
  const failed: FailedPage[] = [];
  for (const { linked, capture } of broken.slice(0, MOST_PAGES)) {
    const known = knownPage(await ownContextOf(world, follower, linked.own), 0);
    if (known && capture) failed.push({ page: await archive.page(capture), known });
  }
  const wrapper = await archive.wrapper(follower);
  let repair: Repair;
  try {
    repair = await runRepair(world, { reader: follow.reader, wrapper, key: follow.key }, failed);
  } catch {
    // It would fail in the same way at every check, and keep the list's own news from its owner.
    return undefined;
  }
  if ("tried" in repair) return undefined;
  const { id, versions } = follow;
  const version = await newVersion(world, watch.id, repair, "repaired");
  const outline = await runJob(world, "outline", { pages: failed.map(({ page }) => page) });
  const stored = await updateWatch(world.table, watch.id, (current) =>
    current.follow?.id === id && current.follow.versions.length === versions.length
      ? { ...current, follow: { ...current.follow, versions: [...versions, version], outline } }
      : undefined,
  );
  return stored && { watch: { ...watch, follow: stored.follow }, account: repair.account };
}

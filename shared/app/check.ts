import { type Summary, summarise } from "../alerts/summary.ts";
import { checkJobs, type Progress } from "../checking/check-now.ts";
import { checkSite } from "../checking/check-site.ts";
import type { Check } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { eachJob, targetRecordsOf } from "../store/jobs.ts";
import { watchNamed } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { jobFor } from "./teach.ts";

/** Checks a watch in this process, repair included. It ignores back-off and a pause. */
export async function checkNow(
  world: World,
  name: string,
  progress: Progress = {},
): Promise<{ watch: Watch; checks: Check[] }> {
  const watch = await watchNamed(world.table, name);
  const checks = watch.site
    ? await checkSite(world, watch, progress)
    : await checkJobs(world, watch, await targetRecordsOf(world.table, watch.id), progress);
  return { watch: await watchNamed(world.table, name), checks };
}

/** Checks one of a watch's addresses now, by default one that is failing. The whole of a shop would take hours. */
export async function checkAddressNow(world: World, name: string, url: string | undefined): Promise<Summary> {
  const watch = await watchNamed(world.table, name);
  return summarise(watch, await checkJobs(world, watch, [await jobFor(world, watch, url)], {}));
}

/** Checks those of a watch's addresses that are meant. A shop's own address stands for its search. */
export async function checkSomeNow(world: World, watch: Watch, isMeant: (url: string) => boolean): Promise<Check[]> {
  const records = (await collect(eachJob(world.table, watch))).filter(({ data }) => isMeant(data.url));
  return records.length ? checkJobs(world, watch, records, {}) : [];
}

export type { Progress } from "../checking/check-now.ts";

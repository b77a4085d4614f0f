import { PassThrough } from "node:stream";
import pMap from "p-map";
import { deliverPending } from "../alerts/outbox/deliver.ts";
import type { Attempt } from "../alerts/outbox/sender.ts";
import { type Summary, summarise, type Worded, worded } from "../alerts/summary.ts";
import { checkJobs, type Progress } from "../checking/check-now.ts";
import { checkSite } from "../checking/check-site.ts";
import { errorText } from "../errors.ts";
import { groupedBy } from "../lists.ts";
import { hostOf } from "../model/address.ts";
import type { Check } from "../model/check.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { lookAtPricesNow } from "../products/job.ts";
import type { Wording } from "../reasons.ts";
import { HOSTS_AT_ONCE } from "../scheduling/backlog.ts";
import { eachJob, targetRecordsOf } from "../store/jobs.ts";
import { watchNamed } from "../store/watches.ts";
import { collect } from "../streams.ts";
import { jobFor } from "./teach.ts";

export interface CheckedWatch {
  /** As it is afterwards. */
  watch: Watch;
  checks: Check[];
  summary: Summary;
}

/** Checks a watch in this process, repair included. It ignores back-off and a pause. */
export async function checkNow(world: World, name: string, progress: Progress = {}): Promise<CheckedWatch> {
  const before = await watchNamed(world.table, name);
  const checks = before.site
    ? await checkSite(world, before, progress)
    : await checkJobs(world, before, await targetRecordsOf(world.table, before.id), progress);
  const watch = await watchNamed(world.table, name);
  return { watch, checks, summary: summarise(watch, checks) };
}

/** After checks that were asked for: has the catalogue look at their prices, and delivers what is due. */
export async function sendAlerts(world: World, onAttempt: ((attempt: Attempt) => void) | undefined): Promise<void> {
  await lookAtPricesNow(world);
  await deliverPending(world, { onAttempt });
}

/** A watch that could not be checked at all, which is not the same as a check that found its site down. */
export interface UncheckedWatch {
  watch: Watch;
  error: Error;
}

/** Checks watches as `checkNow` does, and gives each as it ends. Those of one host take turns, and hosts go side by side. */
export async function* checkWatches(
  world: World,
  watches: Watch[],
  progress: Progress = {},
): AsyncIterable<CheckedWatch | UncheckedWatch> {
  const placed = await pMap(watches, async (watch) => ({ watch, host: await firstHostOf(world, watch) }), AT_ONCE);
  const results = new PassThrough({ objectMode: true });
  const inTurn = async (group: typeof placed): Promise<void> => {
    for (const { watch } of group)
      if (!results.destroyed)
        results.write(await checkNow(world, watch.name, progress).catch((error) => ({ watch, error })));
  };
  const all = pMap(groupedBy(placed, ({ host }) => host).values(), inTurn, AT_ONCE).then(() => results.end());
  try {
    yield* results;
  } finally {
    await all;
  }
}

const UNCHECKED = { status: null, rows: 0, unsure: 0, added: 0, removed: 0, changed: 0 };

/** A watch that could not be checked has no status, and its reason says why. */
export const checkedRecord = (
  wording: Wording,
  result: CheckedWatch | UncheckedWatch,
): { name: string } & Worded<Summary> => ({
  name: result.watch.name,
  ...("error" in result ? { ...UNCHECKED, reason: errorText(wording, result.error) } : worded(wording, result.summary)),
});

const AT_ONCE = { concurrency: HOSTS_AT_ONCE };

/** Where a watch has several hosts, their leases keep it from the other watches' requests. */
async function firstHostOf({ table }: World, { id, site }: Watch): Promise<string> {
  const url = site?.url ?? (await targetRecordsOf(table, id, { limit: 1 }))[0]?.data.url;
  return url ? hostOf(url) : "";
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

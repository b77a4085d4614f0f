import { hostOf } from "../model/address.ts";
import type { Check } from "../model/check.ts";
import { restEndMs } from "../model/host-state.ts";
import { awaitsCheck, listingInUse, type Target } from "../model/job.ts";
import type { Watch } from "../model/watch.ts";
import type { World } from "../ports/world.ts";
import { reason } from "../reasons.ts";
import { hostStateOf } from "../store/hosts.ts";
import { finderRecordOf, type TargetRecord, targetRecordsOf } from "../store/jobs.ts";
import { read } from "../store/table.ts";
import { isoOf } from "../time.ts";
import { checkJobs, type Progress } from "./check-now.ts";
import { pauseOn } from "./pace.ts";

/** The host's lease is given back after this many pages, so that its other watches are not held up for hours. */
const PAGES_PER_LEASE = 20;
const LONGEST_REST_MS = 5 * 60_000;

export async function searchNow(world: World, watch: Watch, { onWait }: Progress): Promise<Check[]> {
  const record = await finderRecordOf(world.table, watch);
  return record ? checkJobs(world, watch, [record], { onWait }) : [];
}

/** Searches a watch's site, then checks its pages that have had rows and whichever others are due. */
export async function checkSite(world: World, watch: Watch, progress: Progress): Promise<Check[]> {
  const startMs = world.clock.nowMs();
  const isMeant = ({ last, healthy, nextCheckMs }: Target): boolean =>
    !last || !!healthy || (nextCheckMs ?? 0) <= startMs;
  return [...(await searchNow(world, watch, progress)), ...(await checkPages(world, watch, isMeant, progress))];
}

/** Checks some of a site's pages, those first that are due first. If the host wants a long rest, the others stay due. */
export async function checkPages(
  world: World,
  watch: Watch,
  isMeant: (target: Target) => boolean,
  progress: Progress,
): Promise<Check[]> {
  const pages = await targetRecordsOf(world.table, watch.id);
  const records = pages
    .filter(({ data }) => isMeant(data))
    .sort((a, b) => (a.data.nextCheckMs ?? 0) - (b.data.nextCheckMs ?? 0));
  const requests = records.filter(({ data }) => !listingInUse(watch, data)).length;
  const leastMs = records[0] ? requests * (await pauseOn(world, watch.settings, hostOf(records[0].data.url))) : 0;
  progress.onFound?.({ pages: pages.length, left: requests, leastMs });
  const checks = await checkInBatches(world, watch, records, progress);
  // A wrapper that was learned on the way may read pages that came before it.
  const again = (await targetRecordsOf(world.table, watch.id)).filter(({ data }) => awaitsCheck(data));
  const later = await checkInBatches(world, watch, again, { ...progress, onPage: undefined });
  return [...new Map([...checks, ...later].map((check) => [check.targetId, check])).values()];
}

async function checkInBatches(
  world: World,
  watch: Watch,
  records: TargetRecord[],
  progress: Progress,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (let from = 0; from < records.length; from += PAGES_PER_LEASE) {
    const batch = records.slice(from, from + PAGES_PER_LEASE);
    const host = hostOf((batch[0] as TargetRecord).data.url);
    const onPage = (done: number): void => progress.onPage?.(from + done, records.length);
    const made = await checkBatch(world, watch, batch, { onWait: progress.onWait, onPage });
    const restMs = await restLeftMs(world, host);
    if (restMs > LONGEST_REST_MS)
      return [...checks, ...made, ...records.slice(from + batch.length).map(putOff(world, host, restMs))];
    if (restMs) progress.onRest?.(host, restMs);
    await world.clock.sleep(restMs);
    const failed = new Set(
      restMs ? made.filter(({ status }) => status === "unavailable").map(({ targetId }) => targetId) : [],
    );
    const retried = batch.filter(({ id }) => failed.has(id));
    checks.push(...made.filter(({ targetId }) => !failed.has(targetId)));
    if (retried.length) checks.push(...(await checkJobs(world, watch, retried, { onWait: progress.onWait })));
  }
  return checks;
}

/** A scheduler may have checked some of them between two batches. */
async function checkBatch(world: World, watch: Watch, batch: TargetRecord[], progress: Progress): Promise<Check[]> {
  const now = await Promise.all(batch.map((record) => read<Target>(world.table, record)));
  const done = now.map((record, at) =>
    !record || record.data.last?.id === batch[at]?.data.last?.id || awaitsCheck(record.data) ? null : record.data.last,
  );
  const open = batch.filter((_, at) => !done[at]);
  return [...done.flatMap((check) => check ?? []), ...(await checkJobs(world, watch, open, progress))];
}

async function restLeftMs(world: World, host: string): Promise<number> {
  const [hostState, nowMs] = [await hostStateOf(world, host), world.clock.nowMs()];
  return Math.max(0, restEndMs(hostState, nowMs) - nowMs);
}

/** What is told of a page that was not asked for. Nothing of it is stored. */
const putOff =
  ({ clock }: World, host: string, restMs: number) =>
  ({ data: { id, url, last } }: TargetRecord): Check => ({
    id: "",
    targetId: id,
    url,
    atMs: clock.nowMs(),
    status: "unavailable",
    reasons: [reason("host-resting", `${host} needs a rest until ${isoOf(clock.nowMs() + restMs)}.`)],
    capture: null,
    wrapperVersion: last?.wrapperVersion ?? 1,
    snapshot: last?.snapshot ?? null,
    rows: last?.rows ?? 0,
    added: 0,
    removed: 0,
    changed: 0,
  });

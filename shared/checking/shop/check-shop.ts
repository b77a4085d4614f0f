import { type Check, hostOf, SITEMAPS_ID, type Target, targetAddress, type Watch } from "../../model/records.ts";
import type { World } from "../../ports/world.ts";
import { pauseOn } from "../../scheduling/pace.ts";
import { hostStateOf } from "../../store/hosts.ts";
import { read, type TargetRecord, targetRecordsOf } from "../../store/table.ts";
import { isoOf } from "../../time.ts";
import { restEndMs } from "../../web/fetch/pacing.ts";
import { checkTargets, type Progress } from "../check-heads.ts";

export interface ShopProgress extends Progress {
  /** The sitemaps are read. `leastMs` is what the pauses before the pages that are left add up to. */
  onSitemaps?: ((found: { pages: number; left: number; leastMs: number }) => void) | undefined;
  /** The host has failed or asked for a pause. */
  onRest?: ((host: string, restMs: number) => void) | undefined;
}

/** The host's lease is given back after this many pages, so that its other watches are not held up for hours. */
const PAGES_PER_LEASE = 20;
const LONGEST_REST_MS = 5 * 60_000;

export async function checkSitemapsNow(world: World, watch: Watch, { onWait }: Progress): Promise<Check[]> {
  const head = await read<Target>(world.table, targetAddress({ watchId: watch.id, id: SITEMAPS_ID }));
  return head ? checkTargets(world, watch, [head], { onWait }) : [];
}

/** Reads a shop's sitemaps, then its products' pages and whichever others are due. */
export async function checkShop(world: World, watch: Watch, progress: ShopProgress): Promise<Check[]> {
  const startMs = world.clock.nowMs();
  const isMeant = ({ last, healthy, nextCheckMs }: Target): boolean =>
    !last || !!healthy || (nextCheckMs ?? 0) <= startMs;
  return [...(await checkSitemapsNow(world, watch, progress)), ...(await checkPages(world, watch, isMeant, progress))];
}

/** Checks some of a shop's pages, those first that are due first. If the host wants a long rest, the others stay due. */
export async function checkPages(
  world: World,
  watch: Watch,
  isMeant: (target: Target) => boolean,
  progress: ShopProgress,
): Promise<Check[]> {
  const pages = (await targetRecordsOf(world.table, watch.id)).filter(({ id }) => id !== SITEMAPS_ID);
  const heads = pages
    .filter(({ data }) => isMeant(data))
    .sort((a, b) => (a.data.nextCheckMs ?? 0) - (b.data.nextCheckMs ?? 0));
  const leastMs = heads[0] ? heads.length * (await pauseOn(world, watch, hostOf(heads[0].data.url))) : 0;
  progress.onSitemaps?.({ pages: pages.length, left: heads.length, leastMs });
  const checks = await checkInBatches(world, watch, heads, progress);
  // A wrapper that was learned on the way may read pages that came before it.
  const again = (await targetRecordsOf(world.table, watch.id)).filter(({ data }) => data.awaitsCheck);
  const later = await checkInBatches(world, watch, again, { ...progress, onPage: undefined });
  return [...new Map([...checks, ...later].map((check) => [check.targetId, check])).values()];
}

async function checkInBatches(
  world: World,
  watch: Watch,
  heads: TargetRecord[],
  progress: ShopProgress,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (let from = 0; from < heads.length; from += PAGES_PER_LEASE) {
    const batch = heads.slice(from, from + PAGES_PER_LEASE);
    const host = hostOf((batch[0] as TargetRecord).data.url);
    const onPage = (done: number): void => progress.onPage?.(from + done, heads.length);
    const made = await checkBatch(world, watch, batch, { onWait: progress.onWait, onPage });
    const restMs = await restLeftMs(world, host);
    if (restMs > LONGEST_REST_MS)
      return [...checks, ...made, ...heads.slice(from + batch.length).map(putOff(world, host, restMs))];
    if (restMs) progress.onRest?.(host, restMs);
    await world.clock.sleep(restMs);
    const failed = new Set(
      restMs ? made.filter(({ status }) => status === "unavailable").map(({ targetId }) => targetId) : [],
    );
    const retried = batch.filter(({ id }) => failed.has(id));
    checks.push(...made.filter(({ targetId }) => !failed.has(targetId)));
    if (retried.length) checks.push(...(await checkTargets(world, watch, retried, { onWait: progress.onWait })));
  }
  return checks;
}

/** A scheduler may have checked some of them between two batches. */
async function checkBatch(world: World, watch: Watch, batch: TargetRecord[], progress: Progress): Promise<Check[]> {
  const now = await Promise.all(batch.map((head) => read<Target>(world.table, head)));
  const done = now.map((head, at) =>
    head?.data.last?.id === batch[at]?.data.last?.id || head?.data.awaitsCheck ? null : head?.data.last,
  );
  const open = batch.filter((_, at) => !done[at]);
  return [...done.flatMap((check) => check ?? []), ...(await checkTargets(world, watch, open, progress))];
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
    reason: `${host} needs a rest until ${isoOf(clock.nowMs() + restMs)}.`,
    capture: null,
    wrapperVersion: last?.wrapperVersion ?? 1,
    snapshot: last?.snapshot ?? null,
    rows: last?.rows ?? 0,
    added: 0,
    removed: 0,
    changed: 0,
  });

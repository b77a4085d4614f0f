import type { Row } from "../values/value.ts";
import type { Wrapper } from "../wrapper/wrapper.ts";
import { WatchArchive } from "./archive.ts";
import { finish } from "./commit.ts";
import {
  type Change,
  type Check,
  changesOf,
  checksOf,
  NAMES,
  rowsOf,
  type StoredRow,
  type Target,
  type Watch,
} from "./records.ts";
import { all, each, headsOf, nameAddress, readWatch } from "./store.ts";
import { type Summary, summarise } from "./summary.ts";
import type { World } from "./world.ts";

export interface Overview {
  watch: Watch;
  targets: Target[];
  summary: Summary;
  lastCheckMs: number | null;
  nextCheckMs: number | null;
}

export async function overviewOf({ table }: World, watch: Watch): Promise<Overview> {
  const targets = (await headsOf(table, watch.id)).map(({ data }) => data);
  const checks = targets.flatMap(({ last }) => last ?? []);
  const nextCheckMs = targets.reduce((soonest, target) => Math.min(soonest, target.nextCheckMs ?? Infinity), Infinity);
  return {
    watch,
    targets,
    summary: summarise(watch, checks),
    lastCheckMs: checks.reduce((latest, { atMs }) => Math.max(latest, atMs), 0) || null,
    nextCheckMs: nextCheckMs === Infinity ? null : nextCheckMs,
  };
}

export async function* eachWatch({ table }: World): AsyncIterable<Watch> {
  for await (const { id: name, data: id } of each<string>(table, NAMES)) {
    const watch = await readWatch(table, id);
    // A watch has two names while it is being renamed.
    if (watch && nameAddress(watch.name).id === name) yield watch;
  }
}

export async function* listWatches(world: World): AsyncIterable<Overview> {
  for await (const watch of eachWatch(world)) yield await overviewOf(world, watch);
}

export const wrapperOf = (world: World, watch: Watch, version?: number): Promise<Wrapper> =>
  new WatchArchive(world.archive, watch.id).wrapper(watch, version);

/** The checks that found a change, failed or recovered, newest first. */
export async function recentChecks({ table }: World, watch: Watch, limit: number): Promise<Check[]> {
  return (await all<Check>(table, checksOf(watch.id), { descending: true, limit })).map(({ data }) => data);
}

/** A reader finishes what a dead worker left, so that it never sees half a check. */
async function finishAll(world: World, watch: Watch): Promise<Target[]> {
  const heads = await headsOf(world.table, watch.id);
  for (const head of heads) await finish(world, watch, head);
  return heads.map(({ data }) => data);
}

/** The rows of each target's last healthy check. Those of a single page come in the page's order. */
export async function* currentRows(world: World, watch: Watch): AsyncIterable<{ url: string; row: Row }> {
  const targets = await finishAll(world, watch);
  const [first, second] = targets;
  if (first && !second) {
    const snapshot = await new WatchArchive(world.archive, watch.id).snapshot(first.last?.snapshot);
    for (const { row } of snapshot?.rows ?? []) yield { url: first.url, row };
    return;
  }
  // A target may have been dropped, or given another address, since its rows were written.
  const urls = new Map(targets.map(({ id, url }) => [id, url]));
  for await (const { id, data } of each<StoredRow>(world.table, rowsOf(watch.id))) {
    const url = urls.get(id.slice(0, id.indexOf("-")));
    if (url && data.row) yield { url, row: data.row };
  }
}

/** Oldest first; within a check, in the page's order, with removals last. */
export async function* changesIn(world: World, watch: Watch): AsyncIterable<Change> {
  await finishAll(world, watch);
  let batch: Change[] = [];
  const checkOf = ({ id }: Change): string => id.slice(0, id.lastIndexOf("-"));
  for await (const { data } of each<Change>(world.table, changesOf(watch.id))) {
    if (batch[0] && checkOf(batch[0]) !== checkOf(data)) {
      yield* batch.sort((a, b) => a.order - b.order);
      batch = [];
    }
    batch.push(data);
  }
  yield* batch.sort((a, b) => a.order - b.order);
}

export async function changesOfChecks({ table }: World, watch: Watch, checks: Check[]): Promise<Change[]> {
  const changes: Change[][] = [];
  for (const { id } of checks.filter(({ added, removed, changed }) => added + removed + changed > 0)) {
    const items = await all<Change>(table, changesOf(watch.id), { prefix: `${id}-` });
    changes.push(items.map(({ data }) => data).sort((a, b) => a.order - b.order));
  }
  return changes.flat();
}

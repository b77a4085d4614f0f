import { decideAlert, hasSettled, type JudgedSnapshot } from "../alerts/decide.ts";
import { discardIfRemoved } from "../app/manage.ts";
import { type Check, isHealthy, type Snapshot, type Target, type Watch } from "../model/records.ts";
import { nextRunMs, retryMs } from "../model/schedule.ts";
import type { World } from "../ports/world.ts";
import type { Difference } from "../rows/diff.ts";
import { WatchArchive } from "../store/archive.ts";
import { moveTarget, type TargetRecord } from "../store/table.ts";
import type { NextSnapshot } from "./advance.ts";
import { finish } from "./finish.ts";
import { type Pages, standInsFor } from "./held-pages.ts";
import type { HasTime } from "./instalments.ts";
import type { PageSource } from "./sources.ts";

/** How a check ended. Only a healthy one has rows. */
export interface Outcome
  extends Pick<Check, "status" | "reason" | "tried" | "capture" | "pages" | "failedPage" | "recall"> {
  result?: NextSnapshot | undefined;
  /** Holds its pages, if they are not archived yet. */
  source?: PageSource;
  /** Further changes to the target. */
  notes?:
    | (Pick<Target, "awaitsRepair" | "awaitsCheck" | "gone" | "empty" | "entry"> & Partial<Pick<Target, "nextCheckMs">>)
    | undefined;
}

/** Commits a check and writes its differences. Undefined if the target was checked, edited or removed meanwhile. */
export async function commit(
  world: World,
  watch: Watch,
  head: TargetRecord,
  outcome: Outcome,
  hasTime?: HasTime,
): Promise<TargetRecord | undefined> {
  const target = head.data;
  const { last } = target;
  const nowMs = world.clock.nowMs();
  const check = await checkOf(world, watch, head, outcome);
  const healthy = isHealthy(check.status);
  // A repair's verdict on a page that was already counted is no second failure.
  const failures = healthy ? 0 : target.failures + (outcome.tried && target.awaitsRepair ? 0 : 1);
  const isNews = !healthy || (!!last && !isHealthy(last.status));
  const hasWork = (isNews || check.snapshot !== last?.snapshot) && !outcome.notes?.awaitsRepair;
  const moved = await moveTarget(world.table, head, {
    watchId: target.watchId,
    id: target.id,
    url: target.url,
    last: check,
    healthy: (healthy && check.rows > 0 && check.capture) || target.healthy,
    failures,
    nextCheckMs:
      target.nextCheckMs === null
        ? null
        : healthy
          ? nextRunMs(watch.schedule, nowMs)
          : retryMs(watch.schedule, failures, nowMs),
    empty: target.empty,
    entry: target.entry,
    unfinished: hasWork ? { before: last?.snapshot ?? null, isNews } : undefined,
    ...outcome.notes,
  });
  if (moved) return (await finish(world, watch, moved, hasTime)) ?? moved;
  await discardIfRemoved(world, watch.id);
  return undefined;
}

async function checkOf(
  world: World,
  watch: Watch,
  { data: target, version }: TargetRecord,
  outcome: Outcome,
): Promise<Check> {
  const { status, reason, tried, capture, failedPage, result } = outcome;
  const atMs = Math.max(capture?.atMs ?? world.clock.nowMs(), target.last?.atMs ?? 0);
  const isSame = (a: Omit<Snapshot, "news">, b: Snapshot | undefined): boolean =>
    a.wrapperVersion === b?.wrapperVersion &&
    a.pattern === b.pattern &&
    a.overruns === b.overruns &&
    witnessOf(a) === witnessOf(b) &&
    a.cutAfter === b.cutAfter &&
    a.pages?.length === b.pages?.length &&
    JSON.stringify(a.rows) === JSON.stringify(b.rows);
  const isNew =
    result &&
    (!isSame(result.snapshot, result.before) || !isHealthy(target.last?.status ?? null) || hasSettled(result, atMs));
  const count = (kind: Difference["kind"]): number =>
    result?.differences.filter((one) => one.kind === kind).length ?? 0;
  return {
    id: `${String(atMs).padStart(14, "0")}-${target.id}-${String(version + 1).padStart(8, "0")}`,
    targetId: target.id,
    url: target.url,
    atMs,
    status,
    reason,
    tried,
    ...(await pagesToKeep(outcome, result && !isNew ? target.last : null)),
    failedPage,
    recall: result ? recallAcross(result) : tried ? target.last?.recall : outcome.recall,
    wrapperVersion: watch.wrapperVersion,
    snapshot: isNew
      ? await putSnapshot(world, watch, result, { targetId: target.id, url: target.url, atMs })
      : (target.last?.snapshot ?? null),
    rows: result?.snapshot.rows.length ?? target.last?.rows ?? 0,
    added: count("added"),
    removed: count("removed"),
    changed: count("changed"),
  };
}

/** Most pages differ at each fetch, if only by a token. With the rows of the check `alike`, they are not stored again. */
async function pagesToKeep({ capture, pages, source }: Outcome, alike: Check | null): Promise<Pages> {
  const standIns = source && alike && standInsFor({ capture, pages }, alike);
  if (standIns) return standIns;
  await source?.archive?.();
  return { capture, pages };
}

/** The health test has found no known row on these pages but those that the wrapper returned. */
function recallAcross({ before, snapshot }: NextSnapshot): Check["recall"] {
  const known = new Set(before?.rows.map(({ id }) => id));
  const found = snapshot.rows.filter(({ id, missed }) => !missed && known.has(id)).length;
  return known.size ? { known: known.size, present: found, found } : undefined;
}

/** What vouched for an offer's price, and where it stood. The page's other amounts change too often to store anew. */
const witnessOf = ({ offer }: Pick<Snapshot, "offer">): string =>
  String([offer?.source, offer?.isWrapped, offer?.places]);

async function putSnapshot(
  world: World,
  watch: Watch,
  result: NextSnapshot,
  check: Pick<Check, "targetId" | "url" | "atMs">,
): Promise<string> {
  const snapshot: JudgedSnapshot = {
    ...result.snapshot,
    news: result.differences.map(({ rowId }) => rowId),
    alerting: await decideAlert(world, watch, result, check),
  };
  return new WatchArchive(world.archive, watch.id).putSnapshot(snapshot);
}
